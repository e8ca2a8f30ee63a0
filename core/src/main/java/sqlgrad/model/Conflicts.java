package sqlgrad.model;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import sqlgrad.data.Task;
import sqlgrad.data.Tokens;
import sqlgrad.nn.Network;
import sqlgrad.sql.Row;
import sqlgrad.sql.SqlgradException;

/** The options that a resumed run may repeat, and cannot change. */
record Conflicts(Stored stored) {
  static void refuse(Stored stored, Options given) {
    var conflicts = new Conflicts(stored);
    conflicts.ofEncoding(given);
    conflicts.ofNetwork(given);
    conflicts.unlessSame("--optimizer", given.optimizer, stored.version().recipe().optimizer());
    conflicts.unlessSame("--seed", given.seed, stored.version().recipe().seed());
  }

  private void ofEncoding(Options given) {
    Row row = stored.row();
    unless("--text", given.text == null || stored.task() == Task.LANGUAGE);
    unless(
        "--target",
        given.target == null || given.target.equalsIgnoreCase((String) row.get("target_column")));
    unlessSame("--task", given.task, stored.task());
    unlessSame("--positive", given.positive, row.get("positive"));
    unlessSame("--min-count", given.minCount, row.get("min_count"));
    if (given.tokenizer != null || given.keepLiterals) {
      Tokens.Kind asked = requireNonNullElse(given.tokenizer, stored.tokenizer());
      unlessSame(
          "--tokenizer or --keep-literals", asked.keeping(given.keepLiterals), stored.tokenizer());
    }
    Set<String> used = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    stored.features().forEach(feature -> used.add(feature.column()));
    Set<String> named = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    named.addAll(given.features);
    unless("--features", named.isEmpty() || named.containsAll(used));
    unless("--exclude", given.excluded.stream().noneMatch(used::contains));
  }

  private void ofNetwork(Options given) {
    Network network = stored.version().network();
    List<Network.Sized> hidden = network.hidden();
    List<Network.Sized> blocks = network.blocks();
    unlessSame(
        "--arch",
        given.architecture,
        blocks.isEmpty() ? Architecture.WINDOW : Architecture.TRANSFORMER);
    unlessSame("--layers", given.blocks, blocks.size());
    unlessSame("--heads", given.heads, blocks.isEmpty() ? null : blocks.get(0).size("heads"));
    unlessSame(
        "--hidden",
        given.hidden,
        blocks.isEmpty()
            ? hidden.stream().map(layer -> layer.size("units")).toList()
            : List.of(blocks.get(0).size("hidden")));
    unless(
        "--activation",
        given.activation == null
            || hidden.stream().allMatch(layer -> layer.applies(given.activation)));
    boolean language = stored.task() == Task.LANGUAGE;
    unlessSame("--context", given.context, language ? network.inputs() : null);
    unlessSame(
        "--embedding", given.embedding, language ? network.layers().get(0).size("units") : null);
  }

  private void unlessSame(String option, @Nullable Object given, @Nullable Object kept) {
    unless(option, given == null || given.equals(kept));
  }

  private void unless(String option, boolean agrees) {
    if (!agrees) {
      throw new SqlgradException(
          "--resume cannot give model \"%s\" another %s. Leave that out, or start again with --replace."
              .formatted(stored.version().model(), option));
    }
  }
}
