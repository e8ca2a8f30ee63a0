package sqlgrad.load;

import java.util.regex.Pattern;

/**
 * One message of a PostgreSQL log. What the log does not say is empty.
 *
 * @param failed the statement that an error came from
 */
record LogEntry(
    String time,
    String user,
    String database,
    String process,
    boolean isError,
    String message,
    String failed) {
  /** Whether a severity says that a statement ended in failure. */
  static boolean isError(String severity) {
    return ERRORS.matcher(severity).lookingAt();
  }

  private static final Pattern ERRORS =
      Pattern.compile("FATAL|" + LogLanguage.any(language -> language.error));

  /** Takes the entries of a file in order. */
  interface Sink {
    void accept(LogEntry entry);

    /** Counts a line or a record that is no entry. */
    void notUnderstood();
  }
}
