package sqlgrad.model;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import org.jspecify.annotations.Nullable;
import sqlgrad.data.FileOptions;
import sqlgrad.data.Task;
import sqlgrad.data.Tokens;
import sqlgrad.nn.Activation;
import sqlgrad.nn.Optimizer;
import sqlgrad.nn.RateSchedule;
import sqlgrad.sql.UsageException;

/** What a caller asked of a training run. Null leaves the choice to {@link Defaults}. */
final class Options implements Cloneable {
  @Nullable String source;
  @Nullable String target;
  List<String> features = List.of();
  List<String> excluded = List.of();
  @Nullable Task task;
  @Nullable String positive;
  @Nullable String splitBy;
  FileOptions files = FileOptions.DEFAULT;
  @Nullable String text;
  @Nullable String test;
  @Nullable List<Integer> hidden;
  @Nullable Activation activation;
  @Nullable Architecture architecture;
  @Nullable Integer blocks;
  @Nullable Integer heads;
  @Nullable Integer context;
  @Nullable Integer embedding;
  @Nullable Integer minCount;
  boolean keepLiterals;
  Tokens.@Nullable Kind tokenizer;
  @Nullable Integer epochs;
  @Nullable Long steps;
  @Nullable Integer batch;
  @Nullable Double rate;
  @Nullable Optimizer optimizer;
  @Nullable RateSchedule schedule;
  @Nullable Double weightDecay;
  @Nullable Long seed;
  @Nullable Boolean shuffle;
  @Nullable Double validation;
  boolean replace;
  boolean resume;
  boolean onlyIfBetter;
  Listener listener = new Listener() {};

  Options copy() {
    try {
      return (Options) clone();
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }

  boolean isTransformer() {
    return architecture == Architecture.TRANSFORMER;
  }

  long seed() {
    return requireNonNullElse(seed, 1L);
  }

  boolean shuffle() {
    return requireNonNullElse(shuffle, true);
  }

  /** Refuses options that cannot describe a new model. */
  void requireCoherent() {
    UsageException.unless(
        (target == null) != (text == null),
        "give either --target, to predict a column, or --text, for a language model.");
    boolean aboutColumns =
        !features.isEmpty() || !excluded.isEmpty() || task != null || positive != null;
    UsageException.unless(
        text == null || !aboutColumns,
        "--features, --exclude, --task and --positive go with --target.");
    boolean aboutText =
        architecture != null
            || context != null
            || embedding != null
            || minCount != null
            || tokenizer != null
            || keepLiterals;
    UsageException.unless(
        text != null || !aboutText,
        "--arch, --context, --embedding, --min-count, --tokenizer and --keep-literals go with --text.");
    UsageException.unless(
        isTransformer() || (blocks == null && heads == null),
        "--layers and --heads go with --arch transformer.");
    UsageException.unless(
        !isTransformer()
            || ((hidden == null || hidden.size() == 1)
                && (activation == null || activation == Activation.RELU)),
        "a transformer's feed-forward layer takes one size for --hidden, and its --activation is relu.");
  }
}
