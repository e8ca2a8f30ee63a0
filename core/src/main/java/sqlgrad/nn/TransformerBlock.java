package sqlgrad.nn;

import java.util.function.Function;
import sqlgrad.graph.Dimension;
import sqlgrad.graph.Matrix;
import sqlgrad.graph.Shape;

/**
 * Causal multi-head attention, then a feed-forward layer, each on a normed copy of the input and
 * added back to it (Vaswani et al. 2017; Xiong et al. 2020).
 */
record TransformerBlock() implements Layer {
  /** Taken from the score of a token that is out of sight, whose weight is then exactly 0. */
  private static final double FORBIDDEN = 1e9;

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
    Matrix attended =
        input.plus(attend(norm(input, scope.within("attention")), scope)).named("attended");
    return attended.plus(feedForward(norm(attended, scope.within("feed")), scope));
  }

  private static Matrix attend(Matrix x, Scope scope) {
    Dimension width = scope.dimension("head_width");
    Dimension heads = BATCH.times(scope.dimension("heads")); // of all examples
    Dimension all = scope.dimension("heads").times(width);

    // (batch * length, heads * width) to (batch * heads * length, width)
    Function<String, Matrix> perHead =
        name ->
            x.times(scope.narrowNormal(name + "_weight", all, x.columns()).transpose())
                .named(name + "_all")
                .transpose(BATCH)
                .named(name + "_t")
                .transpose(heads);
    Matrix query =
        perHead
            .apply("query")
            .multiply(Matrix.size(width).sqrt().reciprocal())
            .named("scaled_query");
    Matrix unseen = Documents.of(scope.ids()).unseen(scope.dimension("heads"));
    Matrix scores =
        query
            .times(perHead.apply("key").transpose(heads), heads)
            .minus(unseen.multiply(FORBIDDEN))
            .named("scores");

    // A softmax, whose division waits until the rows are narrow.
    Matrix odds = scores.minus(scores.rowMax().named("top_score").detach()).exp().named("odds");
    Matrix share = odds.rowSum().named("total_odds").reciprocal().named("share");
    scope.show("attention", odds.multiply(share));
    Matrix mixed =
        odds.times(perHead.apply("value"), heads).named("weighed").multiply(share).named("mixed");

    Matrix joined = mixed.transpose(heads).transpose(BATCH).named("joined");
    return joined.times(scope.narrowNormal("join_weight", x.columns(), all).transpose());
  }

  private static Matrix feedForward(Matrix x, Scope scope) {
    Dimension hidden = scope.dimension("hidden");
    Matrix wide =
        x.times(scope.narrowNormal("up_weight", hidden, x.columns()).transpose())
            .plus(scope.zeros("up_bias", hidden));
    return wide.named("up")
        .relu()
        .named("lit")
        .times(scope.narrowNormal("down_weight", x.columns(), hidden).transpose())
        .plus(scope.zeros("down_bias", x.columns()));
  }

  private static Matrix norm(Matrix x, Scope scope) {
    return new LayerNorm().forward(x, scope);
  }
}
