package sqlgrad.nn;

import sqlgrad.graph.Dimension;
import sqlgrad.graph.Matrix;
import sqlgrad.graph.Shape;

/** Gives each token of each example a row: its learnt vector plus that of its position. */
record SequenceEmbedding() implements Layer {
  @Override
  public String kind() {
    return "sequence_embedding";
  }

  @Override
  public Shape input() {
    return new Shape(BATCH, LENGTH);
  }

  @Override
  public boolean isForSequences() {
    return true;
  }

  @Override
  public Matrix forward(Matrix ids, Scope scope) {
    Dimension units = scope.dimension("units");
    Matrix tokens = scope.narrowNormal("embedding", scope.dimension("tokens"), units);
    Matrix places = scope.narrowNormal("position_embedding", scope.dimension("inputs"), units);
    Matrix positions = scope.reading().documents(ids).positions();
    return tokens.gather(ids.transpose(BATCH)).plus(places.gather(positions));
  }
}
