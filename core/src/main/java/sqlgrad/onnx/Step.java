package sqlgrad.onnx;

import sqlgrad.nn.Activation;

/**
 * What a feed-forward network does to a row. A constant of one element stands for a row of such.
 */
@SuppressWarnings("ArrayRecordComponent") // None is compared or changed.
sealed interface Step {
  /** {@code weight} has a row of {@code inputs} for each unit. */
  record Product(float[] weight, int inputs) implements Step {
    int units() {
      return weight.length / inputs;
    }
  }

  record Elementwise(Operation operation, float[] constant, float epsilon) implements Step {
    Elementwise(Operation operation, float[] constant) {
      this(operation, constant, 0);
    }
  }

  /** Only PReLU has a {@code slope}. */
  record Activate(Activation activation, float... slope) implements Step {}

  enum Operation {
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    /** The constant is a variance, to which epsilon is added. */
    DIVIDE_BY_ROOT
  }
}
