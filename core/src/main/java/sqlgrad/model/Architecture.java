package sqlgrad.model;

/** The kinds of language model. */
public enum Architecture {
  /** Predicts a token from a fixed number before it, with dense layers. */
  WINDOW,
  /** Predicts each token from all before it in the context, with attention. */
  TRANSFORMER
}
