package sqlgrad.engine.postgres;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.postgresql.PGConnection;
import sqlgrad.engine.Engine;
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

  private Copy() {}

  static void table(Engine duckdb, Name from, JdbcDatabase postgres, Name to) {
    List<Sql> definitions = new ArrayList<>();
    List<Sql> values = new ArrayList<>();
    for (Row row : duckdb.database().rows(Sql.of("DESCRIBE {}", from))) {
      Name column = Name.of(row.text("column_name"));
      String type = typeOf(row.text("column_type"));
      if (type.equals("text")
          && duckdb
                  .database()
                  .count(Sql.of("FROM {} WHERE contains({}::VARCHAR, chr(0))", from, column))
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
        connection -> {
          try {
            return send(
                duckdb, Sql.of("SELECT {} FROM {}", Sql.join(", ", values), from), connection, to);
          } catch (IOException e) {
            throw new SqlgradException("cannot copy the rows to PostgreSQL: " + e.getMessage(), e);
          }
        });
  }

  private static long send(Engine duckdb, Sql rows, Connection connection, Name to)
      throws IOException, SQLException {
    // Only its owner can look into a temporary folder.
    Path folder = Files.createTempDirectory("sqlgrad");
    Path file = folder.resolve("rows.csv");
    try {
      duckdb
          .database()
          .execute(
              Sql.of(
                  "COPY ({}) TO {} (FORMAT csv, HEADER FALSE, FORCE_QUOTE *)",
                  rows,
                  file.toString()));
      try (InputStream bytes = Files.newInputStream(file)) {
        return connection
            .unwrap(PGConnection.class)
            .getCopyAPI()
            .copyIn(Sql.of("COPY {} FROM STDIN (FORMAT csv)", to).toString(), bytes);
      }
    } finally {
      Files.deleteIfExists(file);
      Files.delete(folder);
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
