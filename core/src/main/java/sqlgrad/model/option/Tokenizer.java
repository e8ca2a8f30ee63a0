package sqlgrad.model.option;

/** How text is cut into tokens. */
public enum Tokenizer {
  SQL,
  WORD,
  CHAR
}
