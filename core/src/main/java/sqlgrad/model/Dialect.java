package sqlgrad.model;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ServiceLoader;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import sqlgrad.engine.Engine;
import sqlgrad.engine.EngineProvider;
import sqlgrad.engine.JdbcProvider;
import sqlgrad.engine.duckdb.DuckDbProvider;
import sqlgrad.engine.postgres.PostgresProvider;
import sqlgrad.engine.postgres.PostgresUrl;
import sqlgrad.engine.sqlserver.SqlServerProvider;
import sqlgrad.sql.SqlgradException;

/** The databases that sqlgrad writes SQL for. A new engine is registered here and nowhere else. */
public enum Dialect {
  DUCKDB("DuckDB"),
  POSTGRES("PostgreSQL"),
  SQLSERVER("Microsoft SQL Server"),
  SPARK(null);

  /** What its JDBC driver calls it. */
  private final @Nullable String product;

  Dialect(@Nullable String product) {
    this.product = product;
  }

  /**
   * The kind of database at a location. Errors leave the location out, as it may hold a password.
   */
  public static Dialect of(String location) {
    if (PostgresUrl.accepts(location)) {
      return POSTGRES;
    } else if (location.startsWith("jdbc:sqlserver:")) {
      return SQLSERVER;
    } else if (location.startsWith("spark:")) {
      return SPARK;
    } else if (!location.startsWith("jdbc:duckdb:")
        && location.matches("(?s)jdbc:.*|.*://.*|.*\\b(password|dbname|host)=.*")) {
      throw new SqlgradException(
          "the database must be a DuckDB file, a postgres:// URI, a JDBC URL for those or for SQL Server, or a spark: address.");
    }
    return DUCKDB;
  }

  /** Spark is reached without JDBC, and has no scripts. */
  JdbcProvider jdbc() {
    return switch (this) {
      case DUCKDB -> new DuckDbProvider();
      case POSTGRES -> new PostgresProvider();
      case SQLSERVER -> new SqlServerProvider();
      case SPARK ->
          throw new SqlgradException(
              "there are no SQL scripts for Spark. Use install and import, or name another engine with --engine.");
    };
  }

  /** Installs sqlgrad in a schema or, given none, in the default one. */
  public String installScript(@Nullable String schema) {
    return jdbc().installScript(schema);
  }

  static Engine connect(String location, @Nullable String schema) {
    Dialect dialect = of(location);
    return (dialect == SPARK ? spark() : dialect.jdbc()).open(location, schema);
  }

  private static EngineProvider spark() {
    return ServiceLoader.load(EngineProvider.class)
        .findFirst()
        .orElseThrow(
            () ->
                new SqlgradException(
                    "Spark needs the module sqlgrad-spark and Spark 4.3 on the class path. The sqlgrad launcher and spark-submit both provide them."));
  }

  static Engine connect(DataSource source, @Nullable String schema) {
    try {
      Connection connection = source.getConnection();
      String product = connection.getMetaData().getDatabaseProductName();
      for (Dialect dialect : values()) {
        if (product.equals(dialect.product)) {
          return dialect.jdbc().open(connection, schema);
        }
      }
      connection.close();
      throw new SqlgradException("sqlgrad does not run on " + product + ".");
    } catch (SQLException e) {
      throw new SqlgradException("cannot open the database: " + e.getMessage(), e);
    }
  }
}
