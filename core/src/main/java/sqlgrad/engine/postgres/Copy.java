package sqlgrad.engine.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.postgresql.PGConnection;
import org.postgresql.copy.PGCopyOutputStream;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Upload;
import sqlgrad.sql.JdbcDatabase;
import sqlgrad.sql.Name;
import sqlgrad.sql.Row;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;

/** Moves a table from the DuckDB that read some files into PostgreSQL, with COPY. */
final class Copy {
  /** DuckDB's types as patterns, and what holds each. Any other becomes text. */
  private static final Map<String, String> TYPES =
      Map.ofEntries(
          Map.entry("BOOLEAN", "boolean"),
          Map.entry("U?TINYINT|U?SMALLINT|INTEGER", "integer"),
          Map.entry("UINTEGER|BIGINT", "bigint"),
          Map.entry("UBIGINT|U?HUGEINT|DECIMAL\\(\\d+,\\d+\\)", "numeric"),
          Map.entry("FLOAT", "real"),
          Map.entry("DOUBLE", "double precision"),
          Map.entry("DATE", "date"),
          Map.entry("TIME", "time"),
          Map.entry("TIMESTAMP(_\\w+)?", "timestamp"),
          Map.entry("TIMESTAMP WITH TIME ZONE", "timestamptz"),
          Map.entry("UUID", "uuid"));

  private static final int BATCH_ROWS = 20_000;

  private Copy() {}

  static void table(Engine duckdb, Name from, JdbcDatabase postgres, Name to) {
    List<Sql> definitions = new ArrayList<>();
    List<Sql> values = new ArrayList<>();
    for (Row row : duckdb.database().rows("DESCRIBE {}", from)) {
      Name column = Name.of(row.text("column_name"));
      String type = typeOf(row.text("column_type"));
      if (type.equals("text")
          && duckdb.database().count("FROM {} WHERE contains({}::VARCHAR, chr(0))", from, column)
              > 0) {
        throw new SqlgradException(
            "column \""
                + column.last()
                + "\" holds a NUL character, which PostgreSQL cannot store.");
      }
      definitions.add(Sql.of("{} " + type, column));
      values.add(Sql.of(type.endsWith("[]") ? "'{' || ({}::VARCHAR)[2:-2] || '}'" : "{}", column));
    }
    postgres.execute(Sql.of("CREATE UNLOGGED TABLE {} ({})", to, Sql.join(", ", definitions)));
    postgres.withConnection(
        connection ->
            send(
                duckdb, Sql.of("SELECT {} FROM {}", Sql.join(", ", values), from), connection, to));
  }

  /** DuckDB writes each row as a line of CSV, which goes straight to the server and to no file. */
  private static long send(Engine duckdb, Sql rows, Connection connection, Name to)
      throws SQLException {
    Name number = Name.of(Upload.ROW);
    long last =
        duckdb
            .database()
            .row("SELECT coalesce(max({}), 0) AS n FROM ({})", number, rows)
            .count("n");
    var copy =
        new PGCopyOutputStream(
            connection.unwrap(PGConnection.class),
            Sql.of("COPY {} FROM STDIN (FORMAT csv)", to).toString());
    try {
      // DuckDB's driver holds a whole result in memory.
      for (long first = 0; first <= last; first += BATCH_ROWS) {
        Sql lines =
            Sql.of(
                """
                SELECT concat_ws(',', UNPACK(coalesce('"' || replace(COLUMNS(*)::VARCHAR, '"', '""') || '"', ''))) || chr(10) AS line
                FROM ({}) WHERE {} >= {} AND {} < {}
                """,
                rows,
                number,
                first,
                number,
                first + BATCH_ROWS);
        duckdb.database().stream(
            lines,
            (columns, batch) -> batch.forEachRemaining(row -> write(copy, row.text("line"))));
      }
      return copy.endCopy();
    } finally {
      // The connection takes no other statement while a COPY is open.
      if (copy.isActive()) {
        copy.cancelCopy();
      }
    }
  }

  private static void write(OutputStream copy, String line) {
    try {
      copy.write(line.getBytes(UTF_8));
    } catch (IOException e) {
      throw new SqlgradException("cannot copy the rows to PostgreSQL: " + e.getMessage(), e);
    }
  }

  private static String typeOf(String duckdb) {
    String element = duckdb.replaceFirst("\\[\\d*]$", "");
    return TYPES.entrySet().stream()
        .filter(type -> element.matches(type.getKey()))
        .map(type -> type.getValue() + (element.equals(duckdb) ? "" : "[]"))
        .filter(type -> !type.matches("(date|time|uuid).*\\[]"))
        .findFirst()
        .orElse("text");
  }
}
