package sqlgrad.nn;

import sqlgrad.graph.Matrix;

/** How the learning rate changes over a run. */
public enum RateSchedule {
  CONSTANT,
  /** From the full rate at step 0 to zero just after the last step. */
  LINEAR,
  /** Up to the full rate over the first fifth of the steps, then down. It bears a higher rate. */
  WARM;

  private static final double WARMUP = 0.2;

  public Matrix rate(Matrix initial, Matrix step, Matrix plannedSteps) {
    Matrix one = Matrix.of(1);
    Matrix factor =
        switch (this) {
          case CONSTANT -> one;
          case LINEAR -> one.minus(step.divide(plannedSteps));
          case WARM -> {
            // At most one of the two terms is above zero.
            Matrix warmup = plannedSteps.multiply(WARMUP);
            Matrix rising = warmup.minus(one).minus(step).divide(warmup);
            Matrix falling = step.minus(warmup).divide(plannedSteps.multiply(1 - WARMUP));
            yield one.minus(rising.relu()).minus(falling.relu());
          }
        };
    return this == CONSTANT ? initial : initial.multiply(factor).named("rate");
  }
}
