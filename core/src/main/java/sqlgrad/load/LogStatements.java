package sqlgrad.load;

import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the statements among a log's entries. One run of a statement may be logged in many ways.
 */
final class LogStatements implements LogEntry.Sink {
  private static final String DURATION =
      LogLanguage.any(language -> language.duration) + " ?: [\\d.]+ [^\\s,]+,? *";
  private static final Pattern TIMED = Pattern.compile(DURATION);
  private static final Pattern RAN =
      Pattern.compile(
          "(?:%s)?(?:%s ?|%s(?! fetch )[^:\\n]*):(?: |$|(?=\\n))"
              .formatted(
                  DURATION,
                  LogLanguage.any(language -> language.statement),
                  LogLanguage.any(language -> language.execute)));

  /** Fields of CSV: the statement's number, five others, and the statement. */
  private static final String FIELD = "(?:\"[^\"]*+(?:\"\"[^\"]*+)*+\"|[^,\"]*+)";

  private static final Pattern AUDITED =
      Pattern.compile("AUDIT: \\w+,(\\d*)(?:,%1$s){5},(%1$s)(?:,|$)".formatted(FIELD));

  /** Messages that hold a statement in some other form or language. */
  private static final Pattern UNREAD =
      Pattern.compile(
          "AUDIT: |%splan:|(?!prepare:|Process \\d|execute fetch)[^\\n\"]{0,80}: (?i:select|insert|update|delete|with|begin|create|alter|drop)\\b"
              .formatted(DURATION));

  private static final int MOST_PROCESSES = 10_000;

  private enum Way {
    LOGGED,
    AUDITED,
    FAILED,
    /** Beside a message about it, such as a wait for a lock. One run may have many. */
    MENTIONED
  }

  /** A process's last statement, pgAudit's number for it, and the ways in which it was logged. */
  private record Latest(String statement, String number, Set<Way> ways) {}

  private final BiConsumer<LogEntry, String> reader;
  private final Map<String, Latest> latest = new LinkedHashMap<>(16, 0.75f, true);

  /** The processes whose error has not yet been followed by its statement. */
  private final Set<String> failing = new HashSet<>();

  private long entries;
  private long notUnderstood;

  LogStatements(BiConsumer<LogEntry, String> reader) {
    this.reader = reader;
  }

  long entries() {
    return entries;
  }

  long entriesNotUnderstood() {
    return notUnderstood;
  }

  @Override
  public void notUnderstood() {
    entries++;
    notUnderstood++;
  }

  @Override
  public void accept(LogEntry entry) {
    entries++;
    if (entry.isError()) {
      if (failing.size() > MOST_PROCESSES) {
        failing.clear();
      }
      failing.add(entry.process());
    }
    String message = entry.message();
    Matcher ran = RAN.matcher(message);
    Matcher audited = AUDITED.matcher(message);
    if (ran.lookingAt()) {
      found(entry, message.substring(ran.end()), Way.LOGGED, "");
    } else if (audited.lookingAt()) {
      String field = audited.group(2);
      if (!field.equals("<previously logged>") && !field.equals("<not logged>")) {
        found(entry, unquoted(field), Way.AUDITED, audited.group(1));
      }
    } else if (!entry.failed().isEmpty()) {
      found(
          entry, entry.failed(), failing.remove(entry.process()) ? Way.FAILED : Way.MENTIONED, "");
    } else if (UNREAD.matcher(message).lookingAt()
        && (message.contains(" plan:") || !TIMED.matcher(message).lookingAt())) {
      // The time to parse or to bind a statement comes before its run.
      notUnderstood++;
    }
  }

  private void found(LogEntry entry, String statement, Way way, String number) {
    Latest last = latest.get(entry.process());
    boolean sameRun =
        last != null
            && last.statement.equals(statement)
            && (way == Way.MENTIONED
                || !last.ways.contains(way)
                || (way == Way.AUDITED && last.number.equals(number)));
    Set<Way> ways = last != null && sameRun ? last.ways : EnumSet.noneOf(Way.class);
    ways.add(way);
    latest.put(
        entry.process(),
        new Latest(statement, last != null && number.isEmpty() ? last.number : number, ways));
    if (latest.size() > MOST_PROCESSES) {
      latest.remove(latest.keySet().iterator().next());
    }
    if (!sameRun) {
      reader.accept(entry, statement);
    }
  }

  private static String unquoted(String field) {
    return field.startsWith("\"")
        ? field.substring(1, field.length() - 1).replace("\"\"", "\"")
        : field;
  }
}
