package sqlgrad.load;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import sqlgrad.engine.JdbcEngine;
import sqlgrad.engine.Upload;
import sqlgrad.sql.Name;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;

/** PostgreSQL logs as a row for each statement. Logs hold secrets, so its literals are folded. */
final class LogUpload implements Upload {
  private static final Pattern STATEMENT =
      Pattern.compile(
          "(?:duration: [\\d.]+ ms  )?(?:statement|execute (?!fetch from )[^:\\n]*): (.*)",
          Pattern.DOTALL);

  private final List<Path> files;

  /** Each server process's last statement, which the log repeats if it fails or is slow. */
  private final Map<String, String> latest = new HashMap<>();

  private long rows;

  LogUpload(List<Path> files) {
    this.files = files;
  }

  @Override
  public Name read(JdbcEngine duckdb) {
    Name raw =
        duckdb.scratch(
            Sql.of("SELECT 0::BIGINT AS id, []::VARCHAR[] AS fields, '' AS statement LIMIT 0"));
    if (duckdb.database().withConnection(connection -> append(connection, raw)) == 0) {
      throw new SqlgradException(
          files.get(0)
              + " logs no statements. The server writes them if log_statement or log_min_duration_statement is set.");
    }
    return duckdb.scratch(duckdb.template("load/fold_log.sql").with("raw", raw).sql());
  }

  private long append(Connection connection, Name table) throws SQLException {
    try (DuckDBAppender appender =
        connection.unwrap(DuckDBConnection.class).createAppender("temp", "main", table.last())) {
      for (Path file : files) {
        LogFormat.of(file)
            .orElseThrow()
            .read(file, entry -> append(appender, String.valueOf(file.getFileName()), entry));
      }
    }
    return rows;
  }

  private void append(DuckDBAppender appender, String source, LogFormat.Entry entry) {
    Matcher logged = STATEMENT.matcher(entry.message());
    boolean ran = logged.matches();
    String statement = ran ? logged.group(1) : entry.failed();
    if (statement.isEmpty() || (statement.equals(latest.put(entry.process(), statement)) && !ran)) {
      return;
    }
    try {
      appender
          .beginRow()
          .append(++rows)
          .append(List.of(source, entry.time(), entry.user(), entry.database()))
          .append(statement)
          .endRow();
    } catch (SQLException e) {
      throw new SqlgradException("statement " + rows + " of " + source + " cannot be stored.", e);
    }
  }
}
