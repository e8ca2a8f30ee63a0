package sqlgrad.nn;

import sqlgrad.graph.Dimension;
import sqlgrad.graph.Matrix;

/**
 * What a dense layer applies to its weighted sums. None takes the exponential of a positive number.
 */
public enum Activation {
  RELU,
  TANH,
  SIGMOID,
  NONE,
  /** A leaky ReLU whose slope below 0 is a parameter of each unit. */
  PRELU,
  ELU,
  SELU,
  SOFTPLUS,
  SILU,
  GELU,
  /** GELU's usual approximation. */
  GELU_TANH;

  /** No engine but PostgreSQL has erf. With this polynomial in place of it, GELU is within 1e-7. */
  private static final double[] EXACT_GELU = {
    0.797884216,
    0.0363342835,
    -3.31299843e-5,
    -5.52401614e-5,
    3.96910986e-6,
    -1.33446434e-7,
    1.80561697e-9
  };

  /** Beyond this, GELU is 0 or its input. */
  private static final double GELU_RANGE = 6;

  /** The name under which a dense layer with this activation is stored. */
  public String kind() {
    return new Dense(this).kind();
  }

  boolean isCommon() {
    return compareTo(NONE) <= 0;
  }

  Matrix apply(Matrix x, Scope scope, Dimension units) {
    return switch (this) {
      case RELU -> x.relu();
      case TANH -> x.tanh();
      case SIGMOID -> sigmoid(x);
      case NONE -> x;
      case PRELU -> {
        Matrix positive = positivePart(x);
        yield positive.plus(x.minus(positive).multiply(scope.zeros("slope", units)));
      }
      case ELU -> elu(x, 1);
      case SELU -> elu(x, 1.6732632423543772).multiply(1.0507009873554805);
      case SOFTPLUS -> {
        Matrix positive = positivePart(x);
        yield positive.plus(x.minus(positive.multiply(2)).exp().plus(Matrix.of(1)).log());
      }
      case SILU -> x.multiply(sigmoid(x));
      case GELU -> gelu(x, EXACT_GELU);
      case GELU_TANH -> gelu(x, 0.7978845608028654, 0.035677408136300125);
    };
  }

  private static Matrix positivePart(Matrix x) {
    return x.relu().named("positive_part");
  }

  private static Matrix sigmoid(Matrix x) {
    return rescaled(x.multiply(0.5).tanh().named("tanh"));
  }

  /** From between -1 and 1 to between 0 and 1. */
  private static Matrix rescaled(Matrix tanh) {
    return tanh.multiply(0.5).plus(Matrix.of(0.5));
  }

  private static Matrix elu(Matrix x, double floor) {
    Matrix positive = positivePart(x);
    return positive.plus(x.minus(positive).exp().minus(Matrix.of(1)).multiply(floor));
  }

  /**
   * The coefficients are those of x, x³ and so on. Large sums are clipped, or their powers would
   * overflow.
   */
  private static Matrix gelu(Matrix x, double... coefficients) {
    Matrix side =
        x.greaterThan(Matrix.of(GELU_RANGE))
            .minus(Matrix.of(-GELU_RANGE).greaterThan(x))
            .detach()
            .named("side");
    Matrix clipped =
        x.multiply(Matrix.of(1).minus(side.square()))
            .plus(side.multiply(GELU_RANGE))
            .named("clipped");
    Matrix square = clipped.square().named("clipped_square");
    Matrix polynomial = Matrix.of(coefficients[coefficients.length - 1]);
    for (int k = coefficients.length - 2; k >= 0; k--) {
      polynomial = polynomial.multiply(square).plus(Matrix.of(coefficients[k]));
    }
    return x.multiply(rescaled(polynomial.multiply(clipped).tanh().named("tanh")));
  }
}
