package sqlgrad.load;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How a message begins in a log of text: {@code log_line_prefix}, then a label such as LOG.
 *
 * @param end where its message begins in the line
 */
record LogHeader(String prefix, boolean isError, boolean failed, int end) {
  private static final int LONGEST_PREFIX = 1_000;
  private static final int LONGEST_LABEL = 14;
  private static final String FAILED = LogLanguage.any(language -> language.failed);
  private static final Pattern LABEL =
      Pattern.compile(
          "(?<!\\p{Lu})(?:("
              + FAILED
              + ")|"
              + LogLanguage.any(language -> language.log)
              + "|"
              + LogLanguage.any(language -> language.error)
              + "|FATAL|PANIC|WARNING|NOTICE|INFO|DEBUG\\d?|DETAIL|HINT|CONTEXT|QUERY|LOCATION) ?$");
  private static final Pattern OTHER_LABEL =
      Pattern.compile("(?:\\p{Lu}{3}|[\\p{L}&&\\P{ASCII}]) ?:  ");

  /** A verbose log has the SQLSTATE here. */
  private static final Pattern PADDING = Pattern.compile(":  ?(?:(?=[A-Z]*\\d)[0-9A-Z]{5}: )?");

  private static final Pattern TIME =
      Pattern.compile("\\d{4}-\\d\\d-\\d\\d[ T]\\d\\d:\\d\\d:\\d\\d(?:\\.\\d+)?");
  private static final Pattern USER = named("user|usr|u");
  private static final Pattern DATABASE = named("db|database|dbname|d");

  /** A user's name may be an address, so the database comes after the last @. */
  private static final Pattern USER_AT_DATABASE =
      Pattern.compile("(?<![^\\s:\\[\\](])([^\\s:\\[\\](=]+)@([^\\s:\\[\\]@/,)]*)");

  private static final Pattern PROCESS = Pattern.compile("(?:\\[|\\bpid=\"?)(\\d+)");

  /** Null if the line has none. */
  static @Nullable LogHeader of(String line) {
    // Looking only before colons is far quicker than a search from every character.
    Matcher label = LABEL.matcher(line).useTransparentBounds(true);
    for (int colon = line.indexOf(": ");
        colon >= 0 && colon < LONGEST_PREFIX;
        colon = line.indexOf(": ", colon + 1)) {
      if (label.region(Math.max(0, colon - LONGEST_LABEL), colon).find()) {
        return at(line, label.start(), label.group(1) != null, colon);
      }
    }
    Matcher other = OTHER_LABEL.matcher(line).region(0, Math.min(line.length(), LONGEST_PREFIX));
    return other.find() ? at(line, other.start(), false, other.end() - 3) : null;
  }

  private static LogHeader at(String line, int label, boolean failed, int colon) {
    Matcher padding = PADDING.matcher(line).region(colon, line.length());
    return new LogHeader(
        line.substring(0, label),
        LogEntry.isError(line.substring(label, colon)),
        failed,
        padding.lookingAt() ? padding.end() : colon);
  }

  /** The first time in a text, as it was written but without its zone. */
  static String timeIn(String text) {
    Matcher time = TIME.matcher(text);
    return time.find() ? time.group() : "";
  }

  /** The entry, with a wrapper's time and process where the prefix has none. */
  LogEntry entry(String text, String wrapperTime, String wrapperProcess) {
    String user = first(USER, prefix);
    String database = first(DATABASE, prefix);
    Matcher both = USER_AT_DATABASE.matcher(prefix);
    if (user.isEmpty() && prefix.contains("@") && both.find()) {
      user = both.group(1);
      database = both.group(2);
    }
    return new LogEntry(
        timeIn(prefix + " " + wrapperTime),
        user,
        database,
        wrapperProcess.isEmpty() ? first(PROCESS, prefix) : wrapperProcess,
        isError,
        failed ? "" : text,
        failed ? text : "");
  }

  private static Pattern named(String keys) {
    return Pattern.compile("\\b(?:" + keys + ")=\"?([^,\\s\"]*)");
  }

  private static String first(Pattern pattern, String text) {
    Matcher found = pattern.matcher(text);
    return found.find() ? found.group(1) : "";
  }
}
