package sqlgrad.nn;

import java.util.function.BiFunction;
import java.util.function.Function;
import sqlgrad.graph.Dimension;
import sqlgrad.graph.Matrix;
import sqlgrad.graph.Shape;

/**
 * Causal multi-head attention, then a feed-forward layer, each on a normed copy of the input and
 * added back to it (Vaswani et al. 2017; Xiong et al. 2020).
 */
record TransformerBlock() implements Layer {

  @Override
  public String kind() {
    return "transformer_block";
  }

  @Override
  public Shape input() {
    return new Shape(BATCH.times(LENGTH), Dimension.of("inputs"));
  }

  @Override
  public boolean isForSequences() {
    return true;
  }

  @Override
  public Matrix forward(Matrix input, Scope scope) {
    Matrix afterAttention =
        input.plus(attend(norm(input, scope.within("attention")), scope)).named("after_attention");
    return afterAttention.plus(feedForward(norm(afterAttention, scope.within("feed")), scope));
  }

  private static Matrix attend(Matrix x, Scope scope) {
    Dimension width = scope.dimension("head_width");
    Dimension heads = BATCH.times(scope.dimension("heads")); // the heads of all examples
    Dimension all = scope.dimension("heads").times(width);

    Reading reading = scope.reading();
    Function<String, Matrix> projected =
        name ->
            x.times(scope.narrowNormal(name + "_weight", all, x.columns()).transpose())
                .named(name + "_all");
    // (batch * length, heads * width) to (batch * heads * length, width)
    BiFunction<String, Matrix, Matrix> perHead =
        (name, rows) -> rows.transpose(BATCH).named(name + "_t").transpose(heads);
    Function<String, Matrix> attended =
        name -> perHead.apply(name, reading.ofAllTokens(name, projected.apply(name)));
    Matrix query =
        perHead
            .apply("query", projected.apply("query"))
            .multiply(Matrix.size(width).sqrt().reciprocal())
            .named("scaled_query");
    Matrix scores = query.times(attended.apply("key").transpose(heads), heads).named("scores");

    // Softmax. Dividing after the product with the values takes fewer operations.
    Matrix exp =
        reading.documents(scope.ids()).attend(scores, scope.dimension("heads")).named("exp_scores");
    Matrix normaliser = exp.rowSum().named("sum_exp").reciprocal().named("normaliser");
    scope.show("attention", exp.multiply(normaliser));
    Matrix headOutput =
        exp.times(attended.apply("value"), heads)
            .named("weighted_values")
            .multiply(normaliser)
            .named("head_output");

    Matrix concatenated = headOutput.transpose(heads).transpose(BATCH).named("concatenated");
    return concatenated.times(scope.narrowNormal("join_weight", x.columns(), all).transpose());
  }

  private static Matrix feedForward(Matrix x, Scope scope) {
    Dimension hidden = scope.dimension("hidden");
    Matrix sum =
        x.times(scope.narrowNormal("up_weight", hidden, x.columns()).transpose())
            .plus(scope.zeros("up_bias", hidden));
    return sum.named("up_sum")
        .relu()
        .named("relu_output")
        .times(scope.narrowNormal("down_weight", x.columns(), hidden).transpose())
        .plus(scope.zeros("down_bias", x.columns()));
  }

  private static Matrix norm(Matrix x, Scope scope) {
    return new LayerNorm().forward(x, scope);
  }
}
