package sqlgrad.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.attribute.PosixFilePermissions.fromString;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import sqlgrad.engine.duckdb.DuckDb;
import sqlgrad.nn.Optimizer;
import sqlgrad.sql.Name;

class DuckDbTest extends FreshDatabase
    implements EngineContract, TransformerContract, RowFunctionsContract, EmbeddingContract {
  @TempDir static Path installed;
  @TempDir Path folder;

  @Override
  String createEmpty() throws IOException {
    return Files.copy(installed.resolve("empty.duckdb"), folder.resolve("contract.duckdb"))
        .toString();
  }

  @ParameterizedTest
  @ValueSource(longs = {2, 3, 4})
  void moreRandomTablesScoreTheSameByEveryRoute(long seed, @TempDir Path files) throws IOException {
    aRandomTableScoresTheSameByEveryRoute(seed, files);
  }

  @BeforeAll
  static void installOnce() {
    Installation.install(installed.resolve("empty.duckdb").toString(), null);
  }

  @Test
  void aNewFileIsPrivateAndAnExistingOneKeepsItsMode() throws IOException {
    Path file = folder.resolve("new.duckdb");
    DuckDb.open(file.toString(), null).close();
    assertThat(Files.getPosixFilePermissions(file)).isEqualTo(fromString("rw-------"));

    Files.setPosixFilePermissions(file, fromString("rw-rw----"));
    DuckDb.open(file.toString(), null).close();
    assertThat(Files.getPosixFilePermissions(file)).isEqualTo(fromString("rw-rw----"));
  }

  @Test
  void theLogAndTheSpillFolderAreAsPrivateAsTheFileAndLeaveNoTrace(@TempDir Path place)
      throws IOException {
    String file = place.resolve("a.duckdb").toString();
    Path log = Path.of(file + ".wal");
    try (Sqlgrad first = Sqlgrad.open(file)) {
      for (String table : List.of("before", "after_a_checkpoint")) {
        first.query("CREATE TABLE " + table + " AS SELECT 'secret' AS word");
        assertThat(log).isNotEmptyFile();
        assertThat(Files.getPosixFilePermissions(log)).isEqualTo(fromString("rw-------"));
        first.query("CHECKPOINT");
      }
      Sqlgrad.open(file).close();
      assertThat(log).exists();
      assertThat(Files.getPosixFilePermissions(Path.of(file + ".tmp")))
          .isEqualTo(fromString("rwx------"));
    }
    Sqlgrad.open(file).close();
    assertThat(place.toFile().list()).containsExactly("a.duckdb");
  }

  @Test
  void aFileThatAnotherProcessHoldsIsSaidToBe() throws Throwable {
    whileClosed(
        () -> {
          try (Sqlgrad setUp = Sqlgrad.open(location())) {
            TableContract tables = () -> setUp;
            tables.customers(40);
            tables.query("CREATE TABLE keyless AS FROM customers");
          }
          Process holder = Trainee.start(location());
          try (BufferedReader lines = holder.inputReader(UTF_8)) {
            assertThat(lines.readLine()).isEqualTo("open");
            refusal(() -> Sqlgrad.open(location()))
                .hasMessageContaining("is open in another process");
          } finally {
            holder.destroyForcibly().waitFor();
          }
        });
  }

  @Test
  void anyClientCanPredictFromARenamedReadOnlyFile() throws IOException, SQLException {
    Path file = folder.resolve("first.duckdb");
    double expected;
    try (Sqlgrad db = Sqlgrad.open(file.toString())) {
      expected = tiny(db).predict(1, 0).where("label", "a").only().number("probability");
    }
    var readOnly = new Properties();
    readOnly.setProperty("duckdb.read_only", "true");
    try (var client =
            DriverManager.getConnection(
                "jdbc:duckdb:" + Files.move(file, folder.resolve("second.duckdb")), readOnly);
        var statement = client.createStatement();
        var result =
            statement.executeQuery(
                "SELECT probability FROM nn_predict('m', [1, 0]) WHERE label = 'a'")) {
      assertThat(result.next()).isTrue();
      assertThat(result.getDouble(1)).isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"sqlgrad", "My \"models\""})
  void livesInAnySchemaEvenOneNamedLikeTheFile(String schema) {
    try (Sqlgrad db = Sqlgrad.open(folder.resolve("sqlgrad.duckdb").toString(), schema)) {
      assertThat(tiny(db).predict(1, 0).list()).hasSize(2);
      assertThat(db.query("FROM " + Name.of(schema, "nn_model").quoted()).list()).hasSize(1);
    }
  }

  @Test
  void neverReplacesAUsersOwnView() throws SQLException {
    String url = "jdbc:duckdb:" + folder.resolve("own.duckdb");
    try (var client = DriverManager.getConnection(url);
        var statement = client.createStatement()) {
      statement.execute("CREATE VIEW nn_model AS SELECT 1");
    }
    refusal(() -> Sqlgrad.open(url))
        .hasMessageStartingWith("main.nn_model exists and is not sqlgrad's.");
  }

  @Test
  void theInstallScriptRunsAgainWithoutHarm() {
    tiny(db());
    db().query(Dialect.DUCKDB.installScript(null));
    assertThat(db().model("m").predict(1, 0).list()).hasSize(2);
  }

  @Test
  void theBundledCorpusParsesBeforeAndAfterTokenising() {
    assertThat(db().loadCorpus("corpus")).isGreaterThanOrEqualTo(122);
    for (String text : new String[] {"text", "nn_detokenize(nn_sql_tokens(text, FALSE))"}) {
      assertThat(
              column(
                  "SELECT text FROM corpus WHERE json_serialize_sql("
                      + text
                      + ") ->> 'error_type' = 'parser'"))
          .isEmpty();
    }
    assertThat(column("SELECT json_serialize_sql('SELECT FROM WHERE') ->> 'error_type'"))
        .containsExactly("parser");
  }

  @Test
  void aDeepStepDoesNotOverflowTheStack() {
    assertThat(
            transformer("m")
                .layers(5)
                .validation(0.3)
                .run()
                .epochs()
                .only()
                .number("validation_loss"))
        .isBetween(1.0, 9.0);
  }

  @Test
  void writesAReadableStep() throws IOException {
    Golden.verify(
        "duckdb-step.sql",
        languageModel("m", "a b").optimizer(Optimizer.MOMENTUM).steps(0).run().trainingSql());
  }

  private static Model tiny(Sqlgrad db) {
    db.query("CREATE TABLE t AS FROM (VALUES ([1, 0], 'a'), ([0, 1], 'b')) AS t (v, y)");
    return db.train("m").from("t").target("y").epochs(2).run();
  }
}
