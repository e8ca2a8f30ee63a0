package sqlgrad.nn;

import static sqlgrad.nn.Layer.BATCH;
import static sqlgrad.nn.Layer.LENGTH;

import sqlgrad.graph.Dimension;
import sqlgrad.graph.Matrix;
import sqlgrad.graph.Shape;

/**
 * A row of ids may hold several documents end to end, each opened by the start token, whose id is
 * 0. Both columns have a row for each token.
 *
 * @param tokenIndex where the token is in its row of ids
 * @param documentStart where its document begins there
 */
record Documents(Matrix tokenIndex, Matrix documentStart) {
  static Documents of(Matrix ids) {
    Matrix index = Matrix.index(LENGTH);
    Matrix tokenIndex = indexes(ids).named("token_index");
    Matrix starts =
        index.multiply(Matrix.of(1).minus(ids).greaterThan(Matrix.of(0))).named("start_indexes");
    Matrix ones = Matrix.of(1).broadcast(tokenIndex.shape()).named("ones");
    Matrix startsOfRow = ones.times(starts, BATCH).named("starts_of_row");
    Matrix earlier = tokenIndex.plus(Matrix.of(1)).minus(index).greaterThan(Matrix.of(0));
    return new Documents(
        tokenIndex,
        startsOfRow
            .multiply(earlier)
            .named("earlier_starts")
            .rowMax()
            .named("document_start")
            .detach());
  }

  /** One document, of which some tokens came before these ids. */
  static Documents after(Dimension past, Matrix ids) {
    Matrix tokenIndex = indexes(ids).plus(Matrix.size(past)).named("token_index");
    return new Documents(tokenIndex, Matrix.of(0).broadcast(tokenIndex.shape()));
  }

  private static Matrix indexes(Matrix ids) {
    return Matrix.index(LENGTH).broadcast(ids.shape()).transpose(BATCH);
  }

  /** Each token's position in its document. */
  Matrix positions() {
    return tokenIndex.minus(documentStart).named("positions");
  }

  /**
   * The numerators of attention, from scores with a row for each head and token. A token sees its
   * own document, up to itself.
   */
  Matrix attend(Matrix scores, Dimension heads) {
    return scores.expWithin(
        forEachHead(documentStart, heads).named("first_seen"),
        forEachHead(tokenIndex, heads).named("last_seen"));
  }

  private static Matrix forEachHead(Matrix column, Dimension heads) {
    return column
        .broadcast(new Shape(column.rows(), heads))
        .transpose(BATCH)
        .transpose(BATCH.times(heads));
  }
}
