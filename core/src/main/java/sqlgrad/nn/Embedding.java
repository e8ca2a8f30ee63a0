package sqlgrad.nn;

import sqlgrad.graph.Matrix;

/** Replaces each token id by a learnt vector, and sets an example's vectors side by side. */
record Embedding() implements Layer {
  @Override
  public String kind() {
    return "embedding";
  }

  @Override
  public Matrix forward(Matrix ids, Scope scope) {
    return scope
        .heNormal("embedding", scope.dimension("tokens"), scope.dimension("units"))
        .gather(ids);
  }
}
