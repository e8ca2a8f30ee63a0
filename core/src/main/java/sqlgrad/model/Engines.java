package sqlgrad.model;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import sqlgrad.engine.Engine;
import sqlgrad.engine.duckdb.DuckDb;
import sqlgrad.sql.SqlgradException;

/** Connects, and picks the engine for whatever answers. */
final class Engines {
  private Engines() {}

  static Engine connect(String location, @Nullable String schema) {
    boolean file = !location.startsWith("jdbc:") && !location.contains("://");
    if (!file && !location.startsWith("jdbc:duckdb:")) {
      throw new SqlgradException("the database must be a DuckDB file or a jdbc:duckdb: URL.");
    }
    try {
      return on(DriverManager.getConnection(file ? "jdbc:duckdb:" + location : location), schema);
    } catch (SQLException e) {
      throw new SqlgradException("cannot open the database: " + DuckDb.explain(e), e);
    }
  }

  static Engine connect(DataSource source, @Nullable String schema) {
    try {
      return on(source.getConnection(), schema);
    } catch (SQLException e) {
      throw new SqlgradException("cannot open the database: " + e.getMessage(), e);
    }
  }

  private static Engine on(Connection connection, @Nullable String schema) throws SQLException {
    String product = connection.getMetaData().getDatabaseProductName();
    if (product.equals("DuckDB")) {
      return new DuckDb(connection, schema);
    }
    connection.close();
    throw new SqlgradException("sqlgrad does not run on " + product + ".");
  }
}
