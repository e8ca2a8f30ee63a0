package sqlgrad.nn;

import sqlgrad.graph.Matrix;

/**
 * Gives each row a mean of 0 and a variance of 1, then a learnt gain and shift (Ba et al. 2016).
 */
record LayerNorm() implements Layer {
  private static final double EPSILON = 1e-5;

  @Override
  public String kind() {
    return "layer_norm";
  }

  @Override
  public boolean isForSequences() {
    return true;
  }

  @Override
  public Matrix forward(Matrix input, Scope scope) {
    Matrix centred =
        input.minus(input.rowMean().named(scope.name("row_mean"))).named(scope.name("centred"));
    Matrix deviation =
        centred
            .square()
            .named(scope.name("squares"))
            .rowMean()
            .plus(Matrix.of(EPSILON))
            .sqrt()
            .named(scope.name("deviation"));
    Matrix standard =
        centred
            .multiply(deviation.reciprocal().named(scope.name("inverse_deviation")))
            .named(scope.name("standardised"));
    return standard
        .multiply(scope.ones("gain", input.columns()))
        .plus(scope.zeros("shift", input.columns()))
        .named(scope.name("normalised"));
  }
}
