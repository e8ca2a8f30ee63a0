package sqlgrad.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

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
        "DECLARE @lock NVARCHAR(255) = dbo.nn_lock('killed'); EXEC sp_getapplock @lock, 'Exclusive', 'Session', 60000; EXEC sp_releaseapplock @lock, 'Session'");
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
  void sendsTheGoldenStatements() throws IOException {
    customers(40);
    Training text = languageModel("m", "a b", "b c", "c").validation(0.3);
    Set<String> sent = new LinkedHashSet<>();
    Logger log = Logger.getLogger("sqlgrad.sql");
    log.setLevel(Level.FINE);
    log.setFilter(
        record -> {
          sent.add(
              record
                  .getMessage()
                  .replaceFirst("^\\d+ ms: ", "")
                  .replaceAll("nn_scratch_\\w+", "nn_scratch")
                  .replaceAll("\\b\\d[\\d.]*(e-?\\d+)?\\b", "1"));
          return false;
        });
    try {
      Model model = churn().run();
      model.evaluate("customers");
      model.createView("customers", "risk");
      model.explain("customers", 1);
      churn().target("worth").splitBy("joined").replace(true).run().evaluate("customers");
      text.run().audit("m", null);
      db().models();
    } finally {
      log.setLevel(null);
      log.setFilter(null);
    }
    sent.removeIf(statement -> !statement.contains("SELECT"));
    Golden.verify("sqlserver-statements.sql", String.join("\nGO\n", sent));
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
