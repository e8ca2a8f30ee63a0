package sqlgrad.cli.format;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import sqlgrad.sql.Row;
import sqlgrad.sql.SqlgradException;

/** How rows are written to stdout. */
public enum Format {
  TABLE,
  CSV,
  JSON;

  /** A table's widths are those of its first rows. */
  private static final int MEASURED_ROWS = 1_000;

  public void print(PrintWriter out, List<String> columns, Iterator<Row> rows) {
    switch (this) {
      case TABLE -> table(out, columns, rows);
      case CSV -> csv(out, columns, rows);
      case JSON -> json(out, columns, rows);
    }
    out.flush();
  }

  private static void table(PrintWriter out, List<String> columns, Iterator<Row> rows) {
    List<Row> first = new ArrayList<>();
    while (first.size() < MEASURED_ROWS && rows.hasNext()) {
      first.add(rows.next());
    }
    int[] widths = columns.stream().mapToInt(column -> Cells.readable(column).length()).toArray();
    boolean[] numeric = new boolean[widths.length];
    for (Row row : first) {
      for (int i = 0; i < widths.length; i++) {
        widths[i] = Math.max(widths[i], Cells.readable(row.values().get(i)).length());
        numeric[i] |= row.values().get(i) instanceof Number;
      }
    }
    out.println(line(columns, widths, numeric));
    out.println(line(Arrays.stream(widths).mapToObj("-"::repeat).toList(), widths, numeric));
    first.forEach(row -> out.println(line(row.values(), widths, numeric)));
    rows.forEachRemaining(row -> out.println(line(row.values(), widths, numeric)));
  }

  private static String line(List<?> values, int[] widths, boolean[] numeric) {
    List<String> cells = new ArrayList<>();
    for (int i = 0; i < widths.length; i++) {
      String text = Cells.readable(values.get(i));
      String padding = " ".repeat(Math.max(0, widths[i] - text.length()));
      cells.add(numeric[i] ? padding + text : text + padding);
    }
    return String.join("  ", cells).stripTrailing();
  }

  private static void csv(PrintWriter out, List<String> columns, Iterator<Row> rows) {
    out.println(columns.stream().map(Cells::csv).collect(joining(",")));
    rows.forEachRemaining(
        row -> out.println(row.values().stream().map(Cells::csv).collect(joining(","))));
  }

  private static void json(PrintWriter out, List<String> columns, Iterator<Row> rows) {
    try (JsonGenerator json = new ObjectMapper().createGenerator(out)) {
      json.disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET)
          .disable(JsonGenerator.Feature.AUTO_CLOSE_JSON_CONTENT);
      json.writeStartArray();
      while (rows.hasNext()) {
        Row row = rows.next();
        json.writeStartObject();
        for (int i = 0; i < columns.size(); i++) {
          json.writeObjectField(columns.get(i), Cells.exact(row.values().get(i)));
        }
        json.writeEndObject();
      }
      json.writeEndArray();
    } catch (IOException e) {
      // Jackson wraps what the output throws.
      throw e.getCause() instanceof SqlgradException known ? known : new UncheckedIOException(e);
    }
    out.println();
  }
}
