package sqlgrad.engine.postgres;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import sqlgrad.graph.Matrix;
import sqlgrad.graph.Op;
import sqlgrad.graph.Schedule;
import sqlgrad.nn.Chain;
import sqlgrad.sql.Name;
import sqlgrad.sql.Sql;

/**
 * One example's forward pass as a chain of lateral subqueries, for a view. It names pgvector and
 * none of sqlgrad's own types, so that installing again can never take a user's view with it.
 */
final class RowKernels {
  private final Name pgvector;
  private final Map<String, Sql> weights = new HashMap<>();

  private RowKernels(Name pgvector) {
    this.pgvector = pgvector;
  }

  /**
   * Adds {@code nn_output} to rows that have {@code nn_input}. Uncorrelated subqueries read the
   * weights once.
   */
  static Sql predict(Name schema, Name pgvector, Chain chain, Sql version, Sql rows) {
    var kernels = new RowKernels(pgvector);
    for (Chain.Tensor tensor : chain.tensors()) {
      kernels.weights.put(
          tensor.input().name(),
          Sql.of(
              "ARRAY(SELECT {} FROM {}.nn_version_tensor\n      WHERE version = {} AND slot = 'value' AND layer = {} AND parameter = {} ORDER BY i)",
              tensor.input().shape().rank() == 2
                  ? Sql.of("elements::{}.vector", pgvector)
                  : Sql.of("elements[1]::float8"),
              schema,
              version,
              tensor.layer(),
              tensor.parameter()));
    }
    Schedule schedule = Schedule.of(chain.example().only("prediction"), (operand, user) -> true);
    List<Sql> laterals =
        new ArrayList<>(List.of(Sql.of("(SELECT nn_input AS input) AS with_input")));
    schedule
        .assignments()
        .forEach(
            assignment -> laterals.add(kernels.lateral(assignment.name(), assignment.value())));
    laterals.add(kernels.lateral("nn_output", schedule.results().result("prediction")));
    // Inside one subquery, so that the planner does not cache each layer by its input.
    return Sql.of(
        """
        SELECT nn_rows.*, nn_output
        FROM (
          {}
        ) AS nn_rows, LATERAL (
          SELECT nn_output
          FROM {}
          OFFSET 0) AS nn_network
        """,
        rows,
        Sql.join(",\n", laterals));
  }

  private Sql lateral(String name, Matrix value) {
    var cells = new Zip("x");
    Sql element = element(value, cells);
    return Sql.of(
        "LATERAL (SELECT {} AS {} OFFSET 0) AS {}",
        value.shape().rank() == 0 ? element : cells.collect(element, Sql.EMPTY),
        Sql.identifier(name),
        Sql.identifier("with_" + name));
  }

  private Sql element(Matrix node, Zip cells) {
    return switch (node.op()) {
      case INPUT, TRANSPOSE ->
          node.shape().rank() == 0 ? value(node) : cells.current(Sql.of("unnest({})", value(node)));
      case PRODUCT ->
          Sql.of(
              "{}.inner_product((SELECT {}::{}.vector), {})",
              pgvector,
              value(node.operand(0)),
              pgvector,
              cells.current(Sql.of("unnest({})", value(node.operand(1)))));
      case ROW_SUM ->
          Sql.of("(SELECT sum(x) FROM (SELECT unnest({}) AS x) AS xs)", value(node.operand(0)));
      case ROW_MAX ->
          Sql.of("(SELECT max(x) FROM (SELECT unnest({}) AS x) AS xs)", value(node.operand(0)));
      default -> Formula.of(node, position -> element(node.operand(position), cells));
    };
  }

  private Sql value(Matrix free) {
    return free.op() == Op.TRANSPOSE
        ? value(free.operand(0))
        : weights.getOrDefault(free.name(), Sql.identifier(free.name()));
  }
}
