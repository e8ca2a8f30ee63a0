package sqlgrad.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Joins the lines of a log into its entries, however syslog or a container has wrapped them. */
final class LogLines {
  private static final String ISO_TIME = "\\d{4}-\\d\\d-\\d\\dT[\\d:.]+(?:Z|[+-][\\d:]+)";

  /** The classic form, Heroku's and that of RFC 5424. A message may come in numbered parts. */
  private static final Pattern SYSLOG =
      Pattern.compile(
          "(?:\\d+ )?(?:<\\d+>(?:1 )?)?(?<time>[A-Z][a-z]{2} [ \\d]?\\d [\\d:.]+|"
              + ISO_TIME
              + ") (?<process>(?:\\S++ ){0,2}?[\\w.@/-]+\\[[\\w.]+]:?|\\S+ \\S+ [\\w.]+ -(?: -)?)"
              + "(?: \\[[A-Z_]+])?(?: \\[\\d+(?:-(?<part>\\d+))?])?(?: |$)");

  /** Docker Compose's, or a time with perhaps Kubernetes' mark of a partial line. */
  private static final Pattern CONTAINER =
      Pattern.compile(
          "(?:[\\w.-]++ ++\\| )?(?:(?<time>"
              + ISO_TIME
              + ") (?:std(?:out|err) (?:F|(?<partial>P)) )?)?");

  private static final Pattern FIRST_WORD = Pattern.compile(" \\S*");

  /** PostgreSQL cuts a line for syslog at 900 bytes, before a space if there is one. */
  private static final int WRAPPED = 897;

  /** Other processes may write this many entries between two parts of one. */
  private static final int WINDOW = 1_000;

  /** An entry that may have more lines. */
  private static final class Open {
    final LogHeader header;
    final String time;
    final String process;
    final StringBuilder text = new StringBuilder();
    int lastPartBytes;

    Open(LogHeader header, String time, String process) {
      this.header = header;
      this.time = time;
      this.process = process;
    }
  }

  private final LogEntry.Sink sink;
  private final Deque<Open> waiting = new ArrayDeque<>();
  private final Map<String, Open> latest = new HashMap<>();
  private final StringBuilder partial = new StringBuilder();

  LogLines(LogEntry.Sink sink) {
    this.sink = sink;
  }

  /** Takes a line of a file. */
  void add(String line) {
    Matcher syslog = SYSLOG.matcher(line);
    if (syslog.lookingAt()) {
      fromSyslog(syslog, line.substring(syslog.end()));
      return;
    }
    Matcher container = CONTAINER.matcher(line);
    if (container.lookingAt()) {
      String time = container.group("time");
      add(
          line.substring(container.end()),
          time == null ? "" : time,
          container.group("partial") != null);
    }
  }

  /** Takes one or more lines that came in a wrapper, of which the last may be partial. */
  void add(String text, String time, boolean isPartial) {
    partial.append(text);
    if (!isPartial) {
      lines(partial.toString(), time, "", false);
      partial.setLength(0);
    }
  }

  /** Hands on the entries that are still waiting for more lines. */
  void finish() {
    add("", "", false);
    while (!waiting.isEmpty()) {
      close(waiting.remove());
    }
  }

  private void fromSyslog(Matcher envelope, String escaped) {
    String part = escaped.replace("#011", "\t").replace("#012", "\n").replace("#015", "\r");
    String process = envelope.group("process");
    boolean goesOn = !"1".equals(envelope.group("part"));
    Open open = latest.get(process);
    if (goesOn && open != null && wasWrapped(open.lastPartBytes, part)) {
      open.text.append(part);
    } else {
      lines(part, envelope.group("time"), process, goesOn);
      open = latest.get(process);
    }
    if (open != null) {
      open.lastPartBytes = part.getBytes(UTF_8).length;
    }
  }

  /** Whether a part goes on with the line before it. That matters after a comment. */
  private static boolean wasWrapped(int bytesBefore, String part) {
    Matcher word = FIRST_WORD.matcher(part);
    int next = word.lookingAt() ? word.group().getBytes(UTF_8).length : 0;
    return !part.startsWith("\t") && bytesBefore + next >= WRAPPED && bytesBefore <= WRAPPED + 3;
  }

  private void lines(String text, String time, String process, boolean goesOn) {
    boolean within = goesOn;
    for (String line : text.split("\n", -1)) {
      line(
          line.endsWith("\r") ? line.substring(0, line.length() - 1) : line, time, process, within);
      within = true;
    }
  }

  /** The server begins each further line of a message with a tab, but wrappers may drop that. */
  private void line(String line, String time, String process, boolean goesOn) {
    boolean tabbed = line.startsWith("\t");
    @Nullable LogHeader header = tabbed ? null : LogHeader.of(line);
    Open open = latest.get(process);
    if (header != null) {
      open = new Open(header, time, process);
      open.text.append(line, header.end(), line.length());
      latest.put(process, open);
      waiting.add(open);
      if (waiting.size() > WINDOW) {
        close(waiting.remove());
      }
    } else if (open != null && (tabbed || goesOn || line.startsWith(" "))) {
      open.text.append('\n').append(line, tabbed ? 1 : 0, line.length());
    } else if (!line.isBlank()) {
      sink.notUnderstood();
    }
  }

  private void close(Open open) {
    latest.remove(open.process, open);
    sink.accept(open.header.entry(open.text.toString(), open.time, open.process));
  }
}
