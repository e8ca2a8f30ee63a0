package sqlgrad.engine.postgres;

import static java.util.stream.Collectors.groupingBy;

import java.net.UnknownHostException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;
import sqlgrad.engine.Column;
import sqlgrad.engine.Inputs;
import sqlgrad.engine.JdbcEngine;
import sqlgrad.engine.Lease;
import sqlgrad.engine.Script;
import sqlgrad.engine.Trainer;
import sqlgrad.engine.Upload;
import sqlgrad.engine.Version;
import sqlgrad.engine.duckdb.DuckDb;
import sqlgrad.nn.Chain;
import sqlgrad.nn.CompiledLayer;
import sqlgrad.sql.JdbcDatabase;
import sqlgrad.sql.Name;
import sqlgrad.sql.Row;
import sqlgrad.sql.Rows;
import sqlgrad.sql.Spelling;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;
import sqlgrad.sql.Template;

/** PostgreSQL 14 or later, for a role that may create objects in one schema and no more. */
public final class Postgres implements JdbcEngine {
  /** Staging a large table is one long statement. These last as long as the transaction. */
  private static final String ON_BEGIN =
      """
      SET TRANSACTION ISOLATION LEVEL %s;
      SET LOCAL statement_timeout = 0; SET LOCAL jit = off; SET LOCAL client_min_messages = warning
      """;

  private final JdbcDatabase database;
  private final Name schema;

  public Postgres(Connection connection, @Nullable String schemaName) {
    database =
        new JdbcDatabase(
            connection,
            Spelling.STANDARD,
            Postgres::explain,
            Sql.of(ON_BEGIN.formatted("READ COMMITTED")),
            Sql.of(ON_BEGIN.formatted("REPEATABLE READ")));
    Row session =
        database.row(
            Sql.of(
                "SELECT current_schema() AS name, current_setting('standard_conforming_strings')::boolean AS standard"));
    Object name = schemaName == null ? session.get("name") : schemaName;
    if (name == null || !session.flag("standard")) {
      database.close();
      throw new SqlgradException(
          name == null
              ? "this role has no current schema. Name one with --schema."
              : "sqlgrad needs standard_conforming_strings to be on, so that a backslash in text stays text.");
    }
    schema = Name.of(name.toString());
  }

  /** The script for a schema or, given none, for the one that is current when it is run. */
  public static Script script(@Nullable String schema) {
    Sql prologue = Template.of(Postgres.class, "prologue.sql").with("name", schema).sql();
    return Script.of(prologue, Sql.EMPTY, Routines.all());
  }

  /** The server's own message as one line, without the routines that it passed through. */
  public static String explain(SQLException error) {
    ServerErrorMessage server =
        error instanceof PSQLException known ? known.getServerErrorMessage() : null;
    String message = server == null ? error.getMessage() : server.getMessage();
    if (error.getCause() instanceof UnknownHostException unknown) {
      message = "unknown host " + unknown.getMessage();
    } else if (String.valueOf(error.getSQLState()).matches("0800[36]|57P0[12]")) {
      message = "the connection to PostgreSQL was lost.";
    } else if (server != null && "2BP01".equals(error.getSQLState())) {
      message += ": " + String.valueOf(server.getDetail()).lines().findFirst().orElseThrow();
    }
    return String.valueOf(message).strip().replaceAll("\\s*\n\\s*", " ");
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
  public Script script() {
    return script(schema.last());
  }

  @Override
  public List<String> objects() {
    return database
        .rows(template(Postgres.class, "objects.sql").with("name", schema.last()).sql())
        .stream()
        .map(row -> row.text("name"))
        .toList();
  }

  @Override
  public void drop(List<Script.Declared> objects) {
    Template statements = template(Postgres.class, "uninstall.sql").with("name", schema.last());
    Map<String, List<String>> names =
        objects.stream()
            .collect(
                groupingBy(
                    Script.Declared::kind,
                    Collectors.mapping(Script.Declared::name, Collectors.toList())));
    for (Map.Entry<String, List<String>> kind : names.entrySet()) {
      statements =
          statements.with(kind.getKey().toLowerCase(Locale.ROOT), Sql.array(kind.getValue()));
    }
    database
        .rows(statements.sql())
        .forEach(row -> database.execute(Sql.statement(row.text("statement"))));
  }

  @Override
  public Name name(String text) {
    return Name.parseFolded(text);
  }

  /**
   * A shell eats the quotes of {@code crm."Customers"}, so a name is also tried as it was typed.
   */
  @Override
  public Optional<Name> find(String text) {
    return Stream.of(name(text), Name.parse(text))
        .flatMap(
            table ->
                database
                    .rows(
                        Sql.of(
                            "SELECT nspname, relname FROM pg_class AS c JOIN pg_namespace AS n ON n.oid = relnamespace WHERE c.oid = to_regclass({})",
                            table.quoted()))
                    .stream())
        .map(row -> Name.of(row.text("nspname"), row.text("relname")))
        .findFirst();
  }

  @Override
  public List<Column> columns(Name table) {
    return database
        .rows(template(Postgres.class, "columns.sql").with("table", table.quoted()).sql())
        .stream()
        .map(
            row -> {
              String reading =
                  row.flag("pgvector")
                      ? "{}::real[]"
                      : row.flag("money")
                          ? "{}::numeric"
                          : row.flag("collated") ? "{} COLLATE \"C\"" : "{}";
              return Column.of(
                      row.text("name"), row.constant("type", Column.Type.class), row.flag("key"))
                  .readAs(reading);
            })
        .toList();
  }

  /** Not a temporary table, which needs a privilege of its own. Nobody else sees it uncommitted. */
  @Override
  public Name scratch(Sql query) {
    Name table = newScratch();
    database.execute(Sql.of("CREATE UNLOGGED TABLE {} AS\n{}", table, query));
    return analysed(table);
  }

  @Override
  public Name scratch(Upload upload) {
    Name table = newScratch();
    try (DuckDb duckdb = DuckDb.inMemory()) {
      duckdb.database().transaction(() -> Copy.table(duckdb, upload.read(duckdb), database, table));
    }
    return analysed(table);
  }

  private Name newScratch() {
    Name table = schema.child("nn_scratch_" + UUID.randomUUID().toString().replace("-", ""));
    database.beforeCommit(() -> database.execute(Sql.of("DROP TABLE {}", table)));
    return table;
  }

  /** The planner needs its size, and one small sample is enough for that. */
  private Name analysed(Name table) {
    database.execute(Sql.of("SET LOCAL default_statistics_target = 1; ANALYZE {}", table));
    return table;
  }

  @Override
  public Sql apply(Version version, boolean inTraining, Sql examples, @Nullable Integer positive) {
    Sql outputs =
        Sql.of(
            "SELECT * FROM {}.nn_apply({}, {}, {})",
            schema,
            version.id(),
            inTraining,
            examples.toString());
    return applied(outputs, positive);
  }

  @Override
  public Sql encode(Sql version, Sql rows, Sql raw) {
    return Inputs.fill(template(Postgres.class, "encode.sql"))
        .with("version", version)
        .with("rows", rows)
        .with("raw", raw)
        .sql();
  }

  @Override
  public Sql predict(Version version, Sql id, Sql rows) {
    Row base =
        database.row(
            template(Postgres.class, "base_type.sql")
                .with("domain", schema.child("nn_vector").quoted())
                .sql());
    return base.text("name").equals("vector")
        ? RowKernels.predict(
            schema, Name.of(base.text("home")), new Chain(version.network()), id, rows)
        : Sql.of(
            "SELECT nn_rows.*, nn_output FROM (\n  {}\n) AS nn_rows, {}.nn_run_row({}, nn_input) AS nn_output",
            rows,
            schema,
            id);
  }

  @Override
  public Sql attribute(Version version, Sql rows) {
    return Sql.of("SELECT * FROM {}.nn_attribute({}, {})", schema, version.id(), rows.toString());
  }

  @Override
  public Sql scoreTokens(String model, Sql texts) {
    return Routines.scoreTokens(Sql.of("{}.nn_score_tokens", schema), Sql.of("{}", model), texts);
  }

  @Override
  public Rows views() {
    return database.rows(template(Postgres.class, "views.sql").sql());
  }

  @Override
  public String definitionOf(Name view) {
    return database
        .row(Sql.of("SELECT {}.nn_view_definition({}) AS text", schema, view.quoted()))
        .text("text");
  }

  @Override
  public void replaceView(Name view, Sql query) {
    database.execute(
        Sql.of("SELECT {}.nn_replace_view({}, {})", schema, view.quoted(), query.toString()));
  }

  @Override
  public Lease lease(String model) {
    return PostgresLease.claim(this, model);
  }

  @Override
  public Sql inTraining() {
    return Sql.of("SELECT {}.nn_in_training()", schema);
  }

  @Override
  public Trainer stage(Version version, Sql examples) {
    database.execute(
        Sql.of(
            "SELECT {}.nn_stage({}, {}, {})",
            schema,
            version.id(),
            version.recipe().batch(),
            examples.toString()));
    return new PostgresTrainer(this, version);
  }

  @Override
  public Sql describeStep(Version version) {
    List<Sql> parts = new ArrayList<>(List.of(Routines.steps()));
    for (CompiledLayer layer :
        version.network().layers().stream()
            .map(row -> row.layer())
            .distinct()
            .map(LayerRoutines::compile)
            .toList()) {
      parts.add(
          Sql.of(
              "-- In nn_forward:\nWHEN {} THEN\n  {}", layer.kind(), LayerRoutines.forward(layer)));
      parts.add(
          Sql.of(
              "-- In nn_backward:\nWHEN {} THEN\n  {}",
              layer.kind(),
              LayerRoutines.backward(layer)));
    }
    parts.add(
        Sql.of(
            "-- In nn_update:\nWHEN {} THEN\n  {}",
            version.recipe().optimizer(),
            LayerRoutines.update(version.recipe().optimizer())));
    return Sql.join("\n\n", parts);
  }
}
