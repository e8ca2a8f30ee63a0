package sqlgrad.engine.duckdb;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import sqlgrad.engine.Column;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Lease;
import sqlgrad.engine.Script;
import sqlgrad.engine.Store;
import sqlgrad.engine.Trainer;
import sqlgrad.engine.Upload;
import sqlgrad.engine.Version;
import sqlgrad.nn.Chain;
import sqlgrad.nn.Optimizer;
import sqlgrad.sql.Database;
import sqlgrad.sql.Name;
import sqlgrad.sql.Row;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;

/** The embedded engine. */
public final class DuckDb implements Engine {
  private static final String NUMBER =
      "(U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|FLOAT|DOUBLE|DECIMAL\\(.*\\))";
  private static final Pattern ERROR_KIND =
      Pattern.compile("^(\\S+Exception: )?(Invalid Input Error: )?");

  private final Database database;
  private final String catalog;
  private final Name schema;
  private int scratchTables;

  public DuckDb(Connection connection, @Nullable String schemaName) {
    database = new Database(connection, DuckDb::explain, Sql.EMPTY);
    Row current =
        database.row(Sql.of("SELECT current_catalog() AS file, current_schema() AS name"));
    catalog = current.text("file");
    String name = schemaName == null ? current.text("name") : schemaName;
    // No view can live in a schema named like its file. To DuckDB, that name means the main one.
    schema = Name.of(name.equalsIgnoreCase(catalog) ? "main" : name);
  }

  /** Opens a file or a JDBC URL. */
  public static DuckDb open(String location, @Nullable String schema) {
    try {
      return new DuckDb(
          DriverManager.getConnection(
              location.startsWith("jdbc:") ? location : "jdbc:duckdb:" + location),
          schema);
    } catch (SQLException e) {
      String cause = explain(e);
      throw new SqlgradException(
          cause.contains("Could not set lock")
              ? location
                  + " is open in another process, and DuckDB admits one at a time. Close that one first."
              : "cannot open the database: " + cause,
          e);
    }
  }

  public static DuckDb inMemory() {
    return open("jdbc:duckdb:", null);
  }

  public static Script script(Name schema) {
    return new Script(
        Sql.of("CREATE SCHEMA IF NOT EXISTS {};", schema),
        Sql.of("{}", schema),
        Macros.all(schema));
  }

  /** A driver's message as one line, without the statement that it quotes. */
  private static String explain(SQLException error) {
    String message = String.valueOf(error.getMessage()).split("\n\n|\nLINE ", 2)[0];
    return ERROR_KIND.matcher(message).replaceFirst("").strip().replaceAll("\\s*\n\\s*", " ");
  }

  @Override
  public Database database() {
    return database;
  }

  @Override
  public Name schema() {
    return schema;
  }

  @Override
  public Script script() {
    return script(schema);
  }

  @Override
  public List<String> objects() {
    Sql query =
        Sql.of(
            """
            SELECT lower(name) AS name
            FROM (SELECT database_name, schema_name, table_name AS name FROM duckdb_tables()
                  UNION SELECT database_name, schema_name, view_name FROM duckdb_views())
            WHERE database_name = {} AND lower(schema_name) = lower({})
            """,
            catalog,
            schema.last());
    return database.rows(query).stream().map(row -> row.text("name")).toList();
  }

  @Override
  public Name name(String text) {
    return Name.parse(text);
  }

  @Override
  public Optional<Name> find(String text) {
    Name table = name(text);
    // A failed DESCRIBE would also try to read the name as a file.
    Sql query =
        Sql.of(
            """
            SELECT 1 FROM information_schema.tables
            WHERE lower(table_name) = lower({})
              AND CASE WHEN {} = '' THEN table_catalog IN (current_catalog(), 'temp') AND list_contains(current_schemas(TRUE), table_schema)
                       ELSE lower({}) IN (lower(table_catalog || '.' || table_schema),
                                          lower(if(table_catalog = current_catalog(), table_schema, '')),
                                          lower(if(table_schema = 'main', table_catalog, ''))) END
            """,
            table.last(),
            table.qualifier(),
            table.qualifier());
    return database.rows(query).isEmpty() ? Optional.empty() : Optional.of(table);
  }

  @Override
  public List<Column> columns(Name table) {
    return database.rows(Sql.of("DESCRIBE {}", table)).stream()
        .map(
            row ->
                Column.of(
                    row.text("column_name"),
                    typeOf(row.text("column_type")),
                    "PRI".equals(row.get("key"))))
        .toList();
  }

  private static Column.Type typeOf(String type) {
    if (type.matches(NUMBER)) {
      return Column.Type.NUMBER;
    } else if (type.matches(NUMBER + "\\[\\d*]")) {
      return Column.Type.VECTOR;
    }
    return type.equals("VARCHAR") ? Column.Type.TEXT : Column.Type.OTHER;
  }

  @Override
  public Name scratch(Sql query) {
    Name table = Name.of("temp", "nn_scratch_" + scratchTables++);
    database.execute(Sql.of("CREATE TEMP TABLE {} AS\n{}", table, query));
    database.beforeCommit(Sql.of("DROP TABLE {}", table));
    return table;
  }

  @Override
  public Name scratch(Upload upload) {
    return upload.read(this);
  }

  @Override
  public Sql apply(Version version, boolean inTraining, Sql examples) {
    var chain = new Chain(version.network());
    var code = new Compiled(chain.example(), Sql::identifier, chain.sizes());
    return Sql.of(
        """
        WITH
          weights AS (
            SELECT
              {}
            FROM ({})
          ),
          start AS (
            SELECT * FROM (
              {}
            ), weights
          ),
          {}
        SELECT target,
          {}
        FROM finish
        """,
        Tensors.pack(chain, List.of(Optimizer.VALUE)),
        new Store(this).rows(inTraining ? "nn_checkpoint" : "nn_version_tensor", version.id()),
        examples,
        code.stages(),
        code.results());
  }

  @Override
  public Lease lease(String model) {
    Sql place =
        Sql.of(
            "SELECT coalesce(path, {}) AS place FROM duckdb_databases() WHERE database_name = {}",
            "memory of " + this,
            catalog);
    return DuckDbLease.claim(database, database.row(place).text("place") + schema, model);
  }

  @Override
  public Trainer stage(Version version, Sql examples) {
    var trainer = new DuckDbTrainer(this, version);
    trainer.stage(examples);
    return trainer;
  }

  @Override
  public Sql describeStep(Version version) {
    return new DuckDbTrainer(this, version).query(0, version.batches());
  }
}
