package sqlgrad.data;

/** What to do with a table that is already there. */
public enum IfExists {
  FAIL,
  APPEND,
  REPLACE
}
