package sqlgrad.nn;

import sqlgrad.graph.Matrix;

/** How a layer is given its tokens: whole rows of them, or as a {@link Continuation}. */
interface Reading {
  Reading WHOLE_ROWS = Documents::of;

  Documents documents(Matrix ids);

  /** From a row for each token that is given, a row for each token that those may attend to. */
  default Matrix ofAllTokens(String name, Matrix ofThese) {
    return ofThese;
  }
}
