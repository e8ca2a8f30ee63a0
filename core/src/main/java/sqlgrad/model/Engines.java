package sqlgrad.model;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ServiceLoader;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import sqlgrad.engine.Engine;
import sqlgrad.engine.EngineProvider;
import sqlgrad.engine.duckdb.DuckDb;
import sqlgrad.engine.postgres.Postgres;
import sqlgrad.engine.postgres.PostgresUrl;
import sqlgrad.engine.sqlserver.SqlServer;
import sqlgrad.sql.SqlgradException;

/** Connects, and picks the engine for whatever answers. */
final class Engines {
  private Engines() {}

  static Engine connect(String location, @Nullable String schema) {
    return switch (Dialect.of(location)) {
      case DUCKDB -> DuckDb.open(location, schema);
      case POSTGRES -> new Postgres(PostgresUrl.parse(location, System.getenv()).connect(), schema);
      case SQLSERVER -> SqlServer.open(location, schema);
      case SPARK ->
          ServiceLoader.load(EngineProvider.class)
              .findFirst()
              .orElseThrow(
                  () ->
                      new SqlgradException(
                          "Spark needs the module sqlgrad-spark and Spark 4.3 on the class path. The sqlgrad launcher and spark-submit both provide them."))
              .open(location, schema);
    };
  }

  static Engine connect(DataSource source, @Nullable String schema) {
    try {
      Connection connection = source.getConnection();
      String product = connection.getMetaData().getDatabaseProductName();
      return switch (product) {
        case "DuckDB" -> new DuckDb(connection, schema);
        case "PostgreSQL" -> new Postgres(connection, schema);
        case "Microsoft SQL Server" -> new SqlServer(connection, schema);
        default -> {
          connection.close();
          throw new SqlgradException("sqlgrad does not run on " + product + ".");
        }
      };
    } catch (SQLException e) {
      throw new SqlgradException("cannot open the database: " + e.getMessage(), e);
    }
  }
}
