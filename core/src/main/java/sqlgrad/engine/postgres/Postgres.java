package sqlgrad.engine.postgres;

import java.net.UnknownHostException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Iterator;
import java.util.List;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;
import sqlgrad.engine.Capabilities;
import sqlgrad.engine.Inference;
import sqlgrad.engine.JdbcCatalog;
import sqlgrad.engine.JdbcEngine;
import sqlgrad.engine.Lease;
import sqlgrad.engine.Plan;
import sqlgrad.engine.Script;
import sqlgrad.engine.Syntax;
import sqlgrad.engine.Trainer;
import sqlgrad.engine.Upload;
import sqlgrad.engine.duckdb.DuckDb;
import sqlgrad.sql.JdbcDatabase;
import sqlgrad.sql.Name;
import sqlgrad.sql.Row;
import sqlgrad.sql.Spelling;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;
import sqlgrad.sql.Template;

/** PostgreSQL 14 or later, for a role that may create objects in one schema and no more. */
public final class Postgres implements JdbcEngine {
  /**
   * Staging a large table is one long statement, and the rows of even a small one are worth sharing
   * among workers. These last as long as the transaction.
   */
  private static final String ON_BEGIN =
      """
      SET TRANSACTION ISOLATION LEVEL %s;
      {}
      SET LOCAL statement_timeout = 0; SET LOCAL jit = off; SET LOCAL client_min_messages = warning;
      SET LOCAL min_parallel_table_scan_size = 64
      """;

  private static final Pattern ONE_QUERY =
      Pattern.compile(
          "(?is)(?:[\\s(]|--[^\\n]*|/\\*.*?\\*/)*+(?:SELECT|WITH|TABLE|VALUES)\\b[^;]*[;\\s]*");

  static final Capabilities CAPABILITIES = Capabilities.all("PostgreSQL");

  private final JdbcDatabase database;
  private final Name schema;

  public Postgres(Connection connection, @Nullable String schemaName) {
    database =
        new JdbcDatabase(
            connection,
            Spelling.STANDARD,
            Postgres::explain,
            Sql.of(ON_BEGIN.formatted("READ COMMITTED"), Settings.local()),
            Sql.of(ON_BEGIN.formatted("REPEATABLE READ"), Settings.local()));
    Row session =
        database.row(
            "SELECT current_schema() AS name, current_setting('standard_conforming_strings')::boolean AS standard");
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
  static Script script(@Nullable String schema) {
    Template files = Routines.files();
    Sql definitions = Routines.all();
    List<String> relations =
        Script.declared(definitions).stream()
            .filter(object -> object.kind().matches("TABLE|VIEW|SEQUENCE"))
            .map(Script.Declared::name)
            .toList();
    return new Script(
        files
            .with("name", schema)
            .with("settings", Settings.local())
            .value("engine/postgres/prologue.sql"),
        Sql.of(
            "{}\n\n{}",
            definitions,
            files.with("names", Sql.array(relations)).value("engine/postgres/protect.sql")),
        files.reading("store/stamp.sql"),
        Routines.RETIRED);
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
    return SqlgradException.oneLine(String.valueOf(message));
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
  public Capabilities capabilities() {
    return CAPABILITIES;
  }

  @Override
  public Syntax syntax() {
    return new PostgresSyntax(Sql.of("{}", schema));
  }

  @Override
  public JdbcCatalog catalog() {
    return new PostgresCatalog(database, schema);
  }

  @Override
  public Inference inference() {
    return new PostgresInference(files(), syntax());
  }

  @Override
  public Script script() {
    return script(schema.last());
  }

  /** A replica can have no scratch table. */
  @Override
  public Sql shared(Sql query) {
    return Sql.of("(\n  {}\n)", query);
  }

  /** Not a temporary table, which needs a privilege of its own. Nobody else sees it uncommitted. */
  @Override
  public Name scratch(Sql query) {
    Name name = newScratch();
    Sql create =
        Sql.of("SELECT {}.nn_scratch({}, {}) AS storage", schema, name.quoted(), query.toString());
    adopt(Name.parse(database.row(create).text("storage")));
    return name;
  }

  @Override
  public Name scratch(Upload upload) {
    Name table = newScratch();
    DuckDb.relay(upload, (duckdb, rows) -> Copy.table(duckdb, rows, database, table));
    adopt(table);
    return table;
  }

  private Name newScratch() {
    return schema.child("nn_scratch_" + UUID.randomUUID().toString().replace("-", ""));
  }

  /** The planner needs its size, and one small sample is enough for that. */
  private void adopt(Name scratch) {
    database.execute("SET LOCAL default_statistics_target = 1; ANALYZE {}", scratch);
    database.beforeCommit(() -> database.execute("DROP TABLE {} CASCADE", scratch));
  }

  /** Outside a transaction the driver reads all rows first, but VACUUM or CALL cannot be in one. */
  @Override
  public void query(Sql statement, BiConsumer<List<String>, Iterator<Row>> reader) {
    if (ONE_QUERY.matcher(statement.toString()).matches()) {
      database.streamInTransaction(statement, reader);
    } else {
      database.stream(statement, reader);
    }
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
  public Trainer stage(Plan plan, Sql examples) {
    database.execute("SELECT {}.nn_stage({}, {})", schema, plan.id(), examples.toString());
    return new PostgresTrainer(this, plan);
  }

  @Override
  public Sql describeStep(Plan plan) {
    return LayerRoutines.describe(Routines.steps(), plan.network(), plan.recipe());
  }
}
