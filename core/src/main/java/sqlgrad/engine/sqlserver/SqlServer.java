package sqlgrad.engine.sqlserver;

import java.security.cert.CertificateException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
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

/** SQL Server 2016 SP1 or later, and Azure SQL. */
public final class SqlServer implements JdbcEngine {
  /** A function cannot throw, so {@code nn_fail} has a cast quote its message, in any language. */
  private static final Pattern FAILED = Pattern.compile("(?s).*?([\"'])sqlgrad: (.*)\\1[^\"']*");

  /** The server's numbers for a row, and for a table's fixed-width columns, past 8,060 bytes. */
  private static final Set<Integer> ROW_TOO_LARGE = Set.of(511, 1701);

  static final Capabilities CAPABILITIES =
      new Capabilities("SQL Server", false, true, false, false, Integer.MAX_VALUE);

  private final JdbcDatabase database;
  private final Name schema;
  private final Templates files;
  private final SqlServerCatalog catalog;

  public SqlServer(Connection connection, @Nullable String schemaName) {
    Row session =
        new JdbcDatabase(connection, Spelling.STANDARD, SqlServer::explain, Sql.EMPTY, Sql.EMPTY)
            .row(new Templates(SqlServerProvider.DBO).own("session.sql").sql());
    schema = Name.of(schemaName == null ? session.text("name") : schemaName);
    String isolation = "SET TRANSACTION ISOLATION LEVEL ";
    database =
        new JdbcDatabase(
            connection,
            new SqlServerSpelling(schema, SqlServerSpelling.ON_THE_WIRE),
            SqlServer::explain,
            Sql.of(isolation + "READ COMMITTED"),
            Sql.of(isolation + (session.count("snapshots") == 1 ? "SNAPSHOT" : "READ COMMITTED")));

    files = new Templates(schema);
    catalog = new SqlServerCatalog(database, schema, files, session.get("babelfish") == null);
  }

  public static SqlServer open(String url, @Nullable String schema) {
    try {
      return new SqlServer(DriverManager.getConnection(url), schema);
    } catch (SQLException e) {
      throw new SqlgradException("cannot connect to SQL Server: " + explain(e), e);
    }
  }

  private static String explain(SQLException error) {
    if (Stream.<Throwable>iterate(error, Objects::nonNull, Throwable::getCause)
        .anyMatch(CertificateException.class::isInstance)) {
      return "the server's certificate is not trusted for this host. Name a store that holds it with"
          + " ;trustStore=FILE;trustStorePassword=... in the URL, or skip the check on a test server"
          + " with ;trustServerCertificate=true.";
    } else if (ROW_TOO_LARGE.contains(error.getErrorCode())) {
      return "a row does not fit in the 8,060 bytes that SQL Server allows. Use fewer columns, or put the numbers into one vector.";
    }
    String message = FAILED.matcher(String.valueOf(error.getMessage())).replaceFirst("$2");
    return SqlgradException.oneLine(message.replaceFirst(" ClientConnectionId:\\S+$", ""));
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
  public Template files() {
    return files.all();
  }

  @Override
  public Capabilities capabilities() {
    return CAPABILITIES;
  }

  @Override
  public JdbcCatalog catalog() {
    return catalog;
  }

  @Override
  public Inference inference() {
    return new SqlServerInference(this, schema, files);
  }

  @Override
  public Script script() {
    return Routines.script(schema);
  }

  /** A transaction that creates a type can deadlock with itself if it also uses it. */
  @Override
  public List<String> install(Script script) {
    try {
      database.execute(script.prologue());
      database.transaction(() -> catalog.withoutBoundViews(() -> database.execute(script.sql())));
      return List.of();
    } catch (SqlgradException e) {
      if (!String.valueOf(e.getMessage()).contains("permission")) {
        throw e;
      }
      throw new SqlgradException(
          "the user needs CONTROL on the schema, and CREATE TABLE, VIEW, FUNCTION, PROCEDURE and TYPE in the database: "
              + e.getMessage(),
          e);
    }
  }

  @Override
  public Name scratch(Sql query) {
    Name table = newScratch();
    database.execute(syntax().createTable(table, query));
    return table;
  }

  @Override
  public Name scratch(Template query) {
    Name table = newScratch();
    database.execute(SqlServerSyntax.selectInto(Sql.of("{}", table), query));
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
    DuckDb.relay(upload, (duckdb, rows) -> BulkCopy.table(duckdb, rows, database, texts, table));
    return table;
  }

  Name newScratch() {
    Name table = Name.of("#nn_scratch_" + UUID.randomUUID().toString().replace("-", ""));
    database.beforeCommit(() -> database.execute("DROP TABLE {}", table));
    return table;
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
  public Trainer stage(Plan plan, Sql examples) {
    database.execute(files.own("staged.sql"));
    database.execute(
        files.own("stage.sql").with("examples", examples).with("batch", plan.recipe().batch()));
    return new SqlServerTrainer(this, plan);
  }

  @Override
  public Sql describeStep(Plan plan) {
    return Sql.statement(
        Routines.step(schema, plan.network()).spelt(SqlServerSpelling.forScripts(schema)));
  }
}
