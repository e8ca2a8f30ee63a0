package sqlgrad.nn;

import java.util.List;
import sqlgrad.graph.Dimension;
import sqlgrad.graph.Matrix;
import sqlgrad.graph.Program;
import sqlgrad.graph.Shape;

/** How a gradient moves a tensor. The first three have PyTorch's formulas and default constants. */
public enum Optimizer {
  SGD,
  MOMENTUM,
  ADAM,
  /** AdamW with one second moment for each neuron, which spares a root for each weight. */
  LIGHT_ADAM,
  /**
   * The same, but a tensor's value is a running average of its iterates, with the latest {@link
   * #AHEAD} of that.
   */
  AVERAGED_ADAM,
  /** {@link #LIGHT_ADAM} with {@link Centring} in place of momentum. */
  CENTRED_ADAM;

  /** The slot that holds a tensor's own values. */
  public static final String VALUE = "value";

  /** Where there is this slot, gradients are taken at its sum with the value. */
  public static final String AHEAD = "ahead";

  /** The shape to compile for if one program is to serve every tensor. */
  public static final Shape ANY_TENSOR = new Shape(Dimension.of("height"), Dimension.of("width"));

  private static final double BETA1 = 0.9;
  private static final double BETA2 = 0.999;
  private static final double LIGHT_BETA1 = 0.8;
  private static final double LIGHT_BETA2 = 0.99;

  /** The average is mostly of the last sixth of the steps. */
  private static final double RECENCY = 6;

  private static final double EPSILON = 1e-8;

  /** Whether it has one second moment for each neuron. */
  public boolean isLight() {
    return this != SGD && this != MOMENTUM && this != ADAM;
  }

  /** What is kept for each tensor: its value, then this optimiser's state, which starts at zero. */
  public List<String> slots() {
    return List.copyOf(compile(ANY_TENSOR, false).results().keySet());
  }

  /**
   * A slot whose name starts with {@code row_} has one value for each row of its tensor, and any
   * other has the tensor's shape. The stored rows and the SQL that checks them follow the same
   * rule.
   */
  public static Shape slotShape(String slot, Shape tensor) {
    return slot.startsWith("row_") ? new Shape(tensor.rows(), Dimension.ONE) : tensor;
  }

  /**
   * From each slot, the {@code gradient}, the {@code rate}, the number of the {@code step} (from 0)
   * and, if asked for, the {@code weight_decay}, to each slot's next value.
   */
  public Program compile(Shape shape, boolean decays) {
    Matrix value = Matrix.input(VALUE, shape);
    Matrix rate = Matrix.scalar("rate");
    Matrix gradient = Matrix.input("gradient", shape);
    if (decays && !isLight()) {
      gradient = gradient.plus(Matrix.scalar("weight_decay").multiply(value)).named("decayed_grad");
    }
    return switch (this) {
      case SGD -> Program.of(VALUE, value.minus(rate.multiply(gradient)));
      case MOMENTUM -> {
        Matrix velocity =
            Matrix.input("velocity", shape).multiply(BETA1).plus(gradient).named("new_velocity");
        yield Program.of(VALUE, value.minus(rate.multiply(velocity))).and("velocity", velocity);
      }
      case ADAM -> {
        Matrix mean = runningAverage("mean", gradient, BETA1);
        Matrix variance = runningAverage("variance", gradient.square(), BETA2);
        Matrix size = rate.divide(biasCorrection(BETA1)).named("step_size");
        Matrix deviation =
            variance.sqrt().divide(biasCorrection(BETA2).sqrt().named("sqrt_bias_correction"));
        Matrix move = size.multiply(mean).divide(deviation.plus(Matrix.of(EPSILON)));
        yield Program.of(VALUE, value.minus(move)).and("mean", mean).and("variance", variance);
      }
      case AVERAGED_ADAM -> {
        Matrix ahead = Matrix.input(AHEAD, shape);
        Program next = byRow(ahead, value.plus(ahead), gradient, BETA1, decays);
        Matrix moved = next.result(VALUE).named("moved");
        Matrix left =
            Matrix.of(1).minus(Matrix.of(RECENCY).divide(stepCount())).relu().named("left_ahead");
        yield next.and(VALUE, value.plus(Matrix.of(1).minus(left).multiply(moved)))
            .and(AHEAD, left.multiply(moved));
      }
      case LIGHT_ADAM -> byRow(value, value, gradient, LIGHT_BETA1, decays);
      case CENTRED_ADAM -> byRow(value, value, gradient, 0, decays);
    };
  }

  /** AdamW with a second moment for each row. It moves {@code from}, and decays {@code weights}. */
  private static Program byRow(
      Matrix from, Matrix weights, Matrix gradient, double beta1, boolean decays) {
    Matrix rate = Matrix.scalar("rate");
    Matrix mean = beta1 == 0 ? gradient : runningAverage("mean", gradient, beta1);
    Matrix variance = runningAverage("row_variance", gradient.square().rowMean(), LIGHT_BETA2);
    Matrix deviation = variance.divide(biasCorrection(LIGHT_BETA2)).sqrt().plus(Matrix.of(EPSILON));
    Matrix corrected = beta1 == 0 ? rate : rate.divide(biasCorrection(beta1));
    Matrix size = corrected.divide(deviation).named("step_sizes");
    Matrix decay = rate.multiply(Matrix.scalar("weight_decay"));
    Matrix decayed = decays ? from.minus(decay.multiply(weights)) : from;
    Program next = Program.of(VALUE, decayed.minus(size.multiply(mean)));
    return (beta1 == 0 ? next : next.and("mean", mean)).and("row_variance", variance);
  }

  private static Matrix stepCount() {
    return Matrix.scalar("step").plus(Matrix.of(1)).named("step_count");
  }

  private static Matrix runningAverage(String slot, Matrix latest, double beta) {
    Matrix earlier = Matrix.input(slot, latest.shape());
    Matrix weight = Matrix.of(1).minus(Matrix.of(beta));
    return earlier.multiply(beta).plus(weight.multiply(latest)).named("new_" + slot);
  }

  /** 1 - betaᵗ. Dividing by it makes up for a running average having started at zero. */
  private static Matrix biasCorrection(double beta) {
    return Matrix.of(1).minus(stepCount().multiply(Matrix.of(beta).log()).exp());
  }
}
