package sqlgrad.data;

/** What a model does. */
public enum Task {
  CLASSIFY,
  REGRESS,
  LANGUAGE
}
