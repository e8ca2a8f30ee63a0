package sqlgrad.engine.duckdb;

import java.util.ArrayList;
import java.util.List;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Plan;
import sqlgrad.nn.Chain;
import sqlgrad.nn.Network;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;

/**
 * Gives a step only those rows of some tensors that its batch uses, and afterwards puts them back
 * among the others.
 *
 * @param size the dimension that is then a column, and differs from step to step
 * @param slots the columns of the state that hold the tensors
 * @param query adds the lists of rows to a query for batches
 */
record TouchedRows(String size, List<String> slots, Template query) {
  /** Those of an embedding, and of the last layer under a sampled softmax. */
  static List<TouchedRows> of(Engine engine, Plan plan) {
    Network network = plan.network();
    List<Chain.Tensor> tensors = new Chain(network).tensors();
    Template files = engine.template("engine/duckdb/touched_rows.sql");
    List<TouchedRows> all = new ArrayList<>();
    if (network.readsText() || plan.recipe().negatives() > 0) {
      Template query =
          files
              .with("numbers", network.readsText() ? network.inputs() : 0)
              .code("used", "${engine/duckdb/named_rows.sql}", "lists", "")
              .code("renumbered", "${engine/duckdb/renumbered_input.sql}");
      all.add(of(plan, tensors.subList(0, 1), query));
    }
    if (plan.recipe().negatives() > 0) {
      Template query =
          files
              .with("version", plan.id())
              .with("negatives", plan.recipe().negatives())
              .code(
                  "targets",
                  "(FROM (SELECT number AS batch, unnest(target) AS id FROM given) WHERE id >= 0)")
              .code(
                  "used",
                  "SELECT batch AS number, id, correction FROM (${train/sampled_tokens.sql})")
              .code(
                  "lists",
                  ", list(correction::FLOAT ORDER BY id) FILTER (place IS NOT NULL) AS correction")
              .code(
                  "renumbered",
                  "list_transform(target, lambda id: if(id < 0, id, ${size}_places[id::INTEGER + 1] - 1)::FLOAT) AS target");
      all.add(of(plan, tensors.subList(tensors.size() - 2, tensors.size()), query));
    }
    return all;
  }

  private static TouchedRows of(Plan plan, List<Chain.Tensor> tensors, Template query) {
    var rows = tensors.get(0).input().rows();
    return new TouchedRows(
        rows.toString(),
        tensors.stream()
            .flatMap(tensor -> plan.recipe().optimizer().slots().stream().map(tensor::slot))
            .map(slot -> slot.name())
            .toList(),
        query
            .code("size", rows.toString())
            .with("height", rows.size(new Chain(plan.network()).sizes())));
  }

  /** Adds the touched rows to each batch, and the places of all rows afterwards. */
  Sql batches(Sql batches) {
    return query.with("batches", batches).sql();
  }

  Sql start(Sql row) {
    return Sql.of(
        "SELECT * REPLACE ({}),\n  {}\nFROM ({})",
        each("list_select(%1$s, %2$s_touched) AS %1$s"),
        each("%1$s AS whole_%1$s"),
        row);
  }

  Sql finish(Sql row) {
    return Sql.of(
        "SELECT * EXCLUDE ({}) REPLACE ({})\nFROM (\n  {}\n)",
        carried(),
        each("list_select(%1$s || whole_%1$s, %2$s_places) AS %1$s"),
        row);
  }

  /** What a step must pass on for {@link #finish}. */
  Sql carried() {
    return Sql.of("{}, {}", Sql.identifier(size + "_places"), each("whole_%1$s"));
  }

  private Sql each(String form) {
    return Sql.join(", ", slots, slot -> Sql.of(form.formatted(slot, size)));
  }
}
