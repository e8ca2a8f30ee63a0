package sqlgrad.engine.sqlserver;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import sqlgrad.engine.Column;
import sqlgrad.engine.JdbcEngine;
import sqlgrad.engine.Lease;
import sqlgrad.engine.Script;
import sqlgrad.engine.Syntax;
import sqlgrad.engine.Trainer;
import sqlgrad.engine.Upload;
import sqlgrad.engine.Version;
import sqlgrad.engine.Versions;
import sqlgrad.engine.duckdb.DuckDb;
import sqlgrad.nn.Chain;
import sqlgrad.nn.Network;
import sqlgrad.sql.JdbcDatabase;
import sqlgrad.sql.Name;
import sqlgrad.sql.Row;
import sqlgrad.sql.Rows;
import sqlgrad.sql.Spelling;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;
import sqlgrad.sql.Template;

/** SQL Server 2016 SP1 or later, and Azure SQL. */
public final class SqlServer implements JdbcEngine {
  /** A function cannot throw, so {@code nn_fail} has a cast quote its message. */
  private static final Pattern FAILED =
      Pattern.compile("(?s).*?[\"']sqlgrad: (.*)(?:\"|' to data type int\\.)");

  private final JdbcDatabase database;
  private final Name schema;
  private final Templates files;
  private final Catalog catalog;

  /** Babelfish cannot. */
  private final boolean altersViews;

  public SqlServer(Connection connection, @Nullable String schemaName) {
    Row session =
        new JdbcDatabase(connection, Spelling.STANDARD, SqlServer::explain, Sql.EMPTY, Sql.EMPTY)
            .row(Template.of(SqlServer.class, "session.sql").sql());
    schema = Name.of(schemaName == null ? session.text("name") : schemaName);
    String isolation = "SET TRANSACTION ISOLATION LEVEL ";
    database =
        new JdbcDatabase(
            connection,
            new SqlServerSpelling(schema, SqlServerSpelling.ON_THE_WIRE),
            SqlServer::explain,
            Sql.of(isolation + "READ COMMITTED"),
            Sql.of(isolation + (session.count("snapshots") == 1 ? "SNAPSHOT" : "READ COMMITTED")));
    altersViews = session.get("babelfish") == null;
    files = new Templates(schema);
    catalog = new Catalog(database, files);
  }

  public static SqlServer open(String url, @Nullable String schema) {
    try {
      return new SqlServer(DriverManager.getConnection(url), schema);
    } catch (SQLException e) {
      throw new SqlgradException("cannot connect to SQL Server: " + explain(e), e);
    }
  }

  private static String explain(SQLException error) {
    String message = FAILED.matcher(String.valueOf(error.getMessage())).replaceFirst("$1");
    return message
        .replaceFirst(" ClientConnectionId:\\S+$", "")
        .strip()
        .replaceAll("\\s*\n\\s*", " ");
  }

  @Override
  public JdbcDatabase database() {
    return database;
  }

  @Override
  public Name schema() {
    return schema;
  }

  @Override
  public Syntax syntax() {
    return new SqlServerSyntax(schema);
  }

  @Override
  public Template template(Class<?> neighbour, String file) {
    return files.shared(neighbour, file);
  }

  @Override
  public Versions versions() {
    return Tables.versions(schema);
  }

  @Override
  public Script script() {
    return Routines.script(schema);
  }

  /** A transaction that creates a type can deadlock with itself if it also uses it. */
  @Override
  public List<String> install(Script script) {
    database.execute(script.prologue());
    JdbcEngine.super.install(script);
    return List.of();
  }

  @Override
  public List<String> objects() {
    return database
        .rows(Sql.of("SELECT name FROM sys.objects WHERE schema_id = SCHEMA_ID({})", schema.last()))
        .stream()
        .map(row -> row.text("name"))
        .toList();
  }

  @Override
  public void drop(List<Script.Declared> objects) {
    database.execute(Routines.drop(schema, objects));
    database.execute(Sql.of("DROP TYPE {}.nn_matrices; DROP TYPE {}.nn_examples;", schema, schema));
  }

  @Override
  public Name name(String text) {
    return Catalog.name(text);
  }

  @Override
  public Optional<Name> find(String text) {
    return catalog.find(name(text));
  }

  @Override
  public List<Column> columns(Name table) {
    return catalog.columns(table);
  }

  @Override
  public Name scratch(Sql query) {
    Name table = newScratch();
    database.execute(syntax().createTable(table, query));
    return table;
  }

  @Override
  public Sql once(Sql query) {
    return Sql.of("{}", scratch(query));
  }

  @Override
  public Name scratch(Upload upload) {
    Name texts = newScratch();
    Name table = newScratch();
    try (DuckDb duckdb = DuckDb.inMemory()) {
      duckdb
          .database()
          .transaction(() -> BulkCopy.table(duckdb, upload.read(duckdb), database, texts, table));
    }
    return table;
  }

  private Name newScratch() {
    Name table = Name.of("#nn_scratch_" + UUID.randomUUID().toString().replace("-", ""));
    database.beforeCommit(() -> database.execute(Sql.of("DROP TABLE {}", table)));
    return table;
  }

  @Override
  public Sql apply(Version version, boolean inTraining, Sql examples, @Nullable Integer positive) {
    Name scores = newScratch();
    database.execute(
        files
            .own("apply.sql")
            .with("examples", examples)
            .with("scores", scores)
            .with("version", version.id())
            .with("in_training", inTraining ? 1 : 0)
            .with("positive", positive)
            .sql());
    return Sql.of("SELECT * FROM {}", scores);
  }

  @Override
  public Sql encode(Sql version, Sql rows, Sql raw) {
    return Sql.of(
        "SELECT nn_rows.*, nn_input FROM ({}) AS nn_rows\nCROSS APPLY (SELECT TOP (1) {}.nn_encode({},\n  {}) AS nn_input) AS nn_encoded",
        rows,
        schema,
        version,
        raw);
  }

  @Override
  public Sql predict(Version version, Sql id, Sql rows) {
    return ScoringQuery.of(schema, new Chain(version.network()), id, rows);
  }

  @Override
  public Sql attribute(Version version, Sql rows) {
    return Sql.of(
        "SELECT nn_row, nn_output, nn_shares FROM ({}) AS nn_rows CROSS APPLY {}.nn_attribute({}, nn_input)",
        rows,
        schema,
        version.id());
  }

  @Override
  public Sql scoreTokens(String model, Sql texts) {
    return Routines.scoreTokens(schema, Sql.of("{}", model), texts);
  }

  @Override
  public Rows views() {
    return database.rows(files.own("commented.sql").sql());
  }

  @Override
  public String definitionOf(Name view) {
    return altersViews
        ? String.valueOf(
            database
                .row(Sql.of("SELECT OBJECT_DEFINITION({}) AS text", catalog.id(view)))
                .get("text"))
        : "";
  }

  @Override
  public void replaceView(Name view, Sql query) {
    database.execute(
        altersViews
            ? Sql.of("CREATE OR ALTER VIEW {} AS\n{}", view, query)
            : Sql.of("DROP VIEW IF EXISTS {};\nGO\nCREATE VIEW {} AS\n{}", view, view, query));
  }

  @Override
  public void comment(Name view, String comment) {
    database.execute(
        files.own("comment.sql").with("object", catalog.id(view)).with("comment", comment).sql());
  }

  @Override
  public Optional<String> objection(Network network) {
    return Routines.objection(network);
  }

  @Override
  public Name tensors() {
    return schema.child("nn_tensor_row");
  }

  @Override
  public void receiveTensors(Consumer<Name> writer) {
    Name rows = scratch(syntax().first(0, Sql.of("SELECT * FROM {}", tensors())));
    writer.accept(rows);
    database.execute(Tables.spread(Sql.of("{}", schema), Sql.of("{}", rows)));
  }

  @Override
  public Lease lease(String model) {
    return SqlServerLease.claim(this, model);
  }

  @Override
  public Sql inTraining() {
    return Sql.of("SELECT model FROM {}.nn_name WHERE {}.nn_is_leased(model) = 1", schema, schema);
  }

  @Override
  public Trainer stage(Version version, Sql examples) {
    database.execute(files.own("staged.sql").sql());
    database.execute(
        files
            .own("stage.sql")
            .with("examples", examples)
            .with("batch", version.recipe().batch())
            .sql());
    return new SqlServerTrainer(this, version);
  }

  @Override
  public Sql describeStep(Version version) {
    return Sql.statement(
        Routines.step(schema, version.network()).spelt(SqlServerSpelling.forScripts(schema)));
  }
}
