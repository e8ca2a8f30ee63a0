package sqlgrad.engine.spark;

import java.util.ArrayList;
import java.util.List;
import sqlgrad.engine.Plan;
import sqlgrad.engine.duckdb.Checkpoint;
import sqlgrad.graph.Matrix;
import sqlgrad.graph.Op;
import sqlgrad.graph.Program;
import sqlgrad.graph.Shape;
import sqlgrad.nn.Chain;
import sqlgrad.nn.Layer;
import sqlgrad.sql.Sql;

/**
 * Compiles a training step into a query on the view {@code nn_batch} and the variable {@code
 * nn_state}, which holds a {@link Checkpoint}'s row.
 */
final class Step {
  private Step() {}

  static Sql of(Spark engine, Plan plan) {
    var chain = new Chain(plan.network());
    Program gradients = chain.gradients(plan.recipe().optimizer());
    Program ofBlock = Program.of("block_loss", gradients.result("loss"));
    Program ofBatch = Program.of("loss", Matrix.scalar("batch_loss"));
    List<Sql> sums = new ArrayList<>();
    for (Chain.Tensor tensor : chain.tensors()) {
      String name = tensor.input().name();
      Shape shape = tensor.input().shape();
      ofBlock = ofBlock.and(name + "_share", gradients.result(name));
      ofBatch = ofBatch.and(name, Matrix.input(name + "_grad", shape));
      Sql share = Sql.identifier(name + "_share");
      Sql sum =
          shape.rank() < 2
              ? Sql.of("vector_sum({})", share)
              : Sql.of(
                  "nn_matrix_sum({}, {}, {})",
                  share,
                  shape.rows().size(chain.sizes()),
                  shape.columns().size(chain.sizes()));
      sums.add(Sql.of("{} AS {}", sum, Sql.identifier(name + "_grad")));
    }
    Program update = chain.step(ofBatch, plan.recipe(), plan.priorSteps(), plan.plannedSteps());
    return engine
        .template("engine/spark/step.sql")
        .with(
            "gradients",
            Pipeline.of(chain, ofBlock.rewrite((original, node) -> inBlock(node)), Sql::identifier))
        .with("sums", Sql.join(",\n", sums))
        .with("update", Pipeline.of(chain, update, Sql::identifier))
        .sql();
  }

  /**
   * A mean is over the whole batch, so that the blocks' shares add up. The input comes transposed
   * too.
   */
  private static Matrix inBlock(Matrix node) {
    if (node.op() == Op.SIZE && node.measured().equals(Layer.BATCH)) {
      return Matrix.scalar("batch_rows");
    }
    return node.op() == Op.TRANSPOSE && node.operand(0).isInput("input")
        ? Matrix.input("input_t", node.shape())
        : node;
  }
}
