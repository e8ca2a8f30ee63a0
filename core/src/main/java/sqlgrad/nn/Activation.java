package sqlgrad.nn;

import sqlgrad.graph.Matrix;

/** What a dense layer applies to its weighted sums. */
public enum Activation {
  RELU,
  TANH,
  SIGMOID,
  NONE;

  Matrix apply(Matrix x) {
    return switch (this) {
      case RELU -> x.relu();
      case TANH -> x.tanh();
      // Equal to 1 / (1 + exp(-x)), and cannot overflow.
      case SIGMOID -> x.multiply(0.5).tanh().named("tanh").multiply(0.5).plus(Matrix.of(0.5));
      case NONE -> x;
    };
  }
}
