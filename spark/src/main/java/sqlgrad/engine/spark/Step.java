package sqlgrad.engine.spark;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import sqlgrad.engine.Plan;
import sqlgrad.engine.duckdb.Checkpoint;
import sqlgrad.graph.Matrix;
import sqlgrad.graph.Op;
import sqlgrad.graph.Program;
import sqlgrad.graph.Shape;
import sqlgrad.nn.Chain;
import sqlgrad.nn.TrainingStep;
import sqlgrad.sql.Sql;

/**
 * Compiles a training step into a query on the view {@code nn_batch} and the variable {@code
 * nn_state}, which holds a {@link Checkpoint}'s row.
 */
final class Step {
  private Step() {}

  static Sql of(Spark engine, Plan plan) {
    var chain = new Chain(plan.network());
    var step = new TrainingStep(plan.network(), plan.recipe());
    Map<String, Matrix> shares = new LinkedHashMap<>();
    Map<String, Matrix> totals = new LinkedHashMap<>();
    List<Sql> sums = new ArrayList<>();
    step.sums()
        .rewrite((original, node) -> inBlock(node))
        .results()
        .forEach(
            (name, share) -> {
              shares.put(name + "_share", share);
              totals.put(name, Matrix.input(name + "_sum", share.shape()));
              sums.add(
                  Sql.of(
                      "{} AS {}",
                      sum(Sql.identifier(name + "_share"), share.shape(), chain),
                      Sql.identifier(name + "_sum")));
            });
    Program update = step.update(new Program(totals), plan.priorSteps(), plan.plannedSteps());
    return engine
        .template("engine/spark/step.sql")
        .with("gradients", Pipeline.of(chain, new Program(shares), Sql::identifier))
        .with("sums", Sql.join(",\n", sums))
        .with("update", Pipeline.of(chain, update, Sql::identifier))
        .sql();
  }

  private static Sql sum(Sql share, Shape shape, Chain chain) {
    return switch (shape.rank()) {
      case 0 -> Sql.of("float(sum({}))", share);
      case 1 -> Sql.of("vector_sum({})", share);
      default ->
          Sql.of(
              "nn_matrix_sum({}, {}, {})",
              share,
              shape.rows().size(chain.sizes()),
              shape.columns().size(chain.sizes()));
    };
  }

  /** A block's input comes transposed too. */
  private static Matrix inBlock(Matrix node) {
    return node.op() == Op.TRANSPOSE && node.operand(0).isInput("input")
        ? Matrix.input("input_t", node.shape())
        : node;
  }
}
