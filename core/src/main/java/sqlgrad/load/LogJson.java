package sqlgrad.load;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.Reader;
import java.util.Set;

/** Reads {@code jsonlog}, and the JSON in which cloud services and operators wrap a log. */
record LogJson(LogEntry.Sink sink, LogLines lines) {
  private static final ObjectMapper JSON = mapper();

  /** The fields in which CloudWatch and Azure list their records. */
  private static final Set<String> LISTS = Set.of("events", "logEvents", "records");

  /** Reads any number of values, and holds one record at a time. */
  void read(Reader text) throws IOException {
    try (JsonParser parser = JSON.createParser(text)) {
      while (parser.nextToken() != null) {
        value(parser);
      }
    }
  }

  /** Reads a line that should be one value, and returns whether it is. */
  boolean readLine(String line) throws IOException {
    try (JsonParser parser = JSON.createParser(line)) {
      parser.nextToken();
      value(parser);
      return true;
    } catch (JsonProcessingException e) {
      return false;
    }
  }

  private void value(JsonParser parser) throws IOException {
    if (parser.currentToken() == JsonToken.START_ARRAY) {
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        value(parser);
      }
    } else if (parser.currentToken() == JsonToken.START_OBJECT) {
      ObjectNode fields = JSON.createObjectNode();
      boolean isList = false;
      for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
        if (parser.nextToken() == JsonToken.START_ARRAY && LISTS.contains(name)) {
          isList = true;
          value(parser);
        } else {
          fields.set(name, parser.readValueAsTree());
        }
      }
      if (!isList) {
        record(fields);
      }
    } else {
      sink.notUnderstood();
    }
  }

  private void record(JsonNode node) {
    String time = text(node, "/timestamp", "/properties/timestamp", "/time", "/@timestamp");
    String wrapped =
        text(
            node,
            "/textPayload",
            "/log",
            "/properties/message",
            "/message",
            "/@message",
            "/LogFileData");
    JsonNode audited = node.at("/protoPayload/request");
    if (node.has("session_id") && node.has("message")) {
      sink.accept(entry(node, time, "/user", "/dbname", "/pid", wrapped, text(node, "/statement")));
    } else if (node.at("/record/log_time").isTextual()) {
      fromOperator(node.path("record"));
    } else if (audited.has("statement")) {
      sink.accept(
          entry(audited, time, "/user", "/database", "/databaseSessionId", audit(audited), ""));
    } else if (node.has("log") && node.has("stream")) {
      // Docker cuts long lines, and only the last piece has the line's end.
      lines.add(wrapped.replaceFirst("\n\\z", ""), time, !wrapped.endsWith("\n"));
    } else if (!wrapped.isEmpty()) {
      lines.add(wrapped, time, false);
    } else if (!node.has("logging_pod")) { // The operator's own messages hold no statement.
      sink.notUnderstood();
    }
  }

  /** CloudNativePG gives the columns of {@code csvlog}, and takes pgAudit's messages apart. */
  private void fromOperator(JsonNode record) {
    sink.accept(
        entry(
            record,
            text(record, "/log_time"),
            "/user_name",
            "/database_name",
            "/process_id",
            record.has("audit") ? audit(record.path("audit")) : text(record, "/message"),
            text(record, "/query")));
  }

  /** The message as pgAudit wrote it. */
  private static String audit(JsonNode parts) {
    return "AUDIT: SESSION,%s,,,,,,\"%s\","
        .formatted(
            text(parts, "/statement_id", "/statementId"),
            text(parts, "/statement").replace("\"", "\"\""));
  }

  private static LogEntry entry(
      JsonNode node,
      String time,
      String user,
      String database,
      String process,
      String message,
      String failed) {
    return new LogEntry(
        LogHeader.timeIn(time),
        text(node, user),
        text(node, database),
        text(node, process),
        LogEntry.isError(text(node, "/error_severity")),
        message,
        failed);
  }

  /** The first of these fields that the node has. */
  private static String text(JsonNode node, String... pointers) {
    for (String pointer : pointers) {
      JsonNode field = node.at(pointer);
      if (field.isValueNode() && !field.isNull()) {
        return field.asText();
      }
    }
    return "";
  }

  /** A statement may be longer than Jackson's default limit. */
  private static ObjectMapper mapper() {
    var mapper = new ObjectMapper();
    mapper
        .getFactory()
        .setStreamReadConstraints(
            StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build());
    return mapper;
  }
}
