package sqlgrad.nn;

import sqlgrad.graph.Matrix;

/**
 * The first layer of a table that has free text. An example is its numbers, followed by the ids of
 * its texts' pieces. The numbers pass through, and the pieces' learnt vectors are added up.
 */
record EmbeddingBag() implements Layer {
  @Override
  public String kind() {
    return "embedding_bag";
  }

  @Override
  public Matrix forward(Matrix input, Scope scope) {
    return scope
        .zeros("embedding", scope.dimension("tokens"), scope.dimension("piece_width"))
        .bag(input, scope.dimension("units"));
  }
}
