package sqlgrad.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import sqlgrad.engine.JdbcEngine;
import sqlgrad.model.option.IfExists;
import sqlgrad.nn.Optimizer;
import sqlgrad.sql.Sql;

@EnabledIf(value = "wanted", disabledReason = "SQLGRAD_TEST_POSTGRES names no server")
class PgvectorTest extends PostgresContract {
  private static final String LOCATION = System.getenv("SQLGRAD_TEST_POSTGRES");

  static boolean wanted() {
    return LOCATION != null;
  }

  @Override
  Server.Tenant newTenant() throws SQLException {
    Server.Tenant fresh = new Server(LOCATION).newTenant();
    fresh.addPgvector();
    return fresh;
  }

  @Test
  void deferredStepsEndAlikeWhereverARunIsCut() {
    query(
        "CREATE TABLE points AS SELECT id, ARRAY(SELECT sin(id * j) FROM generate_series(1, 20) AS j) AS v, id % 3 AS label FROM generate_series(1, 42) AS id");
    UnaryOperator<Training> sgd =
        training -> training.batch(4).epochs(2).optimizer(Optimizer.SGD).learningRate(0.3);
    sgd.apply(classifier("whole")).run();
    // Any decay rules deferring out, and this one is too small to move a weight.
    sgd.apply(classifier("eager")).weightDecay(1e-12).run();
    interruptAfter(1, sgd.apply(classifier("halted")));
    db().train("halted").resume(true).run();
    sgd.apply(classifier("cut")).steps(5).run();
    db().train("cut").resume(true).epochs(2).run();

    assertThat(weights("whole"))
        .isEqualTo(weights("halted"))
        .isNotEqualTo(weights("eager"))
        .containsExactly(weights("eager"), within(1e-6))
        .containsExactly(weights("cut"), within(1e-6));
  }

  @Test
  void theInstallScriptAloneMakesOlderViewsReadAsTheirReader() {
    points(20);
    classifier("m").run().createView("points", "risk");
    query("ALTER VIEW risk RESET (security_invoker)");

    db().query(Dialect.POSTGRES.installScript(null));

    assertThat(column("SELECT reloptions::text FROM pg_class WHERE relname = 'risk'"))
        .containsExactly("{security_invoker=true}");
  }

  @Test
  void aVersionsOwnRoutinesAreOnlyACache() {
    customers(300);
    Model model = churn().exclude(List.of("note", "taste")).epochs(1).run();
    model.createView("customers", "risk");
    String routines =
        "SELECT count(*) FROM pg_proc WHERE proname ~ '^nn_(encoder|network)_\\d' AND pronamespace = current_schema()::regnamespace";
    Supplier<double[]> scores =
        () ->
            query("SELECT probability FROM risk ORDER BY id").stream()
                .mapToDouble(row -> row.number("probability"))
                .toArray();
    assertThat(number(routines)).isEqualTo(2);
    double[] compiled = scores.get();

    query("SELECT nn_drop_compiled(TRUE)");
    assertThat(number(routines)).isZero();
    assertThat(scores.get()).containsExactly(compiled, within(1e-5));

    churn().exclude(List.of("note", "taste")).epochs(1).seed(2).replace(true).run();
    assertThat(
            ((JdbcEngine) db().engine())
                .database()
                .warningsOf(Sql.of("SELECT nn_drop_model('churn')")))
        .singleElement()
        .asString()
        .endsWith(".risk will fail until a model has that name again.");
    query("DROP VIEW risk");
    assertThat(number(routines)).isZero();
  }

  @Test
  void aConnectionThatHoldsWeightsSeesThemChange() {
    points(200);
    classifier("m").hidden(8).epochs(1).run();
    languageModel("lm", "a b", "b a").steps(0).run();
    String chance = "SELECT max(probability) FROM nn_predict('m', '{0.3, 0.9, 0.1}')";
    String next = "SELECT max(p) - min(p) FROM nn_next_token('lm', 'a')";
    assertThat(
            column(
                "SELECT left(proname, 10) FROM pg_proc WHERE proname ~ '^nn_(network|weights)_\\d' AND pronamespace = current_schema()::regnamespace"))
        .containsExactlyInAnyOrder("nn_network", "nn_weights");
    assertThat(number(chance)).isGreaterThan(0.34);
    assertThat(number(next)).isPositive();

    query(
        "UPDATE nn_version_tensor SET elements = array_fill(0::real, ARRAY[cardinality(elements)])");
    assertThat(number(chance)).isCloseTo(1.0 / 3, within(1e-6));
    assertThat(number(next)).isZero();
  }

  @Test
  void twoSharesOfASmallTableGetAWorker() {
    query("CREATE TABLE stage WITH (parallel_workers = 1) AS SELECT 'train' AS split, 0 AS batch");
    query("ANALYZE stage");
    query("SET max_parallel_workers_per_gather = 1");
    Object shares = column("SELECT nn_each_share(2, 'stage')").get(0);
    assertThat(
            column(
                    "EXPLAIN SELECT nn_share(k, 2, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL) FROM ("
                        + shares
                        + ") AS shares (k)")
                .toString())
        .contains("Workers Planned: 1");
  }

  @Test
  void aConnectionThatHoldsAnEncodingSeesItChange() {
    customers(300);
    churn().exclude(List.of("note", "taste")).epochs(1).run().createView("customers", "risk");
    String total = "SELECT sum(probability) FROM risk";
    double before = number(total);
    query("UPDATE nn_version_input SET low = low + 1, high = high + 1");
    double after = number(total);
    query("SELECT nn_drop_compiled(TRUE)");
    assertThat(after).isNotCloseTo(before, within(0.01)).isCloseTo(number(total), within(1e-3));
  }

  @Test
  void aViewIsScannedInParallel() {
    assumeTrue(number("SELECT current_setting('server_version_num')::integer") >= 170_000);
    customers(40);
    churn().epochs(1).run();
    query(
        "CREATE TABLE many AS SELECT customers.* FROM customers, generate_series(1, 3000) AS copies");
    query("ANALYZE many");
    db().model("churn").createView("many", "risk");
    assertThat(column("EXPLAIN SELECT avg(probability) FROM risk").toString())
        .contains("Parallel Seq Scan on many");
  }

  @Test
  void aParallelScanCanFillATable() {
    points(40);
    customers(40);
    classifier("m").run();
    churn().epochs(1).run();
    query("CREATE TABLE many AS SELECT points.* FROM points, generate_series(1, 500) AS copies");
    query(
        "CREATE TABLE dated AS SELECT plan, spend, joined::text, active, taste, note, worth FROM customers, generate_series(1, 500) AS copies");
    query("ANALYZE many, dated");
    db().model("m").predictInto("many", "scored", IfExists.FAIL);
    db().model("churn").predictInto("dated", "risks", IfExists.FAIL);
    query("CREATE TABLE metrics AS SELECT * FROM nn_evaluate('m', 'many')");
    assertThat(
            column(
                "SELECT count(*) FROM scored UNION SELECT count(*) FROM risks UNION SELECT value::bigint FROM metrics WHERE metric = 'rows'"))
        .containsExactly(20_000L);
  }

  @Test
  void fitReadsTemporaryTablesWhichNoWorkerCan() throws SQLException {
    tenant.administer("GRANT TEMPORARY ON DATABASE " + tenant.name() + " TO PUBLIC");
    customers(60);
    call("CREATE TEMPORARY TABLE recent AS SELECT * FROM customers");
    call(
        "CALL nn_fit('m', 'recent', target => 'churned', test => 'recent', epochs => 1, workers => 2)");
    db().train("java").from("customers").target("churned").epochs(1).run();
    assertThat(db().model("m").card().text("shape"))
        .isEqualTo(db().model("java").card().text("shape"));
  }

  @Test
  void readsVectorColumns() {
    points(30);
    query("CREATE VIEW typed AS SELECT v::\"Extensions\".vector AS v, label FROM points");
    Model model = classifier("m").from("typed").run();
    query("CALL nn_train('m', 'typed')");
    assertThat(model.evaluate("typed")).isEqualTo(model.evaluate("points"));
    for (String input : List.of("v", "v::\"Extensions\".halfvec")) {
      assertThat(number("SELECT sum(probability) FROM typed, nn_predict('m', " + input + ")"))
          .isCloseTo(30, within(1e-4));
      assertThat(
              number(
                  "SELECT count(*) FROM typed, nn_trace('m', "
                      + input
                      + ", 'x') WHERE tensor = 'loss'"))
          .isEqualTo(30);
    }
  }

  @Test
  @EnabledIfEnvironmentVariable(named = "SQLGRAD_TEST_PGBOUNCER", matches = ".+")
  void worksThroughAPoolerThatForgetsTheSession() {
    points(40);
    classifier("direct").epochs(2).validation(0.2).run();
    try (Sqlgrad pooled = Sqlgrad.open(tenant.ownerAt(System.getenv("SQLGRAD_TEST_PGBOUNCER")))) {
      Fixture other = () -> pooled;
      Installation.install(tenant.ownerAt(System.getenv("SQLGRAD_TEST_PGBOUNCER")), null);
      pooled.loadCorpus("corpus");
      other.classifier("pooled").epochs(2).validation(0.2).run();
      assertThat(other.weights("pooled")).isEqualTo(weights("direct"));
      other.query("CALL nn_train('pooled', 'points')");
      assertThat(pooled.model("pooled").epochs().list()).hasSize(3);
    }
  }

  @Test
  void aRestoredDumpKeepsItsModelsAndMakesNewOnes(@TempDir Path folder) throws Exception {
    customers(40);
    churn().epochs(1).run().createView("customers", "risk");
    Training text = languageModel("m", "a b", "b a").epochs(2);
    interruptAfter(1, text);
    String dump = folder.resolve("dump").toString();
    run("pg_dump", "--format=custom", "--file", dump, "--dbname", tenant.administrator());
    String fresh = tenant.name() + "_restored";
    Server.execute(LOCATION, "CREATE DATABASE " + fresh + " TEMPLATE template0 ENCODING 'UTF8'");
    try {
      run(
          "pg_restore",
          "--exit-on-error",
          "--dbname",
          tenant.administrator() + "&dbname=" + fresh,
          dump);
      try (Sqlgrad restored = Sqlgrad.open(tenant.owner() + "&dbname=" + fresh)) {
        TableContract other = () -> restored;
        assertThat(other.query("SELECT * FROM risk ORDER BY id"))
            .isEqualTo(query("SELECT * FROM risk ORDER BY id"));
        assertThat(restored.train("m").resume(true).run().next("a"))
            .isEqualTo(text.resume(true).run().next("a"));
        other.churn().epochs(1).target("plan").replace(true).run();
        other.query("SELECT nn_create_model('new', 3, ARRAY[2])");
        assertThat(other.column("SELECT model FROM nn_model"))
            .containsExactlyInAnyOrder("churn", "m", "new");
      }
    } finally {
      Server.execute(LOCATION, "DROP DATABASE " + fresh + " WITH (FORCE)");
    }
  }

  private static void run(String... command) throws Exception {
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
  }

  @Test
  void switchesOverWhenPgvectorArrivesAndKeepsModelsAndViews() throws SQLException {
    String kernels =
        "SELECT typname FROM pg_type WHERE oid = (SELECT typbasetype FROM pg_type WHERE typname = 'nn_vector')";
    try (Server.Tenant late = new Server(LOCATION).newTenant();
        Sqlgrad db = Sqlgrad.open(late.owner())) {
      Fixture other = () -> db;
      other.points(20);
      other.classifier("m").run();
      db.model("m").createView("points", "risk");
      double before = other.number("SELECT sum(probability) FROM risk");
      assertThat(other.column(kernels)).containsExactly("_float4");
      late.addPgvector();
      db.query(Dialect.POSTGRES.installScript(null));
      assertThat(other.column(kernels)).containsExactly("vector");
      assertThat(other.number("SELECT sum(probability) FROM risk")).isCloseTo(before, within(1e-4));
      assertThat(other.classifier("m").replace(true).run().epochs().list()).hasSize(1);
    }
  }
}
