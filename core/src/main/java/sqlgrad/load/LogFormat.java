package sqlgrad.load;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Scanner;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import sqlgrad.sql.SqlgradException;

/** The forms in which PostgreSQL's log reaches a file. */
enum LogFormat {
  /** Lines of stderr or syslog. */
  TEXT,
  CSV,
  /** A value on each line, perhaps among lines of text. */
  JSON_LINES,
  JSON;

  private static final int HEAD = 16_000;
  private static final int CSV_COLUMNS = 20;
  private static final String CSV_HEADER = "log_time";
  private static final Pattern CSV_START =
      Pattern.compile(
          "\"?\\d{4}-\\d\\d-\\d\\d [\\d:.]++ ?[\\w+:-]*+\"?,(?:\"[^\"]*\"|[^,]*),(?:\"[^\"]*\"|[^,]*),\"?\\d+\"?,"
              + "[^,]*,\"?\\p{XDigit}+\\.\\p{XDigit}+\"?,|\"?log_time\"?,\"?user_name\"?,.*\\bsql_state_code\\b");
  private static final Pattern JSON_START = Pattern.compile("\\s*+(?:\\[\\s*+)?\\{");

  /** What no table of a user's own is likely to have. */
  private static final Pattern JSON_MARK =
      Pattern.compile(
          "^\\{\"timestamp\":.*\"session_id\":|\"error_severity\"\\s*:|\"logging_pod\"\\s*:|\\.PgAuditEntry\""
              + "|\"(?:textPayload|log|@?message|LogFileData)\"\\s*:\\s*\"[^\"]{0,500}?(?:LOG|STATEMENT):  ");

  private static final Pattern TEXT_MARK =
      Pattern.compile(
          "(?m)^[^\"'\\n]{0,500}?\\b(?:"
              + LogLanguage.any(language -> language.log)
              + "|STATEMENT|ERROR|FATAL|WARNING|DETAIL):  ");

  /** By a file's first lines, or by its name. */
  static Optional<LogFormat> of(Path file, Charset encoding) {
    String head;
    try (BufferedReader text = open(file, encoding)) {
      head = head(text);
    } catch (IOException e) {
      return Optional.empty(); // The reader of its own format will say what is wrong with it.
    }
    Optional<FileFormat> named = FileFormat.of(file.toString());
    boolean isLog = named.equals(Optional.of(FileFormat.LOG));
    String first = head.lines().filter(line -> !line.isBlank()).findFirst().orElse("").strip();
    if (CSV_START.matcher(first).lookingAt()) {
      return Optional.of(CSV);
    } else if (JSON_START.matcher(head).lookingAt()) {
      boolean whole = first.startsWith("{") && first.endsWith("}");
      return Optional.of(whole ? JSON_LINES : JSON)
          .filter(json -> isLog || JSON_MARK.matcher(head).find());
    }
    // Lines of text may be anything, so there only the first one counts.
    boolean marked =
        named.isEmpty()
            ? TEXT_MARK.matcher(head).find()
            : named.get() == FileFormat.TEXT && TEXT_MARK.matcher(first).find();
    return isLog || marked ? Optional.of(TEXT) : Optional.empty();
  }

  void read(Path file, Charset encoding, LogEntry.Sink sink) {
    var lines = new LogLines(sink);
    var json = new LogJson(sink, lines);
    try (BufferedReader text = open(file, encoding)) {
      switch (this) {
        case CSV -> CSVFormat.DEFAULT.parse(text).forEach(record -> read(record, file, sink));
        case JSON -> json.read(text);
        case TEXT, JSON_LINES -> readLines(text, json, lines, sink);
      }
      lines.finish();
    } catch (IOException | UncheckedIOException e) {
      // The cause's message could quote the log, secrets and all.
      throw new SqlgradException(
          file
              + " is a damaged or cut-off PostgreSQL log. If it is still being written, copy it first.",
          e);
    }
  }

  /** Kubernetes mixes an operator's JSON with its other output. */
  private void readLines(BufferedReader text, LogJson json, LogLines lines, LogEntry.Sink sink)
      throws IOException {
    boolean cutOff = false;
    // The server leaves a carriage return in a statement as it is, so one ends a line only in a
    // file that was saved with no line feeds.
    String head = head(text);
    var scanner =
        new Scanner(text).useDelimiter(head.contains("\r") && !head.contains("\n") ? "\r" : "\n");
    while (scanner.hasNext()) {
      String line = scanner.next();
      boolean isJson = line.startsWith(this == TEXT ? "{\"" : "{");
      cutOff = isJson && !json.readLine(line);
      if (cutOff) {
        sink.notUnderstood();
      } else if (!isJson) {
        lines.add(line);
      }
    }
    if (scanner.ioException() != null || (cutOff && this == JSON_LINES)) {
      throw new IOException("the file is cut off", scanner.ioException());
    }
  }

  /** The first characters, which stay unread. */
  private static String head(BufferedReader text) throws IOException {
    char[] start = new char[HEAD];
    text.mark(HEAD);
    int length = Math.max(0, text.read(start));
    text.reset();
    return new String(start, 0, length);
  }

  /** A log mixes the encodings of its databases, so a stray byte is replaced and not refused. */
  private static BufferedReader open(Path file, Charset encoding) throws IOException {
    return TextFile.open(
        file,
        encoding
            .newDecoder()
            .onMalformedInput(CodingErrorAction.REPLACE)
            .onUnmappableCharacter(CodingErrorAction.REPLACE));
  }

  private static void read(CSVRecord record, Path file, LogEntry.Sink sink) {
    if (record.size() < CSV_COLUMNS) {
      throw new SqlgradException(
          "record " + record.getRecordNumber() + " of the log " + file + " is cut off.");
    } else if (!record.get(0).equals(CSV_HEADER)) {
      sink.accept(
          new LogEntry(
              LogHeader.timeIn(record.get(0)),
              record.get(1),
              record.get(2),
              record.get(3),
              LogEntry.isError(record.get(11)),
              record.get(13),
              record.get(19)));
    }
  }
}
