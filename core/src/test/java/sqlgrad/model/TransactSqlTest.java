package sqlgrad.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import sqlgrad.engine.sqlserver.SqlServer;
import sqlgrad.nn.Activation;
import sqlgrad.nn.Optimizer;
import sqlgrad.nn.RateSchedule;
import sqlgrad.sql.Database;
import sqlgrad.sql.Row;
import sqlgrad.sql.Rows;
import sqlgrad.sql.Sql;

/** The printed script, used with nothing but T-SQL. DuckDB says what is right. */
@EnabledIfEnvironmentVariable(
    named = TdsServer.VARIABLE,
    matches = ".+",
    disabledReason = TdsServer.VARIABLE + " names no server")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TransactSqlTest implements Fixture {
  private final TdsServer place = new TdsServer();
  private final Sqlgrad duckdb = Sqlgrad.open("jdbc:duckdb:");
  private Database server;

  @Override
  public Sqlgrad db() {
    return duckdb;
  }

  @BeforeAll
  void install() {
    server = connect();
    run(Dialect.SQLSERVER.installScript(null));
    run(DemoCorpus.script());
    duckdb.loadCorpus("demo_queries");
    points(40);
    run("CREATE TABLE points (id INT PRIMARY KEY, v NVARCHAR(MAX), label NVARCHAR(9))");
    query("SELECT id, v::DOUBLE[]::VARCHAR AS v, label FROM points")
        .forEach(
            row ->
                server.execute(
                    Sql.of("INSERT INTO points VALUES ({})", Sql.join(", ", row.values()))));
  }

  @AfterAll
  void drop() {
    server.close();
    place.close();
    duckdb.close();
  }

  @ParameterizedTest
  @CsvSource({"SGD, RELU, CONSTANT", "MOMENTUM, TANH, LINEAR", "ADAM, SIGMOID, WARM"})
  void aClassifierTrainsAndAnswersAsOnDuckDb(
      Optimizer optimizer, Activation activation, RateSchedule schedule) {
    String model = optimizer.name();
    Model expected =
        classifier(model)
            .hidden(5, 4)
            .optimizer(optimizer)
            .activation(activation)
            .schedule(schedule)
            .learningRate(0.05)
            .weightDecay(0.01)
            .epochs(2)
            .validation(0.1)
            .run();
    server.execute(
        Sql.of(
            "EXEC nn_create_model {}, 3, '[5, 4, 3]', @lr = 0.05, @optimizer = {}, @activation = {}, @schedule = {}, @batch = 16, @weight_decay = 0.01",
            model,
            optimizer,
            activation,
            schedule));
    run("EXEC nn_train '" + model + "', 'points', 'v', 'label', @epochs = 2, @validation = 0.1");
    same("SELECT value FROM nn_weight WHERE model = '" + model + "' ORDER BY tensor, i, j");
    same(
        "SELECT loss, validation_loss, validation_accuracy, lr FROM nn_run WHERE model = '"
            + model
            + "' ORDER BY epoch");
    same("SELECT label, probability FROM nn_predict('" + model + "', '[1, -2, 3]') ORDER BY label");
    same(
        "SELECT layer, tensor, value, gradient FROM nn_trace('"
            + model
            + "', '[1, -2, 3]', 'x') ORDER BY layer, tensor, i, j");
    assertThat(
            server.row(Sql.of("SELECT shape FROM nn_model WHERE model = {}", model)).text("shape"))
        .isEqualTo(expected.card().text("shape"));
  }

  @Test
  void theBundledCorpusTrainsAsOnDuckDbAndAnswersAlike() {
    duckdb
        .train("demo_sql")
        .from("demo_queries")
        .text("text")
        .context(3)
        .embedding(16)
        .hidden(32)
        .optimizer(Optimizer.MOMENTUM)
        .batch(64)
        .epochs(1)
        .steps(8)
        .validation(0)
        .run();
    run(
        "EXEC nn_create_language_model 'demo_sql', 'demo_queries', 'text', 3, 16, '[32]', @optimizer = 'momentum'");
    run("EXEC nn_train 'demo_sql', 'demo_queries', @steps = 8");
    same("SELECT token, freq FROM nn_vocab WHERE model = 'demo_sql' ORDER BY token_id");
    same("SELECT loss FROM nn_run WHERE model = 'demo_sql'");
    same("SELECT value FROM nn_weight WHERE model = 'demo_sql' ORDER BY tensor, i, j");
    same(
        "SELECT token, logit, p FROM nn_next_token('demo_sql', 'SELECT new FROM') ORDER BY token_id");
    same(
        "SELECT token, p, surprisal, expected FROM nn_score('demo_sql', 'SELECT new FROM orders') ORDER BY pos");
    same("SELECT token, cosine FROM nn_neighbors('demo_sql', 'ORDERS', 3) ORDER BY cosine");
    same(
        "SELECT token, cosine FROM nn_analogy('demo_sql', 'orders', 'o', 'products', 3) ORDER BY cosine");
    assertThat(
            server
                .rows(Sql.of("EXEC nn_generate 'demo_sql', 'SELECT count(*)', 6, 0.8, 20, 2, 5"))
                .stream()
                .map(Row::values))
        .containsExactlyElementsOf(
            duckdb
                .model("demo_sql")
                .generate("SELECT count(*)", new Sampling(6, 0.8, 20, 2, 5))
                .stream()
                .map(Row::values)
                .toList());
  }

  @Test
  void labelsThatDifferInCaseAccentOrTrailingSpaceStayDistinct() {
    run(
        "CREATE TABLE alike (v VARCHAR(9), y NVARCHAR(9)); INSERT INTO alike VALUES ('[1]', N'e'), ('[2]', N'E'), ('[3]', N'é'), ('[4]', N'e ')");
    run("EXEC nn_create_model 'alike', 1, '[4]'; EXEC nn_train 'alike', 'alike', 'v', 'y'");
    assertThat(
            server.rows(Sql.of("SELECT label FROM nn_predict('alike', '[1]')")).stream()
                .map(row -> row.text("label")))
        .containsExactlyInAnyOrder("e", "E", "é", "e ");
  }

  @Test
  void servesAModelFromAnotherEngineAfterInstallingAgain() {
    var script = new StringBuilder();
    languageModel("moved", "a 'b' \"$(c)\\\nGO\n\" é", "a e")
        .run()
        .inserts(Dialect.SQLSERVER, line -> script.append(line).append('\n'));
    run(script.toString());
    run(Dialect.SQLSERVER.installScript(null));
    same("SELECT token, p FROM nn_next_token('moved', 'a') ORDER BY token_id");
    run("EXEC nn_drop_model 'moved'");
    refusal(() -> server.rows(Sql.of("SELECT * FROM nn_next_token('moved', 'a')")))
        .hasMessageContaining("there is no model \"moved\"");
  }

  @Test
  void theLibraryReadsAClassifierOfThisScript() {
    run("EXEC nn_create_model 'own', 3, '[3]'; EXEC nn_train 'own', 'points', 'v', 'label'");
    try (Sqlgrad db = Sqlgrad.open(place.url())) {
      Rows expected = db.model("own").evaluate("points");
      assertThat(expected.where("metric", "rows").only().count("value")).isEqualTo(40);
      assertThat(db.model("own").features().only().count("inputs")).isEqualTo(3);
    }
  }

  @Test
  void functionsScaleAModelsOnlyVectorAndRefuseOtherTables() {
    query("CREATE VIEW noted AS SELECT *, 'same' AS note, v[1] AS x FROM points");
    Model lone = classifier("lone").from("noted").exclude(List.of("x")).run();
    Model several = classifier("several").from("noted").run();
    var script = new StringBuilder();
    List.of(lone, several)
        .forEach(
            model -> model.inserts(Dialect.SQLSERVER, line -> script.append(line).append('\n')));
    run(script.toString());
    String row = "nn_predict_row('lone', '{\"v\": [1, -2, 3]}')";
    double expected = number("SELECT probability FROM " + row);
    for (String best :
        List.of(
            "SELECT max(probability) AS p FROM nn_predict('lone', '[1, -2, 3]')",
            "SELECT max(value) AS p FROM nn_trace('lone', '[1, -2, 3]', 'x') WHERE tensor = 'prediction'")) {
      assertThat(server.row(Sql.statement(best)).number("p"))
          .as(best)
          .isCloseTo(expected, within(1e-5));
    }
    assertThat(server.rows(Sql.of("SELECT * FROM nn_predict('lone', NULL)")).list()).isEmpty();
    refusal(() -> run("SELECT * FROM nn_predict('several', '[1, -2, 3]')"))
        .hasMessage("model \"several\" does not read one vector; use nn_predict_row");
  }

  @Test
  void theConnectionsSettingsChangeNoResult() {
    String train =
        "EXEC nn_create_model '%1$s', 3, '[3]'; EXEC nn_train '%1$s', 'points', 'v', 'label', @validation = 0.1";
    String predict = "SELECT label, probability FROM nn_predict('%s', '[1, -2, 3]') ORDER BY label";
    run(train.formatted("usual"));
    Rows expected = server.rows(Sql.statement(predict.formatted("usual")));
    Sql settings =
        Sql.of(
            """
            SET CONCAT_NULL_YIELDS_NULL OFF; SET ANSI_NULLS OFF; SET ANSI_WARNINGS OFF; SET NUMERIC_ROUNDABORT ON;
            SET DATEFORMAT dmy; SET DATEFIRST 3; SET ROWCOUNT 5
            """);
    try (Database odd = connect()) {
      odd.execute(settings);
      odd.execute(Sql.statement(train.formatted("odd")));
      odd.execute(settings); // Babelfish keeps those of the procedure.
      refusal(() -> odd.rows(Sql.statement(predict.formatted("odd"))))
          .hasMessageContaining("If SET ROWCOUNT is on");
      odd.execute(Sql.of("SET ROWCOUNT 0"));
      assertThat(odd.rows(Sql.statement(predict.formatted("odd")))).isEqualTo(expected);
    }
  }

  @Test
  void wrongCallsAreRefusedByNameAndChangeNothing() {
    run(
        "EXEC nn_create_model 'm', 3, '[3]'; EXEC nn_create_model 'two', 3, '[2]'; EXEC nn_create_model 'wide', 4, '[3]'");
    run("SELECT v, 1 AS label INTO alone FROM points");
    Sql versions = Sql.of("SELECT version, steps FROM nn_version ORDER BY version");
    Rows before = server.rows(versions);
    """
    EXEC nn_create_model 'm', 3, '[3]'                     | model "m" already exists
    EXEC nn_create_model 'n', 3, '[16001, 3]'              | hidden calls for 16,001 inputs or units
    EXEC nn_create_model 'n', 3, '[3]', @optimizer = 'x'   | optimizer must be
    EXEC nn_create_language_model 'n', 'points', 'label', @arch = 'transformer' | the transformer does not run on SQL Server
    EXEC nn_train 'none', 'points', 'v', 'label'           | there is no model "none"
    EXEC nn_train 'm', 'points; DROP TABLE points', 'v', 'label' | there is no table or view
    EXEC nn_train 'm', 'points', 'w', 'label'              | points has no column "w"
    EXEC nn_train 'two', 'points', 'v', 'label'            | model "two" has 2 classes
    EXEC nn_train 'two', 'alone', 'v', 'label'             | column "label" of alone has only one value in the training rows
    EXEC nn_train 'm', 'points', 'v', 'label', @steps = -1 | steps must be 0 or more
    EXEC nn_train 'm', 'points', 'v', 'label', @lr = 1e31  | lr must be a number above 0
    EXEC nn_create_language_model 'n', 'points', 'label', @min_count = 0 | min_count must be 1 or more
    EXEC nn_train 'wide', 'points', 'v', 'label'           | holds vectors of length 3, and the model takes 4
    EXEC nn_train 'm', 'points', 'v', 'label', @epochs = 3, @lr = 1e12 | the loss diverged
    SELECT * FROM nn_predict('m', '[1, null, 3]')          | holds a NULL, NaN or infinite value
    SELECT * FROM nn_next_token('m', 'a')                  | model "m" is not a language model
    """
        .lines()
        .map(line -> line.split(" +\\| ", 2))
        .forEach(call -> refusal(() -> run(call[0])).as(call[0]).hasMessageContaining(call[1]));
    try (Database other = connect()) {
      other.execute(Sql.of("EXEC nn_lease 'm', 1"));
      refusal(() -> run("EXEC nn_train 'm', 'points', 'v', 'label'"))
          .hasMessageContaining("is being trained by someone else");
    }
    assertThat(server.rows(versions)).isEqualTo(before);
  }

  private Database connect() {
    return SqlServer.open(place.url(), null).database();
  }

  private void run(String script) {
    server.execute(Sql.statement(script));
  }

  private void same(String query) {
    List<Object> expected =
        duckdb.query(query).stream().flatMap(row -> row.values().stream()).toList();
    assertThat(
            server.rows(Sql.statement(query)).stream()
                .flatMap(row -> row.values().stream())
                .toList())
        .as(query)
        .isNotEmpty()
        .usingElementComparator(
            (a, b) ->
                ((a instanceof Number x && b instanceof Number y)
                        ? Math.abs(x.doubleValue() - y.doubleValue()) < 1e-5
                        : Objects.equals(a, b))
                    ? 0
                    : 1)
        .containsExactlyElementsOf(expected);
  }
}
