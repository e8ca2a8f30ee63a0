package sqlgrad.nn;

import sqlgrad.graph.Matrix;

/** How the learning rate changes over a run. */
public enum RateSchedule {
  CONSTANT,
  /** From the full rate at step 0 to zero just after the last step. */
  LINEAR,
  /** Up to the full rate over the first fifth of the steps, then down. It bears a higher rate. */
  WARM;

  private static final double WARMING = 0.2;

  public Matrix rate(Matrix initial, Matrix step, Matrix plannedSteps) {
    Matrix left = Matrix.of(1).minus(step.divide(plannedSteps));
    return switch (this) {
      case CONSTANT -> initial;
      case LINEAR -> initial.multiply(left).named("rate");
      case WARM -> {
        Matrix rising = step.plus(Matrix.of(1)).divide(plannedSteps.multiply(WARMING));
        yield initial
            .multiply(least(Matrix.of(1), least(rising, left.multiply(1 / (1 - WARMING)))))
            .named("rate");
      }
    };
  }

  private static Matrix least(Matrix a, Matrix b) {
    return b.minus(b.minus(a).relu());
  }
}
