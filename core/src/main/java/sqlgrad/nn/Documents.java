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
 * @param place where the token is in its row of ids
 * @param opening where its document begins there
 */
record Documents(Matrix place, Matrix opening) {
  static Documents of(Matrix ids) {
    Matrix index = Matrix.index(LENGTH);
    Matrix place = index.broadcast(ids.shape()).transpose(BATCH).named("place");
    Matrix openings =
        index.multiply(Matrix.of(1).minus(ids).greaterThan(Matrix.of(0))).named("openings");
    Matrix ofItsRow = Matrix.of(1).broadcast(place.shape()).times(openings, BATCH);
    Matrix earlier = place.plus(Matrix.of(1)).minus(index).greaterThan(Matrix.of(0));
    return new Documents(place, ofItsRow.multiply(earlier).rowMax().detach().named("opening"));
  }

  /** Each token's position in its document. */
  Matrix positions() {
    return place.minus(opening).named("positions");
  }

  /** For each head and token, 1 in the column of a later token or of an earlier document's. */
  Matrix unseen(Dimension heads) {
    Matrix index = Matrix.index(LENGTH);
    Matrix later = index.minus(forEachHead(place, heads)).greaterThan(Matrix.of(0));
    return later.plus(forEachHead(opening, heads).minus(index).greaterThan(Matrix.of(0)));
  }

  private static Matrix forEachHead(Matrix column, Dimension heads) {
    return column
        .broadcast(new Shape(column.rows(), heads))
        .transpose(BATCH)
        .transpose(BATCH.times(heads));
  }
}
