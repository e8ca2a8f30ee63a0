package sqlgrad.load;

import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import sqlgrad.engine.JdbcEngine;
import sqlgrad.sql.Name;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;

/** Writes a scratch table of DuckDB, whose rows are an {@code id} from 1 and some {@code cells}. */
final class TextRows {
  private final DuckDBAppender appender;
  private long count;

  private TextRows(DuckDBAppender appender) {
    this.appender = appender;
  }

  static Name write(JdbcEngine duckdb, Consumer<TextRows> writer) {
    Name table = duckdb.scratch(Sql.of("SELECT 0::BIGINT AS id, []::VARCHAR[] AS cells LIMIT 0"));
    return duckdb
        .database()
        .withConnection(
            connection -> {
              try (DuckDBAppender appender =
                  connection
                      .unwrap(DuckDBConnection.class)
                      .createAppender("temp", "main", table.last())) {
                writer.accept(new TextRows(appender));
              }
              return table;
            });
  }

  void add(String... cells) {
    add(List.of(cells));
  }

  void add(List<String> cells) {
    try {
      appender.beginRow().append(++count).append(cells).endRow();
    } catch (SQLException e) {
      throw new SqlgradException("row " + count + " cannot be stored: " + e.getMessage(), e);
    }
  }
}
