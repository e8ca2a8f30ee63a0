package sqlgrad.nn;

import static sqlgrad.graph.Dimension.ONE;

import java.util.Map;
import sqlgrad.graph.Dimension;
import sqlgrad.graph.Matrix;
import sqlgrad.graph.Program;

/**
 * Integrated gradients (Sundararajan et al. 2017), on either side of an ordinary backward pass. The
 * shares add up to how much higher {@link Objective#explained} is for the {@code input} than for a
 * {@code typical} one.
 */
public final class Attribution {
  public static final int STEPS = 32;
  public static final Map<String, Integer> SIZES = Map.of("points", STEPS);

  private static final Dimension POINTS = Dimension.of("points");
  private static final Dimension INPUTS = Dimension.of("inputs");
  private static final Matrix TYPICAL = Matrix.input("typical", ONE, INPUTS);
  private static final Matrix DIFFERENCE =
      Matrix.input("input", ONE, INPUTS).minus(TYPICAL).named("difference");

  private Attribution() {}

  /** A batch of evenly spaced points on the way from the typical input. */
  public static Program path() {
    Matrix fraction =
        Matrix.index(POINTS).transpose().plus(Matrix.of(0.5)).divide(Matrix.size(POINTS));
    return Program.of("path", TYPICAL.plus(fraction.named("fraction").multiply(DIFFERENCE)));
  }

  /** From {@code input_grad}, the gradient of {@link Objective#explanation} over the path. */
  public static Program shares() {
    return Program.of(
        "shares", Matrix.input("input_grad", POINTS, INPUTS).columnSum().multiply(DIFFERENCE));
  }
}
