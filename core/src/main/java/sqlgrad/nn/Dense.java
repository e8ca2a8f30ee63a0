package sqlgrad.nn;

import java.util.Locale;
import sqlgrad.graph.Dimension;
import sqlgrad.graph.Matrix;

/** A fully connected layer. */
record Dense(Activation activation) implements Layer {
  @Override
  public String kind() {
    return activation == Activation.NONE
        ? "dense"
        : "dense_" + activation.name().toLowerCase(Locale.ROOT);
  }

  @Override
  public Matrix forward(Matrix input, Scope scope) {
    Dimension units = scope.dimension("units");
    Matrix weight = scope.heNormal("weight", units, input.columns());
    Matrix bias = scope.zeros("bias", units);
    return activation.apply(input.times(weight.transpose()).plus(bias).named("sum"), scope, units);
  }

  @Override
  public boolean isCommon() {
    return activation.isCommon();
  }
}
