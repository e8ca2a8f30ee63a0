package sqlgrad.engine.duckdb;

import java.util.Optional;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Plan;
import sqlgrad.graph.Dimension;
import sqlgrad.graph.Matrix;
import sqlgrad.graph.Op;
import sqlgrad.graph.Program;
import sqlgrad.nn.CompiledLayer;
import sqlgrad.nn.Network;
import sqlgrad.nn.Optimizer;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;

/**
 * Spares the first layer the inputs that are zero in a whole batch, such as an image's margins or
 * absent words. Adding zeros changes no sum, so the weights come out the same.
 *
 * @param weight the tensor that the input is multiplied by
 */
record LiveInputs(String weight) {

  private static final Dimension LIVE = Dimension.of("live");

  /** Copying an element costs about as much as this many multiplications. */
  private static final double COPY = 12;

  /**
   * Present if, in some batches, the products saved outweigh copying both operands' live columns.
   */
  static Optional<LiveInputs> ifWorthwhile(Engine engine, Plan plan, Sql sample) {
    Network.Sized first = plan.network().layers().get(0);
    double cost = 1 + COPY / plan.recipe().batch() + COPY / first.size("units");
    Sql pays =
        Sql.of("SELECT avg(len(live) / length) * {} < 1 AS pays FROM ({})", cost, live(sample));
    return CompiledLayer.of(first.layer())
        .inputWeight()
        .filter(name -> !plan.recipe().optimizer().slots().contains(Optimizer.AHEAD))
        .filter(name -> plan.recipe().shares() == 1)
        .filter(name -> engine.database().row(pays).flag("pays"))
        .map(name -> new LiveInputs(first.prefix() + name));
  }

  Program rewrite(Program step) {
    return step.rewrite(
        (original, node) -> {
          if (node.operands().isEmpty() || !node.operand(0).isInput("input")) {
            return node;
          } else if (node.op() == Op.TRANSPOSE) {
            return Matrix.input("live_input_t", node.shape(), Matrix.Trait.SPARSE_ROWS);
          }
          return Matrix.input("live_input", node.rows(), LIVE)
              .times(Matrix.input("live_weight", node.columns(), LIVE).transpose());
        });
  }

  /** The row that a step starts from, with the columns that the rewritten step reads. */
  Sql start(Sql row) {
    return Sql.of(
        "SELECT *, list_transform({}, lambda row_i: list_transform(live, lambda j: row_i[j])) AS live_weight\nFROM (\n  {}\n)",
        Sql.identifier(weight),
        live(row));
  }

  private static Sql live(Sql batch) {
    return Template.of(LiveInputs.class, "live_inputs.sql").with("batch", batch).sql();
  }
}
