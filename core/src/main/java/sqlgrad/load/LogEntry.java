package sqlgrad.load;

/**
 * One message of a PostgreSQL log. What the log does not say is empty.
 *
 * @param failed the statement that an error came from
 */
record LogEntry(
    String time, String user, String database, String process, String message, String failed) {
  /** Takes the entries of a file in order. */
  interface Sink {
    void accept(LogEntry entry);

    /** Counts a line or a record that is no entry. */
    void notUnderstood();
  }
}
