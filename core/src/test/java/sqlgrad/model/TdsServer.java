package sqlgrad.model;

import java.util.List;
import java.util.UUID;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Script;
import sqlgrad.engine.sqlserver.SqlServer;
import sqlgrad.sql.Database;
import sqlgrad.sql.Name;
import sqlgrad.sql.Row;
import sqlgrad.sql.Sql;

/** A database of its own on the server that {@code SQLGRAD_TEST_SQLSERVER} names. */
public final class TdsServer implements AutoCloseable {
  public static final String VARIABLE = "SQLGRAD_TEST_SQLSERVER";

  private final String name = "sqlgrad_" + UUID.randomUUID().toString().substring(0, 8);

  public TdsServer() {
    onServer("CREATE DATABASE " + name);
    onServer(
        "IF SERVERPROPERTY('Babelfish') IS NULL EXEC ('ALTER DATABASE "
            + name
            + " SET ALLOW_SNAPSHOT_ISOLATION ON')");
  }

  public String url() {
    return System.getenv(VARIABLE) + ";databaseName=" + name;
  }

  /** Takes out what a test put in. Installing again would take far longer. */
  static void empty(Engine engine) {
    Database database = engine.database();
    List<String> own =
        Script.declared(engine.storage().engine().script().definitions()).stream()
            .map(Script.Declared::name)
            .toList();
    for (Row object :
        database.rows(
            Sql.of(
                "SELECT CAST(name AS NVARCHAR(128)) AS name, type FROM sys.objects WHERE type IN ('U', 'V') AND schema_id = SCHEMA_ID() AND name NOT LIKE '[#@]%' ORDER BY type DESC, object_id DESC"))) {
      String table = object.text("name");
      boolean view = object.text("type").startsWith("V");
      if (!own.contains(table)) {
        database.execute(Sql.of(view ? "DROP VIEW {}" : "DROP TABLE {}", Name.of(table)));
      } else if (table.equals("nn_format")) {
        database.execute(Sql.of("UPDATE nn_format SET format = {}", Script.FORMAT));
      } else if (!view && !table.equals("nn_series")) {
        database.execute(Sql.of("TRUNCATE TABLE {}", Name.of(table)));
      }
    }
  }

  @Override
  public void close() {
    onServer("DROP DATABASE " + name);
  }

  private static void onServer(String statement) {
    try (Engine engine = SqlServer.open(System.getenv(VARIABLE), null)) {
      engine.database().execute(Sql.statement(statement));
    }
  }
}
