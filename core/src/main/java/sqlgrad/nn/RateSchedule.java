package sqlgrad.nn;

import sqlgrad.graph.Matrix;

/** How the learning rate changes over a run. */
public enum RateSchedule {
  CONSTANT,
  /** From the full rate at step 0 to zero just after the last step. */
  LINEAR;

  public Matrix rate(Matrix initial, Matrix step, Matrix plannedSteps) {
    return switch (this) {
      case CONSTANT -> initial;
      case LINEAR -> initial.multiply(Matrix.of(1).minus(step.divide(plannedSteps))).named("rate");
    };
  }
}
