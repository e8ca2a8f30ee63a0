package sqlgrad.nn;

import static sqlgrad.graph.Dimension.ONE;

import sqlgrad.graph.Dimension;
import sqlgrad.graph.Matrix;
import sqlgrad.graph.Program;

/**
 * Steps a dense layer as if its inputs had a mean of 0 over the batch, which takes far fewer steps.
 * The inputs themselves stay as they are, and so does what the weights mean.
 */
public final class Centring {
  public static final String WEIGHT = "weight";
  public static final String BIAS = "bias";

  private static final Dimension UNITS = Dimension.of("units");
  private static final Dimension INPUTS = Dimension.of("inputs");
  private static final Matrix MEAN =
      Matrix.input("input_sum", ONE, INPUTS)
          .multiply(Matrix.scalar("counted").reciprocal().named("example_weight"))
          .named("input_mean");

  private Centring() {}

  /** Whether a kind of layer is centred, under an optimiser that centres. */
  public static boolean appliesTo(Layer layer) {
    return layer instanceof Dense dense && dense.activation() != Activation.PRELU;
  }

  /** Whether a network may be, if it has this kind. Rows of padding would count in the mean. */
  public static boolean allowedBy(Layer layer) {
    return !layer.isForSequences();
  }

  /** The gradient that the weight would have with centred inputs. */
  public static Program gradient() {
    Matrix ofBias = Matrix.input("bias_grad", UNITS, ONE);
    return Program.of(
        "centred_grad",
        Matrix.input("weight_grad", UNITS, INPUTS)
            .minus(ofBias.multiply(MEAN))
            .named("centred_grad"));
  }

  /** The bias that makes up for what the weight's move does to the mean input. */
  public static Program bias() {
    Matrix before = Matrix.input("old_weight", UNITS, INPUTS).times(MEAN.transpose());
    Matrix after = Matrix.input(WEIGHT, UNITS, INPUTS).times(MEAN.transpose());
    return Program.of(BIAS, Matrix.input(BIAS, UNITS, ONE).plus(before.minus(after)));
  }
}
