package sqlgrad.model.option;

/** What to do with a table that is already there. */
public enum IfExists {
  FAIL,
  APPEND,
  REPLACE
}
