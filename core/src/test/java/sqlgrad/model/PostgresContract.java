package sqlgrad.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import sqlgrad.engine.JdbcEngine;
import sqlgrad.nn.Optimizer;
import sqlgrad.nn.RateSchedule;
import sqlgrad.sql.Row;
import sqlgrad.sql.Sql;

/** The contract, and what PostgreSQL adds to it. */
abstract class PostgresContract extends PostgresKernelContract
    implements EngineContract,
        TransformerContract,
        PostgresSafetyContract,
        FitContract,
        EmbeddingContract,
        TeachingContract,
        RowFunctionsContract,
        ReportContract {
  @Override
  public Server.Tenant tenant() {
    return tenant;
  }

  @ParameterizedTest
  @ValueSource(strings = {"points", "keyless"})
  void psqlAloneTrainsTheClassifierThatJavaDoes(String source) {
    points(60);
    query("CREATE TABLE keyless AS SELECT v, label FROM points");
    classifier("java")
        .from(source)
        .hidden(8, 4)
        .optimizer(Optimizer.MOMENTUM)
        .learningRate(0.05)
        .epochs(3)
        .validation(0.1)
        .test("points")
        .run();
    query("SELECT nn_create_model('psql', 3, ARRAY[8, 4, 3], lr => 0.05, batch => 16)");
    List<String> notices =
        ((JdbcEngine) db().engine())
            .database()
            .warningsOf(
                Sql.of(
                    "CALL nn_train('psql', {}, 'v', 'label', epochs => 3, validation => 0.1, test => 'points')",
                    source));
    assertThat(notices)
        .hasSize(4)
        .last()
        .asString()
        .matches("epoch 3/3  loss .*validation accuracy .*test accuracy .* s");
    assertThat(weights("psql")).isEqualTo(weights("java"));
    assertThat(db().model("psql").evaluate("points"))
        .isEqualTo(db().model("java").evaluate("points"));
  }

  @Test
  void psqlAloneTrainsTheLanguageModelThatJavaDoes() {
    db().query(DemoCorpus.script());
    db().train("java")
        .from("demo_queries")
        .text("text")
        .context(2)
        .embedding(4)
        .hidden(8)
        .optimizer(Optimizer.ADAM)
        .epochs(1)
        .steps(5)
        .validation(0)
        .run();
    query(
        "SELECT nn_create_language_model('psql', 'demo_queries', 'text', context => 2, embedding => 4, hidden => ARRAY[8])");
    query("CALL nn_train('psql', 'demo_queries', steps => 5)");
    assertThat(weights("psql")).isEqualTo(weights("java"));
    query("SELECT nn_drop_model('psql')");
    assertThat(column("SELECT model FROM nn_version")).containsExactly("java");
  }

  @Test
  void trainingAgainGoesOnWhereItStopped() {
    points(40);
    for (String model : List.of("once", "twice")) {
      query(
          "SELECT nn_create_model({}, 3, ARRAY[4, 3], optimizer => 'adam', schedule => 'constant', batch => 16)",
          model);
    }
    query("CALL nn_train('once', 'points', 'v', 'label', epochs => 3)");
    query("CALL nn_train('twice', 'points', 'v', 'label')");
    query("CALL nn_train('twice', 'points', epochs => 2)");
    assertThat(weights("twice")).isEqualTo(weights("once"));
    assertThat(
            column(
                "SELECT epoch FROM nn_run WHERE model = 'twice' AND table_rows > 0 AND buffer_hits > 0 ORDER BY 1"))
        .containsExactly(1, 2, 3);
  }

  @Test
  void wrongCallsFromPsqlChangeNothing() {
    points(20);
    query(
        "SELECT nn_create_model('m', 3, ARRAY[3]), nn_create_model('two', 3, ARRAY[2]), nn_create_model('wide', 4, ARRAY[3])");
    List<List<Row>> before = stored();
    """
    SELECT nn_create_model('m', 3, ARRAY[3])                   | model "m" already exists
    SELECT nn_create_model('n', 3, ARRAY[16001, 3])            | hidden calls for 16,001 inputs or units
    SELECT nn_create_model('n', 3, ARRAY[0, 3])                | must be 1 or more
    SELECT nn_create_model('n', 3, ARRAY[3], optimizer => 'x') | optimizer must be
    CALL nn_train('none', 'points', 'v', 'label')              | there is no model "none"
    CALL nn_train('m', 'points', 'w', 'label')                 | points has no column "w"
    CALL nn_train('m', 'points', 'label', 'label')             | is not an array of numbers
    CALL nn_train('two', 'points', 'v', 'label')               | model "two" has 2 classes
    CALL nn_train('wide', 'points', 'v', 'label')              | holds vectors of length 3, and the model takes 4
    CALL nn_train('m', 'points', 'v', 'label', lr => 1e30)     | the loss diverged
    """
        .lines()
        .map(line -> line.split(" +\\| ", 2))
        .forEach(call -> refusal(() -> query(call[0])).hasMessageContaining(call[1]));
    assertThat(stored()).isEqualTo(before);
    assertThat(column("SELECT model FROM nn_lease")).isEmpty();
  }

  @Test
  void aReaderPredictsWithFewGrantsNoSearchPathAndNoWrites() throws SQLException {
    points(20);
    query("ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO " + tenant.name() + "_reader");
    query("GRANT USAGE ON SCHEMA $ TO $_reader".replace("$", tenant.name()));
    query(
        "GRANT SELECT ON nn_name, nn_version, nn_version_layer, nn_version_label, nn_version_tensor, nn_follow TO "
            + tenant.name()
            + "_reader");
    languageModel("l", "a b").run();
    String noRows =
        "DO $$ BEGIN ASSERT NOT EXISTS (SELECT FROM " + tenant.name() + ".nn_stage_2); END $$";
    Listener snoop =
        new Listener() {
          @Override
          public void epochEnded(Row run, int epochs) {
            assertThat(number("SELECT count(*) FROM nn_stage_2")).isPositive();
            assertThatNoException().isThrownBy(() -> Server.execute(tenant.reader(), noRows));
          }
        };
    classifier("c").listener(snoop).run();
    Server.execute(
        tenant.reader(),
        """
        BEGIN READ ONLY; SET LOCAL search_path = '';
        SELECT * FROM $.nn_predict('c', '[1, 2, 3]'), $.nn_predict('c', '{1,2,3}'::real[]) AS p;
        SELECT * FROM $.nn_trace('c', ARRAY[1, 2, 3], 'x');
        SELECT $.nn_detokenize(array_agg(token)) FROM $.nn_tokenize('l', 'a');
        SELECT * FROM $.nn_next_token('l', 'a'), $.nn_generate('l');
        COMMIT
        """
            .replace("$", tenant.name()));
  }

  @Test
  void aTableGivesTheModelOfDuckDb() {
    try (Sqlgrad duckdb = Sqlgrad.open("jdbc:duckdb:")) {
      TableContract other = () -> duckdb;
      for (TableContract engine : List.of(this, other)) {
        engine.customers(120);
        engine.query(
            "CREATE VIEW keyless AS SELECT plan, spend, joined, active, taste, churned FROM customers");
        engine.churn().from("keyless").optimizer(Optimizer.MOMENTUM).run();
      }
      assertThat(weights("churn")).containsExactly(other.weights("churn"), within(1e-5));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"churned", "worth"})
  void aNightlyJobTrainsOnWithTheStoredEncoding(String target) {
    customers(100);
    Training training = churn().target(target).validation(0).schedule(RateSchedule.CONSTANT);
    training.epochs(2).run();
    double[] expected = weights("churn");
    training.epochs(1).replace(true).run().createView("customers", "risk");
    query("CALL nn_train('churn', 'customers')");
    assertThat(weights("churn")).containsExactly(expected, within(1e-5));
    assertThat(number("SELECT count(prediction) FROM risk")).isEqualTo(100);
  }

  @Test
  void aViewKeepsItsGrantsWhenItsColumnsChange() {
    customers(60);
    churn().run().createView("customers", "risk");
    query("GRANT SELECT ON risk TO PUBLIC");
    churn().target("plan").replace(true).run();
    assertThat(
            column(
                "SELECT has_table_privilege('public', 'risk', 'SELECT') FROM risk WHERE probability_gold > 0 LIMIT 1"))
        .containsExactly(true);
  }

  @Test
  void aViewKeepsItsOptionsAndGainsNoGrant() {
    customers(40);
    churn().epochs(1).run().createView("customers", "risk");
    query("ALTER VIEW risk SET (security_barrier); GRANT SELECT (prediction) ON risk TO PUBLIC");
    query("ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO PUBLIC");
    churn().epochs(1).target("plan").replace(true).run();
    assertThat(
            query(
                    "SELECT 'security_barrier=true' = ANY (reloptions), has_column_privilege('public', oid, 'prediction', 'SELECT'), has_column_privilege('public', oid, 'spend', 'SELECT') FROM pg_class WHERE relname = 'risk'")
                .get(0)
                .values())
        .containsExactly(true, true, false);
  }

  @Test
  void anEditedViewIsNeverRewrittenUnasked() {
    points(20);
    Model model = classifier("m").run();
    model.createView("points", "risk");
    String definition =
        column("SELECT pg_get_viewdef('risk')").get(0).toString().replaceFirst(";$", "");
    db().query(
            "CREATE OR REPLACE VIEW risk AS SELECT * FROM ("
                + definition
                + ") AS scored WHERE id = 1");
    query("CREATE VIEW fewer AS SELECT * FROM points WHERE label <> 'z'");
    classifier("m").hidden(2).replace(true).run();
    refusal(() -> classifier("m").from("fewer").replace(true).run())
        .hasMessageContaining("it was edited");
    refusal(() -> model.createView("points", "risk")).hasMessageContaining("already exists");
    assertThat(number("SELECT count(*) FROM risk")).isEqualTo(1);
    model.createView("points", "risk", true);
    assertThat(db().train("m").resume(true).run().card().text("shape")).isEqualTo("3-8-2");
  }

  @Test
  void uninstallStopsAtAUsersOwnView() {
    query("CREATE VIEW mine AS SELECT * FROM nn_weight");
    refusal(() -> Installation.uninstall(location(), null, true))
        .hasMessageContaining("view mine depends on view nn_weight");
    assertThat(column("SELECT nn_random(1, 'a')")).hasSize(1);
  }

  @Test
  void aDroppedConnectionIsResumedByJavaOrByPsql() {
    points(64);
    classifier("whole").epochs(1).run();
    db().train("whole").resume(true).epochs(4).run();
    for (String model : List.of("java", "psql")) {
      classifier(model).epochs(1).run();
      try (Sqlgrad doomed = Sqlgrad.open(location())) {
        Object backend = doomed.query("SELECT pg_backend_pid() AS pid").only().get("pid");
        Listener cutter =
            new Listener() {
              @Override
              public void epochEnded(Row run, int epochs) {
                query("SELECT pg_terminate_backend({}, 5000)", backend);
              }
            };
        refusal(() -> doomed.train(model).resume(true).epochs(4).listener(cutter).run())
            .hasMessage(
                "the connection to PostgreSQL was lost. Model \""
                    + model
                    + "\" keeps its checkpoint from step 8; go on with --resume.");
      }
      assertThat(statuses()).contains(model + " ready", model + " interrupted");
    }
    db().train("java").resume(true).run();
    assertThat(column("SELECT relname FROM pg_class WHERE relname ~ '^nn_stage'"))
        .as("staging of both dead runs")
        .isEmpty();
    query("CALL nn_train('psql', 'points', epochs => 3)");
    assertThat(weights("java")).isEqualTo(weights("whole")).isEqualTo(weights("psql"));
  }

  @Test
  void moneyAndDecimalsReadTheSameFromJson() {
    customers(40);
    query(
        "CREATE VIEW priced AS SELECT id, (100 * spend)::numeric::money AS paid, (id % 2 * 1.5)::numeric(4, 2) AS y FROM customers");
    churn().from("priced").target("y").run().createView("priced", "risk");
    assertThat(
            number(
                "SELECT max(abs(r.probability - v.probability)) FROM risk AS v, nn_predict_row('churn', to_json(v)) AS r"))
        .isLessThan(1e-6);
    assertThat(db().model("churn").labels()).containsExactly("0", "1.5");
  }

  @Test
  void aStatementTimeoutDoesNotStopTraining() {
    points(20);
    query("CREATE VIEW slow AS SELECT * FROM points WHERE (SELECT TRUE FROM pg_sleep(1.1))");
    query("SET statement_timeout = '1s'");
    assertThat(classifier("m").from("slow").run().epochs().list()).hasSize(1);
    assertThat(column("SHOW statement_timeout")).containsExactly("1s");
  }

  @Test
  void leavesNoStagingAndNoDeadCheckpoints() {
    points(40);
    classifier("m").epochs(3).run();
    assertThat(column("SELECT relname FROM pg_class WHERE relname ~ '^nn_(stage|scratch|records)'"))
        .isEmpty();
    assertThat(number("SELECT pg_relation_size('nn_checkpoint')")).isZero();
  }

  @Test
  void aLeaseThatWasLeftBehindIsTakenOver() {
    points(20);
    try (Sqlgrad other = Sqlgrad.open(tenant.owner())) {
      other
          .engine()
          .lease("m")
          .hold(
              () ->
                  refusal(() -> classifier("m").run())
                      .hasMessage("model \"m\" is being trained by someone else"));
    }
    assertThat(classifier("m").run().name())
        .as("the lease that was left behind is taken over")
        .isEqualTo("m");
  }

  @Test
  void findsATableWhoseQuotesTheShellAte() {
    points(20);
    query("ALTER TABLE points RENAME TO \"Points\"");
    assertThat(
            classifier("m")
                .from(tenant.name().toUpperCase(Locale.ROOT) + ".\"Points\"")
                .run()
                .evaluate("Points")
                .list())
        .isNotEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"postgres", "iso_8601", "sql_standard", "postgres_verbose"})
  void anIntervalReadsTheSameInEveryStyle(String style) {
    query("SET intervalstyle = " + style);
    assertThat(
            column(
                "SELECT nn_read_duration(span::text) = extract(epoch FROM span) FROM unnest({}::interval[]) AS span",
                "{2 days 03:00,-2 days -03:00,1 year 2 mons,1 mon -1 day 00:00:01.5,00:05}"))
        .containsOnly(true);
  }

  @Test
  void aKeptTableTakesItsOwnTextBack(@TempDir Path folder) throws IOException {
    query(
        "CREATE TYPE \"Mood\" AS ENUM ('ok'); CREATE TABLE z (id int PRIMARY KEY, zip text, paid boolean, mood \"Mood\"); CREATE INDEX ON z (zip)");
    db().load(
            "z",
            List.of(Files.writeString(folder.resolve("z.csv"), "id,zip,paid,mood\n1,1.10,t,ok\n")),
            null,
            true);
    assertThat(column("SELECT z::text FROM z")).containsExactly("(1,1.10,t,ok)");
  }
}
