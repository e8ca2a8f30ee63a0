package sqlgrad.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;
import sqlgrad.cli.format.Format;
import sqlgrad.model.Dialect;
import sqlgrad.sql.UsageException;

/** The options that every command takes, before or after its name. */
final class GlobalOptions {
  @Option(
      names = "--db",
      paramLabel = "DATABASE",
      scope = ScopeType.INHERIT,
      order = 100,
      description =
          "A DuckDB file, a postgres:// URI, a JDBC URL, spark://HOST:PORT or spark:local[*]. Default: $SQLGRAD_DB, else sqlgrad.duckdb.")
  @Nullable String database;

  @Option(
      names = "--warehouse",
      paramLabel = "FOLDER",
      scope = ScopeType.INHERIT,
      order = 101,
      description = "For Spark, where models and tables are kept. Default: Spark's own.")
  @Nullable String warehouse;

  @Option(
      names = "--schema",
      paramLabel = "NAME",
      scope = ScopeType.INHERIT,
      order = 102,
      description = "Where sqlgrad's objects live. Default: the connection's schema.")
  @Nullable String schema;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      scope = ScopeType.INHERIT,
      order = 103,
      description = "table, csv or json. Default: table.")
  Format format = Format.TABLE;

  String location() {
    String fromEnvironment = System.getenv().getOrDefault("SQLGRAD_DB", "");
    String location =
        database != null
            ? database
            : fromEnvironment.isEmpty() ? "sqlgrad.duckdb" : fromEnvironment;
    if (warehouse == null) {
      return location;
    }
    UsageException.unless(
        Dialect.of(location) == Dialect.SPARK, "--warehouse goes with a --db of Spark.");
    return location
        + (location.contains("?") ? "&" : "?")
        + "warehouse="
        + warehouse.replace("%", "%25").replace("&", "%26");
  }
}
