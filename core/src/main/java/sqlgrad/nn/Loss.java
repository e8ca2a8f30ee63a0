package sqlgrad.nn;

import sqlgrad.graph.Autodiff;
import sqlgrad.graph.Dimension;
import sqlgrad.graph.Matrix;
import sqlgrad.graph.Program;

/** What training makes small. A target is one number for each example: a class id, or a value. */
public enum Loss {
  /** The cross-entropy of a softmax, in nats. */
  CROSS_ENTROPY,
  /** The same, where a target of -1 is padding and does not count. */
  PADDED_CROSS_ENTROPY,
  SQUARED_ERROR,
  /** Falls as the output rises. Nothing trains on it; it is how a regressor is explained. */
  OUTPUT;

  /** The loss of each example, as a column. */
  private Matrix each(Matrix output, Matrix target) {
    return switch (this) {
      case CROSS_ENTROPY -> {
        Matrix shifted = shift(output);
        Matrix total = shifted.exp().named("odds").rowSum().named("total_odds");
        yield total.log().minus(shifted.pick(target));
      }
      case PADDED_CROSS_ENTROPY ->
          CROSS_ENTROPY.each(output, target.relu().named("id")).multiply(counts(target));
      case SQUARED_ERROR -> output.minus(target).named("residual").square().rowSum();
      case OUTPUT -> output.rowSum().negate();
    };
  }

  /** What the last layer's output stands for: probabilities, or the value itself. */
  private Matrix predict(Matrix output) {
    return switch (this) {
      case CROSS_ENTROPY, PADDED_CROSS_ENTROPY -> {
        Matrix odds = shift(output).exp().named("odds");
        yield odds.divide(odds.rowSum().named("total_odds"));
      }
      case SQUARED_ERROR, OUTPUT -> output;
    };
  }

  /**
   * From {@code output} and {@code target} to the {@code prediction}, each example's {@code
   * losses}, their mean {@code loss} and its gradient {@code output_grad}.
   */
  public Program compile() {
    Matrix output = Matrix.input("output", Layer.BATCH, Dimension.of("units"));
    Matrix target = Matrix.input("target", Layer.BATCH, Dimension.ONE);
    Matrix losses = each(output, target).named("losses");
    Matrix counted =
        this == PADDED_CROSS_ENTROPY ? counts(target).columnSum() : Matrix.size(Layer.BATCH);
    Matrix share = counted.reciprocal().named("share");
    return Program.of("loss", losses.columnSum().multiply(share))
        .and(
            "output_grad",
            Autodiff.gradients(losses, share.broadcast(losses.shape())).apply(output))
        .and("losses", losses)
        .and("prediction", predict(output));
  }

  private static Matrix counts(Matrix target) {
    return target.greaterThan(Matrix.of(-1)).named("counts");
  }

  /** A softmax ignores a shift, and after this one no exponential overflows. */
  private static Matrix shift(Matrix logits) {
    return logits.minus(logits.rowMax().named("top_logit").detach()).named("shifted");
  }
}
