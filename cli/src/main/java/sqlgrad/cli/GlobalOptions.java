package sqlgrad.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The options that every command takes, before or after its name. */
final class GlobalOptions {
  @Option(
      names = "--db",
      paramLabel = "DATABASE",
      scope = ScopeType.INHERIT,
      order = 100,
      description =
          "A DuckDB file, a postgres:// URI or a JDBC URL. Default: $SQLGRAD_DB, else sqlgrad.duckdb.")
  @Nullable String database;

  @Option(
      names = "--schema",
      paramLabel = "NAME",
      scope = ScopeType.INHERIT,
      order = 101,
      description = "Where sqlgrad's objects live. Default: the connection's schema.")
  @Nullable String schema;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      scope = ScopeType.INHERIT,
      order = 102,
      description = "table, csv or json. Default: table.")
  Format format = Format.TABLE;

  String location() {
    String fromEnvironment = System.getenv().getOrDefault("SQLGRAD_DB", "");
    return database != null
        ? database
        : fromEnvironment.isEmpty() ? "sqlgrad.duckdb" : fromEnvironment;
  }
}
