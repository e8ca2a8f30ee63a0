package sqlgrad.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import sqlgrad.engine.Column;
import sqlgrad.engine.Engine;
import sqlgrad.model.option.IfExists;
import sqlgrad.sql.Name;
import sqlgrad.sql.Sql;

@EnabledIfEnvironmentVariable(
    named = TdsServer.VARIABLE,
    matches = ".+",
    disabledReason = TdsServer.VARIABLE + " names no server")
class SqlServerTest implements EngineContract {
  private static TdsServer server;

  /**
   * Babelfish compiles each routine again for a new connection, and slows down as one grows old.
   */
  private static Sqlgrad db;

  private static long openedAt;

  @BeforeAll
  static void createDatabase() {
    server = new TdsServer();
    Installation.install(server.url(), null);
    connect();
  }

  private static void connect() {
    db = Sqlgrad.open(server.url());
    openedAt = System.nanoTime();
  }

  @AfterAll
  static void dropDatabase() {
    db.close();
    server.close();
  }

  @BeforeEach
  void empty() {
    TdsServer.empty(db.engine());
    if (Duration.ofNanos(System.nanoTime() - openedAt).toSeconds() > 40) {
      db.close();
      connect();
    }
  }

  @Override
  public Sqlgrad db() {
    return db;
  }

  @Override
  public String location() {
    return server.url();
  }

  @Override
  public void whileClosed(Executable work) throws Throwable {
    work.execute();
  }

  /** Babelfish takes longer over a new connection's first statements than a trainer waits. */
  @Override
  public void awaitTheDead() {
    query(
        "DECLARE @lock NVARCHAR(255) = dbo.nn_lock('killed'); EXEC sys.sp_getapplock @lock, 'Exclusive', 'Session', 60000; EXEC sys.sp_releaseapplock @lock, 'Session'");
  }

  @Test
  void theTransformerIsRefusedByName(@TempDir Path folder) {
    String objection = "the transformer does not run on SQL Server";
    refusal(() -> languageModel("m", "a b").architecture(Architecture.TRANSFORMER).run())
        .hasMessageContaining(objection);
    try (Sqlgrad duckdb = Sqlgrad.open("jdbc:duckdb:")) {
      Fixture other = () -> duckdb;
      Model model =
          other.languageModel("m", "a b").architecture(Architecture.TRANSFORMER).steps(0).run();
      model.export(folder.resolve("m"));
      refusal(() -> model.inserts(Dialect.SQLSERVER, line -> {})).hasMessageContaining(objection);
    }
    refusal(() -> db().importModel(folder.resolve("m"), null, false))
        .hasMessageContaining(objection);
    assertThat(stored()).allMatch(List::isEmpty);
    refusal(() -> languageModel("w", "a").steps(0).run().attention("a"))
        .hasMessageContaining(objection);
  }

  @Test
  void categoriesThatDifferInCaseAccentOrTrailingSpaceStayDistinct() {
    query("CREATE TABLE t (id INT PRIMARY KEY, kind VARCHAR, y VARCHAR)");
    query(
        "INSERT INTO t SELECT n, t, t FROM generate_series(0, 39) AS ids (n) JOIN (VALUES (0, {}), (1, {}), (2, {}), (3, {})) AS texts (k, t) ON k = n % 4",
        "e", "E", "é", "e ");
    Model model =
        db().train("m")
            .from("t")
            .target("y")
            .hidden(8)
            .validation(0)
            .learningRate(0.1)
            .epochs(8)
            .run();
    assertThat(model.labels()).containsExactly("E", "e", "e ", "é");
    assertThat(model.features().where("column_name", "kind").only().texts("categories"))
        .isEqualTo(model.labels());
    assertThat(model.evaluate("t").where("metric", "accuracy").only().number("value")).isEqualTo(1);
  }

  /** CI has no server, so it parses and lints this record of what the library sends. */
  @Test
  void sendsTheGoldenStatements(@TempDir Path folder) throws IOException {
    customers(24);
    awkwardTypes(4);
    Path file = Files.writeString(folder.resolve("rows.csv"), "name,amount\na,1.5\n");
    Training text = languageModel("m", "a b", "b c", "c").validation(0.3);
    String sent =
        RecordedStatements.sentBy(
            () -> {
              Model model = churn().hidden(2).steps(1).run();
              model.evaluate("customers");
              model.createView("customers", "risk");
              model.explain("customers", 1);
              StoredVersion stored = model.inspect().published();
              List.<Runnable>of(
                      stored::scores,
                      stored::thresholds,
                      stored::calibration,
                      stored::confusion,
                      stored::losses,
                      db()::tables)
                  .forEach(Runnable::run);
              churn()
                  .hidden(2)
                  .steps(1)
                  .target("worth")
                  .splitBy("joined")
                  .replace(true)
                  .run()
                  .evaluate("customers");
              awkwardModel().steps(0).run().predictInto("awkward", "scores", IfExists.FAIL);
              text.run().auditByToken("m", null, 0);
              db().models();
            });
    Golden.verify(
        RecordedStatements.FILE,
        RecordedStatements.heading() + "\n" + sent + "\nGO\n" + sentByLoading("loaded", file));
  }

  /**
   * The statements about scratch tables. Most of the others go to the DuckDB that reads the file.
   */
  private String sentByLoading(String table, Path file) {
    String sent = RecordedStatements.sentBy(() -> db().load(table, List.of(file), null, false));
    return Stream.of(sent.split("\nGO\n"))
        .filter(statement -> statement.contains("#nn_scratch"))
        .collect(joining("\nGO\n"));
  }

  /** Each part of the key is the same in all rows once it is cast to text in the default way. */
  private void awkwardTypes(int rows) {
    execute(
        "IF SERVERPROPERTY('Babelfish') IS NOT NULL EXEC sp_babelfish_configure 'escape_hatch_rowversion', 'ignore'");
    execute(
        """
        CREATE TABLE awkward (a_datetime DATETIME, a_float FLOAT, a_money MONEY, a_binary BINARY(2), a_rowversion ROWVERSION,
          counter INT IDENTITY, v NVARCHAR(20), y INT, doubled AS y * 2, PRIMARY KEY (a_datetime, a_float, a_money, a_binary));
        INSERT INTO awkward (a_datetime, a_float, a_money, a_binary, v, y)
        SELECT DATEADD(second, n, CAST('20200102' AS DATETIME)), 1 + n / 1e8, n / 10000.0, 0x0001, CONCAT('[', n, ']'), n %% 2 FROM nn_range(1, %d);
        """
            .formatted(rows));
  }

  private Training awkwardModel() {
    return db().train("awkward")
        .from("awkward")
        .target("y")
        .features(List.of("v"))
        .hidden(2)
        .epochs(1);
  }

  private void execute(String script) {
    db().engine().database().execute(Sql.statement(script));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          DATETIME      | '2020-01-02T03:04:05.007' | 2020-01-02 03:04:05.007
          DATETIME2(4)  | '2020-01-02T03:04:05.0071' | 2020-01-02 03:04:05.0071
          DATE          | '2020-01-02'              | 2020-01-02
          FLOAT         | 1234567.25                | 1234567.25
          MONEY         | 1.2345                    | 1.2345
          BIGINT        | 9007199254740993          | 9007199254740993
          VARBINARY(4)  | 0x00FF41                  | 00ff41
          """,
      quoteCharacter = '"')
  void aValueAsTextLosesNothing(String type, String literal, String text) {
    execute("CREATE TABLE t (a %s); INSERT INTO t VALUES (%s)".formatted(type, literal));
    Engine engine = db().engine();
    Column column = engine.catalog().columns(Name.of("t")).get(0);
    assertThat(column("SELECT {} FROM t", engine.syntax().text(column))).containsExactly(text);
    assertThat(
            column(
                "SELECT {} FROM t",
                Sql.statement(
                    (String) column("SELECT dbo.nn_text_expression(OBJECT_ID('t'), 'a')").get(0))))
        .containsExactly(text);
  }

  @Test
  void keysThatDifferOnlySlightlyAreHeldOutOneByOne() {
    awkwardTypes(20);
    assertThat(awkwardModel().validation(0.25).steps(0).run().card().count("examples"))
        .isEqualTo(15);
    execute(
        "EXEC nn_create_model 'own', 1, '[2]'; EXEC nn_train 'own', 'awkward', 'v', 'y', @steps = 0, @validation = 0.25");
    assertThat(db().model("own").card().count("examples")).isEqualTo(15);
  }

  @Test
  void rowversionIdentityAndComputedColumnsAreCopiedAsPlainValues() {
    awkwardTypes(4);
    Model model = awkwardModel().steps(0).run();
    for (IfExists mode : List.of(IfExists.FAIL, IfExists.REPLACE, IfExists.APPEND)) {
      model.predictInto("awkward", "scores", mode);
    }
    assertThat(
            number(
                "SELECT count(*) FROM scores AS s JOIN awkward AS a ON a.counter = s.counter AND a.doubled = s.doubled AND CAST(a.a_rowversion AS BINARY(8)) = s.a_rowversion"))
        .isEqualTo(8);
  }

  @Test
  void loadsMoreNumbersThanARowOfTextWouldHold(@TempDir Path folder) throws IOException {
    List<Integer> places = IntStream.rangeClosed(1, 400).boxed().toList();
    Path file =
        Files.write(
            folder.resolve("wide.csv"),
            List.of(
                places.stream().map(n -> "x" + n).collect(joining(",")) + ",name",
                places.stream().map(n -> n + ".123456789012").collect(joining(",")) + ",a\\b"));
    assertThat(TransactSqlLint.faults(sentByLoading("wide", file))).isEmpty();
    assertThat(query("SELECT x1, x400, name FROM wide").get(0).values())
        .containsExactly(1.123456789012, 400.123456789012, "a\\b");
  }

  @Test
  void anErrorAmongRowsThatNobodyReadsIsStillAnError() {
    String failing = "SELECT 1 / (3 - n) AS x FROM nn_range(1, 5)";
    refusal(() -> execute(failing)).hasMessageContaining("by zero");
    refusal(() -> db().query("SELECT 1 AS x; " + failing)).hasMessageContaining("by zero");
  }

  /** Babelfish writes none of these references, so this is what SQL Server's FOR XML gives. */
  @Test
  void joiningDecodesCharacterReferences() {
    assertThat(
            column(
                "SELECT dbo.nn_joined({})",
                "<c>a</c><c>&#x20;</c><c>&#x0D;&#x0001F600;</c><c> &#x20;</c>"))
        .containsExactly("a \r😀  ");
  }

  @Test
  void aUserWithoutRightsIsToldWhichAreNeeded() throws InterruptedException {
    String user = "sqlgrad_" + UUID.randomUUID().toString().substring(0, 8);
    execute("CREATE LOGIN %s WITH PASSWORD = 'Sqlgrad-test-1'".formatted(user));
    try {
      execute("CREATE USER %s FOR LOGIN %s".formatted(user, user));
      refusal(
              () ->
                  Installation.install(
                      server.url() + ";user=" + user + ";password=Sqlgrad-test-1", "other"))
          .hasMessageContaining("the user needs CONTROL on the schema");
    } finally {
      // The server ends a session a moment after its client has closed it.
      String sessions = "SELECT count(*) FROM sys.dm_exec_sessions WHERE login_name = {}";
      for (int tries = 0; tries < 100 && number(sessions, user) > 0; tries++) {
        Thread.sleep(50);
      }
      execute("DROP USER IF EXISTS %s; DROP LOGIN %s".formatted(user, user));
    }
  }

  /** A test server has the self-signed certificate that SQL Server makes for itself. */
  @Test
  void anUntrustedCertificateIsRefusedWithTheWayOut() {
    assumeTrue(server.url().contains("trustServerCertificate=true"));
    refusal(() -> Sqlgrad.open(server.url() + ";encrypt=true;trustServerCertificate=false"))
        .hasMessageContainingAll("certificate is not trusted", "trustStore=");
  }

  /** SQL Server hashes these bytes, where Babelfish needs no help. */
  @Test
  void encodesUtf8() {
    String text = "aé名😀 ";
    assertThat(column("SELECT byte FROM nn_utf8({}) ORDER BY place", text))
        .map(code -> ((Number) code).byteValue())
        .containsExactlyElementsOf(
            IntStream.range(0, text.getBytes(UTF_8).length)
                .mapToObj(i -> text.getBytes(UTF_8)[i])
                .toList());
  }
}
