package sqlgrad.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import sqlgrad.model.option.IfExists;
import sqlgrad.model.option.Task;
import sqlgrad.sql.Row;
import sqlgrad.sql.Rows;

/** Learning from raw columns, on every engine. */
interface TableContract extends Fixture {
  /**
   * A customer churns on the basic plan if they spend little; {@code worth} follows {@code spend}.
   */
  default void customers(int rows) {
    query(
        """
        CREATE TABLE customers (id INTEGER PRIMARY KEY, plan VARCHAR, spend FLOAT8, joined TIMESTAMP, active BOOLEAN,
          taste REAL[], country VARCHAR, note VARCHAR, churned VARCHAR, worth FLOAT8)
        """);
    query(
        """
        INSERT INTO customers
        SELECT id, plan, CASE WHEN id % 11 > 0 THEN spend END, TIMESTAMP '2020-01-01' + (id * 37 % 1000) * INTERVAL '25 hours',
               CASE WHEN id % 3 = 0 THEN TRUE ELSE FALSE END, ARRAY[id % 5, -2], 'NL', concat('customer ', id),
               CASE WHEN plan = 'basic' AND spend < 60 THEN 'Yes' ELSE 'No' END, 5000 + 30 * spend
        FROM (SELECT id, floor(10000 * nn_random(1, concat('s', id))) / 100 AS spend,
                     CASE WHEN nn_random(1, concat('p', id)) < 0.6 THEN 'basic' WHEN id % 2 = 0 THEN 'gold' ELSE 'O''Brien' END AS plan
              FROM generate_series(1, {}) AS ids (id)) AS drawn
        """,
        rows);
  }

  default Training churn() {
    return db().train("churn").from("customers").target("churned").hidden(8).epochs(1);
  }

  private Map<String, Double> metrics(Model model) {
    return model.evaluate("customers").stream()
        .collect(Collectors.toMap(row -> row.text("metric"), row -> row.number("value")));
  }

  @Test
  default void saysWhatItMadeOfEachColumnAndPointsOutALeak() {
    customers(200);
    query(
        "CREATE VIEW more AS SELECT *, concat(churned, '!') AS outcome, CASE WHEN id = 5 THEN 'n/a' ELSE CAST(id % 7 AS VARCHAR) END AS visits, concat('0', id % 4) AS zip, "
            + (hasArrays() ? "ARRAY[plan]" : "CAST(plan AS VARBINARY(20))")
            + " AS tags FROM customers");
    List<String> notices = heard(churn().from("more"));
    assertThat(
            db().model("churn").features().stream()
                .map(row -> row.text("column_name") + " " + row.text("kind")))
        .containsExactly(
            "id unused",
            "plan category",
            "spend number",
            "joined moment",
            "active number",
            "taste vector",
            "country unused",
            "note unused",
            "worth number",
            "outcome category",
            "visits number",
            "zip category",
            "tags unused");
    assertThat(notices)
        .filteredOn(notice -> notice.contains("leak"))
        .singleElement()
        .asString()
        .startsWith("Column \"outcome\"");
  }

  @Test
  default void aClassifierLearnsAndItsMetricsAgreeWithItsView() {
    customers(400);
    Model model = churn().epochs(12).run();
    risk(model);
    Map<String, Double> metrics = metrics(model);
    assertThat(metrics.get("auc")).isGreaterThan(0.95);
    Map.of(
            "accuracy",
                "SELECT avg(CASE WHEN prediction = churned THEN 1e0 ELSE 0e0 END) FROM risk",
            "precision",
                "SELECT avg(CASE WHEN churned = 'Yes' THEN 1e0 ELSE 0e0 END) FROM risk WHERE prediction = 'Yes'",
            "recall",
                "SELECT avg(CASE WHEN prediction = 'Yes' THEN 1e0 ELSE 0e0 END) FROM risk WHERE churned = 'Yes'",
            "baseline_accuracy",
                "SELECT avg(CASE WHEN churned = 'No' THEN 1e0 ELSE 0e0 END) FROM customers",
            "log_loss",
                "SELECT avg(-ln(CASE churned WHEN 'Yes' THEN \"probability_Yes\" ELSE \"probability_No\" END)) FROM risk",
            "confusion: Yes -> No",
                "SELECT count(*) FROM risk WHERE churned = 'Yes' AND prediction = 'No'",
            "auc",
                """
                WITH r AS MATERIALIZED (SELECT churned, "probability_Yes" AS p FROM risk)
                SELECT avg(CASE WHEN a.p > b.p THEN 1e0 ELSE 0e0 END) FROM r AS a, r AS b WHERE a.churned = 'Yes' AND b.churned = 'No'
                """)
        .forEach(
            (metric, query) ->
                assertThat(metrics.get(metric)).as(metric).isCloseTo(number(query), within(1e-4)));
  }

  @Test
  default void aRegressorAnswersInTheTargetsUnits() {
    customers(300);
    query("DELETE FROM customers WHERE spend IS NULL");
    Model model = churn().target("worth").epochs(15).run();
    risk(model);
    Map<String, Double> metrics = metrics(model);
    assertThat(metrics.get("r2")).isGreaterThan(0.9);
    assertThat(metrics.get("rmse"))
        .isCloseTo(
            number("SELECT sqrt(avg(power(prediction - worth, 2))) FROM risk"), within(0.01));
    assertThat(metrics.get("mae"))
        .isCloseTo(number("SELECT avg(abs(prediction - worth)) FROM risk"), within(0.01));
    assertThat(metrics.get("baseline_rmse"))
        .isCloseTo(number("SELECT stddev_pop(worth) FROM customers"), within(10.0));
  }

  @Test
  default void everyRowGetsOnePredictionWhateverItHolds() {
    customers(60);
    Model model = churn().exclude(List.of("worth")).run();
    query(
        """
        CREATE TABLE odd AS
        SELECT 'x' AS prediction, plan AS "PLAN", CAST(spend AS FLOAT8) AS spend, joined, active, taste, 1 AS input
        FROM (VALUES (NULL, NULL, NULL, NULL, NULL), (NULL, NULL, NULL, NULL, NULL), ('new', 'NaN', 'soon', 'maybe', ARRAY[1]),
                     ('gold', '1e308', '9999-01-01', 'true', ARRAY[1, NULL]), ('', '-Infinity', '', '', ARRAY[1000000000, 0]))
          AS odd (plan, spend, joined, active, taste)
        """);
    query("DROP TABLE customers");
    model.predictInto("odd", "scored", IfExists.FAIL);
    assertThat(query("SELECT * FROM scored"))
        .hasSize(5)
        .allSatisfy(
            row -> {
              assertThat(row.columns())
                  .containsExactly(
                      "source_prediction",
                      "PLAN",
                      "spend",
                      "joined",
                      "active",
                      "taste",
                      "input",
                      "prediction",
                      "probability",
                      "probability_No",
                      "probability_Yes");
              assertThat(row.number("probability_No") + row.number("probability_Yes"))
                  .isCloseTo(1, within(1e-6));
            });
    refusal(() -> model.predictInto("odd", "scored", IfExists.FAIL))
        .hasMessageContaining("already exists");
    model.predictInto("odd", "scored", IfExists.APPEND);
    assertThat(number("SELECT count(*) FROM scored")).isEqualTo(10);
    model.predictInto("odd", "scored", IfExists.REPLACE);
    assertThat(number("SELECT count(probability) FROM scored")).isEqualTo(5);
    refusal(() -> model.predictInto("odd", "odd", IfExists.REPLACE))
        .hasMessageContaining("is the source itself");
    query("ALTER TABLE odd DROP COLUMN spend");
    refusal(() -> model.createView("odd", "risk"))
        .hasMessageStartingWith("odd has no column \"spend\".");
  }

  @Test
  @Tag(ROUTINES)
  default void aRowAsJsonScoresAsItDoesInTheView() {
    customers(60);
    for (String target : List.of("churned", "worth")) {
      churn().target(target).replace(true).run().createView("customers", "risk");
      for (Row row :
          query(
              "SELECT c.id, r.* FROM customers AS c CROSS JOIN LATERAL nn_predict_row('churn', to_json(c)) AS r WHERE c.id IN (7, 11)")) {
        Row expected = query("SELECT * FROM risk WHERE id = {}", row.integer("id")).get(0);
        if (target.equals("worth")) {
          assertThat(Double.parseDouble(row.text("prediction")))
              .isCloseTo(expected.number("prediction"), within(0.01));
        } else {
          assertThat(row.text("prediction")).isEqualTo(expected.text("prediction"));
          assertThat(row.number("probability"))
              .isCloseTo(expected.number("probability"), within(1e-6));
        }
      }
    }
    refusal(() -> query("SELECT * FROM nn_predict_row('churn', {})", "{\"plan\": \"gold\"}"))
        .hasMessage("the row has no column \"spend\"");
  }

  @Test
  @Tag(ROUTINES)
  default void aViewFollowsItsSourceAndItsModel() {
    customers(60);
    churn().run().createView("customers", "risk");
    query("INSERT INTO customers (id) VALUES (999)");
    churn().target("active").features(List.of("spend")).hidden(3, 3).replace(true).run();
    assertThat(column("SELECT prediction FROM risk WHERE id = 999"))
        .singleElement()
        .isInstanceOf(Boolean.class);

    query("CREATE TABLE wider AS SELECT *, spend + 1 AS extra FROM customers");
    Row before = db().model("churn").card();
    refusal(() -> churn().from("wider").replace(true).run())
        .hasMessageContaining("cannot switch, so the model stays as it was");
    assertThat(db().model("churn").card()).isEqualTo(before);
    query("CREATE VIEW above AS SELECT spend FROM risk");
    refusal(() -> db().model("churn").createView("above", "risk"));
    assertThat(number("SELECT count(*) FROM risk")).isEqualTo(61);
    query("CREATE VIEW mine AS SELECT 1 AS one");
    refusal(() -> db().model("churn").createView("customers", "mine"))
        .hasMessageContaining("already exists");
  }

  @Test
  default void contributionsAddUpToTheChangeInThePrediction() {
    customers(200);
    Model model = churn().target("worth").exclude(List.of("churned")).epochs(10).run();
    risk(model);
    query("DELETE FROM customers WHERE id > 10");
    Rows explained = model.explain("customers", 0);
    double[] starts =
        explained.where("rank", 1L).stream()
            .mapToDouble(
                top ->
                    top.number("prediction")
                        - explained.where("id", top.integer("id")).stream()
                            .mapToDouble(row -> row.number("contribution"))
                            .sum())
            .toArray();
    assertThat(starts).hasSize(10);
    assertThat(starts[0]).isBetween(6000.0, 7000.0);
    for (double start : starts) {
      assertThat(start).isCloseTo(starts[0], within(30.0));
    }
    assertThat(model.importance("customers").list().get(0).text("column")).isEqualTo("spend");
  }

  @Test
  default void anInspectionAgreesWithTheTable() {
    customers(60);
    Model model = churn().features(List.of("plan", "spend", "taste")).epochs(2).validation(0).run();
    risk(model);
    Row expected = query("SELECT * FROM risk WHERE id = 7").get(0);
    Map<String, String> row =
        Map.of("plan", expected.text("plan"), "spend", expected.text("spend"), "taste", "[2, -2]");
    Inspection inside = model.inspect();
    assertThat(inside.predict(row).only().number("probability"))
        .isCloseTo(expected.number("probability"), within(1e-6));
    assertThat(inside.explain(row).list()).hasSize(3);
    assertThat(inside.history().stream().map(epoch -> epoch.count("step"))).containsExactly(2L, 4L);
    assertThat(inside.fields().where("column", "plan").only().number("commonest")).isEqualTo(2);
    assertThat(inside.fields().where("column", "spend").only().number("median"))
        .isBetween(35.0, 65.0);
    assertThat(inside.classes(row).list().get(0).number("probability"))
        .isCloseTo(expected.number("probability"), within(1e-6));
    assertThat(inside.confusion().texts("split")).containsOnly("training");
    assertThat(
            inside.confusion().stream()
                .filter(pair -> pair.get("actual").equals(pair.get("predicted")))
                .mapToLong(pair -> pair.count("examples"))
                .sum())
        .isEqualTo((long) number("SELECT count(*) FROM risk WHERE prediction = churned"));
  }

  @Test
  default void encodingIsFittedOnTheEarlierRowsAlone() {
    customers(100);
    query("UPDATE customers SET plan = 'late', spend = 1e6 WHERE id > 80");
    Model model = churn().splitBy("id").validation(0.2).run();
    assertThat(model.features().where("column_name", "plan").only().texts("categories"))
        .containsExactly("O'Brien", "basic", "gold");
    assertThat(number("SELECT max(stop) FROM nn_version_input WHERE feature = 3")).isLessThan(1000);
  }

  @Test
  default void keepsTheBestValidationEpoch() {
    customers(100);
    query(
        "UPDATE customers SET churned = CASE WHEN nn_random(2, concat('c', id)) < 0.5 THEN 'Yes' ELSE 'No' END");
    Model model = churn().splitBy("id").validation(0.3).hidden(32).epochs(15).run();
    query("DELETE FROM customers WHERE id <= 70");
    assertThat(model.card().integer("kept_epoch")).isLessThan(15);
    assertThat(metrics(model).get("log_loss"))
        .isCloseTo(number("SELECT min(validation_loss) FROM nn_run"), within(1e-6));
  }

  @Test
  default void refusesWhatCannotBeLearnt() {
    customers(1100);
    refusal(() -> churn().target("note").run())
        .hasMessage(
            "column \"note\" of customers calls for 1,100 classes, and the limit is 1,000.");
    refusal(() -> churn().target("country").run()).hasMessageContaining("has only one value");
    refusal(() -> churn().positive("Maybe").run())
        .hasMessageStartingWith("--positive Maybe is not a value");
    refusal(() -> churn().features(List.of("country")).run())
        .hasMessage("a column that was asked for yields nothing. \"country\": constant.");
    query("DELETE FROM customers WHERE id > 5");
    refusal(() -> churn().task(Task.CLASSIFY).run())
        .hasMessage(
            "customers has 5 rows with a label, and learning from a table takes at least 20.");
  }

  @Test
  default void aSourceMayBeAQuery() {
    customers(60);
    query("CREATE TABLE chosen AS SELECT worth, spend, churned FROM customers WHERE id > 10");
    String source = "select worth, spend, churned FROM customers WHERE id > 10 -- the newer ones";
    Model model = db().train("m").from(source).target("churned").hidden(4).epochs(1).run();
    db().train("table").from("chosen").target("churned").hidden(4).epochs(1).run();

    assertThat(weights("m")).containsExactly(weights("table"), within(1e-6));
    assertThat(model.evaluate(source + "\n;").where("metric", "rows").only().count("value"))
        .isEqualTo(50);
    assertThat(model.explain(source, 1).list()).hasSize(50);
    assertThat(db().train("m").resume(true).epochs(2).run().epochs().list()).hasSize(2);
    model.predictInto(source, "scored", IfExists.FAIL);
    assertThat(number("SELECT count(probability) FROM scored")).isEqualTo(50);
    refusal(() -> model.predictInto(source, "customers", IfExists.REPLACE))
        .hasMessageContaining("would destroy rows that the query reads");
  }
}
