package sqlgrad.engine.duckdb;

import java.util.List;
import sqlgrad.engine.Plan;
import sqlgrad.nn.Chain;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;

/**
 * Gives a step only those rows of the embedding of pieces that its batch names, and afterwards puts
 * them back among the others.
 *
 * @param slots the columns of the state that hold the embedding
 * @param numbers how many inputs come before the ids
 */
record TouchedRows(List<String> slots, int numbers, int tokens) {
  /** The size that is then a column, and differs from step to step. */
  static final String SIZE = "layer0_tokens";

  static TouchedRows of(Plan plan) {
    Chain.Tensor embedding = new Chain(plan.network()).tensors().get(0);
    return new TouchedRows(
        plan.recipe().optimizer().slots().stream()
            .map(slot -> embedding.slot(slot).name())
            .toList(),
        plan.network().inputs(),
        plan.network().layers().get(0).size("tokens"));
  }

  /** Adds the {@code touched} rows to each batch, and the {@code places} of all rows afterwards. */
  Sql batches(Sql batches) {
    return Template.of(TouchedRows.class, "touched_rows.sql")
        .with("batches", batches)
        .with("numbers", numbers)
        .with("tokens", tokens)
        .sql();
  }

  Sql start(Sql row) {
    return Sql.of(
        "SELECT * REPLACE ({}),\n  {}, len(touched) AS {}\nFROM ({})",
        each("list_select(%1$s, touched) AS %1$s"),
        each("%1$s AS whole_%1$s"),
        Sql.identifier(SIZE),
        row);
  }

  Sql finish(Sql row) {
    return Sql.of(
        "SELECT * EXCLUDE (places, {}) REPLACE ({})\nFROM (\n  {}\n)",
        each("whole_%1$s"),
        each("list_select(%1$s || whole_%1$s, places) AS %1$s"),
        row);
  }

  /** What a step must pass on for {@link #finish}. */
  Sql carried() {
    return Sql.of(", places, {}", each("whole_%1$s"));
  }

  private Sql each(String form) {
    return Sql.join(", ", slots, slot -> Sql.of(form.formatted(slot)));
  }
}
