package sqlgrad.model;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import sqlgrad.data.TextUpload;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Script;
import sqlgrad.engine.duckdb.DuckDb;
import sqlgrad.engine.postgres.Postgres;
import sqlgrad.engine.postgres.PostgresUrl;
import sqlgrad.engine.sqlserver.Routines;
import sqlgrad.engine.sqlserver.SqlServer;
import sqlgrad.sql.Name;
import sqlgrad.sql.Rows;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;

/** The databases that sqlgrad writes SQL for, and the scripts that need no connection to them. */
public enum Dialect {
  DUCKDB,
  POSTGRES,
  SQLSERVER,
  SPARK;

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

  static Dialect of(Engine engine) {
    return engine instanceof DuckDb ? DUCKDB : engine instanceof SqlServer ? SQLSERVER : POSTGRES;
  }

  /** An array as one string, which is read exactly and far faster than a list of numbers. */
  Sql floats(float[] elements) {
    var text = this == POSTGRES ? new StringJoiner(",", "{", "}") : new StringJoiner(",", "[", "]");
    for (float element : elements) {
      if (!Float.isFinite(element)) {
        throw new SqlgradException("the model holds a weight that is not a finite number.");
      }
      text.add(Float.toString(element));
    }
    return Sql.of(this == SQLSERVER ? "{}" : "CAST({} AS REAL[])", text.toString());
  }

  Sql texts(String[] elements) {
    return this == SQLSERVER
        ? Sql.of("{}", new ObjectMapper().valueToTree(elements).toString())
        : Sql.of("CAST({} AS VARCHAR[])", Sql.array(Arrays.asList(elements)));
  }

  /** Installs sqlgrad in a schema or, given none, in the default one. */
  public String installScript(@Nullable String schema) {
    return switch (this) {
      case DUCKDB -> inTransaction(DuckDb.script(Name.of(schema == null ? "main" : schema)));
      case POSTGRES -> inTransaction(Postgres.script(schema));
      case SQLSERVER -> Routines.printed(Name.of(schema == null ? "dbo" : schema));
      case SPARK -> throw noScripts();
    };
  }

  void requireScripts() {
    if (this == SPARK) {
      throw noScripts();
    }
  }

  private static SqlgradException noScripts() {
    return new SqlgradException(
        "there are no SQL scripts for Spark. Use install and import, or name another engine with --engine.");
  }

  private static String inTransaction(Script script) {
    return Sql.of("BEGIN;\n\n{}\n\nCOMMIT;", script.sql()).toString();
  }

  /** Makes the table {@code demo_queries} of the bundled corpus, on any engine. */
  public static String corpusScript() {
    try (Engine duckdb = DuckDb.inMemory()) {
      Rows corpus =
          duckdb
              .database()
              .transaction(
                  () ->
                      duckdb
                          .database()
                          .rows(Sql.of("FROM {} ORDER BY 1", duckdb.scratch(TextUpload.corpus()))));
      List<Sql> rows =
          corpus.stream().map(row -> Sql.of("({})", Sql.join(", ", row.values()))).toList();
      return Sql.of(
              """
              CREATE TABLE demo_queries (id INTEGER PRIMARY KEY, source VARCHAR(20), text VARCHAR(1000));
              INSERT INTO demo_queries VALUES
                {};
              """,
              Sql.join(",\n", rows))
          .toString();
    }
  }
}
