package sqlgrad.model.option;

/** What a model does. */
public enum Task {
  CLASSIFY,
  REGRESS,
  LANGUAGE
}
