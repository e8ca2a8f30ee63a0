package sqlgrad.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import sqlgrad.sql.SqlgradException;

/** The forms in which PostgreSQL writes its log. */
enum LogFormat {
  STDERR,
  CSVLOG,
  JSONLOG;

  /**
   * One message of the log. What the line does not say is empty.
   *
   * @param failed the statement that an error came from
   */
  record Entry(
      String time, String user, String database, String process, String message, String failed) {}

  private static final Pattern LINE =
      Pattern.compile(
          "(.{0,500}?)\\b(LOG|STATEMENT|ERROR|FATAL|PANIC|WARNING|NOTICE|INFO|DEBUG\\d?|DETAIL|HINT|CONTEXT|QUERY|LOCATION):  (?:\\w{5}: )?(.*)",
          Pattern.DOTALL);
  private static final Pattern TIME =
      Pattern.compile("(\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d(?:\\.\\d+)?)");
  private static final Pattern USER =
      Pattern.compile("\\b(?:user|usr|u)=([^,\\s]*)|([^\\s:\\[\\]@]+)@");
  private static final Pattern DATABASE =
      Pattern.compile("\\b(?:db|database|dbname|d)=([^,\\s]*)|@([^\\s:\\[\\]@/,]+)");
  private static final Pattern PROCESS = Pattern.compile("\\[(\\d+)");
  private static final Pattern CSV_START =
      Pattern.compile(TIME + " \\S+?,(\".*?\")?,(\".*?\")?,\\d+,.*");
  private static final int CSV_COLUMNS = 20;

  /** By a file's first line, or by its name for the form that has no fixed one. */
  static Optional<LogFormat> of(Path file) {
    try (BufferedReader text = open(file)) {
      char[] start = new char[2_000];
      String first =
          new String(start, 0, Math.max(0, text.read(start))).lines().findFirst().orElse("");
      if (first.startsWith("{\"timestamp\":") && first.contains("\"session_id\":")) {
        return Optional.of(JSONLOG);
      } else if (CSV_START.matcher(first).matches()) {
        return Optional.of(CSVLOG);
      }
      boolean log =
          FileFormat.of(file.toString())
              .map(FileFormat.LOG::equals)
              .orElseGet(() -> LINE.matcher(first).matches());
      return log ? Optional.of(STDERR) : Optional.empty();
    } catch (IOException e) {
      return Optional.empty(); // The reader of its own format will say what is wrong with it.
    }
  }

  void read(Path file, Consumer<Entry> reader) {
    try (BufferedReader text = open(file)) {
      switch (this) {
        case STDERR -> readLines(text, reader);
        case CSVLOG ->
            CSVFormat.DEFAULT.parse(text).forEach(record -> reader.accept(entry(record, file)));
        case JSONLOG ->
            new ObjectMapper()
                .readerFor(JsonNode.class)
                .<JsonNode>readValues(text)
                .forEachRemaining(node -> reader.accept(entry(node)));
      }
    } catch (SqlgradException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      // The cause's message could quote the log, secrets and all.
      throw new SqlgradException(
          file
              + " is a damaged or cut-off PostgreSQL log. If it is still being written, copy it first.",
          e);
    }
  }

  /** A log mixes the encodings of its databases, so a stray byte is replaced and not refused. */
  private static BufferedReader open(Path file) throws IOException {
    return new BufferedReader(new InputStreamReader(IdxReader.uncompressed(file), UTF_8));
  }

  /** A message goes on in the lines that begin with a tab. */
  private static void readLines(BufferedReader text, Consumer<Entry> reader) throws IOException {
    var whole = new StringBuilder();
    for (String line = text.readLine(); ; line = text.readLine()) {
      if (line != null && line.startsWith("\t")) {
        whole.append('\n').append(line, 1, line.length());
        continue;
      }
      Matcher parts = LINE.matcher(whole);
      if (parts.matches()) {
        String prefix = parts.group(1);
        String message = parts.group(3);
        reader.accept(
            new Entry(
                find(TIME, prefix),
                find(USER, prefix),
                find(DATABASE, prefix),
                find(PROCESS, prefix),
                parts.group(2).equals("LOG") ? message : "",
                parts.group(2).equals("STATEMENT") ? message : ""));
      }
      if (line == null) {
        return;
      }
      whole.replace(0, whole.length(), line);
    }
  }

  private static Entry entry(CSVRecord record, Path file) {
    if (record.size() < CSV_COLUMNS) {
      throw new SqlgradException(
          "record " + record.getRecordNumber() + " of the log " + file + " is cut off.");
    }
    return new Entry(
        find(TIME, record.get(0)),
        record.get(1),
        record.get(2),
        record.get(3),
        record.get(13),
        record.get(19));
  }

  private static Entry entry(JsonNode node) {
    return new Entry(
        find(TIME, node.path("timestamp").asText()),
        node.path("user").asText(),
        node.path("dbname").asText(),
        node.path("pid").asText(),
        node.path("message").asText(),
        node.path("statement").asText());
  }

  private static String find(Pattern pattern, String text) {
    Matcher found = pattern.matcher(text);
    return !found.find() ? "" : found.group(1) != null ? found.group(1) : found.group(2);
  }
}
