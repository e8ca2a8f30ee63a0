package sqlgrad.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import sqlgrad.check.Check;
import sqlgrad.check.CheckData;
import sqlgrad.model.option.IfExists;
import sqlgrad.nn.Activation;
import sqlgrad.nn.Optimizer;
import sqlgrad.nn.RateSchedule;
import sqlgrad.sql.Name;
import sqlgrad.sql.Row;
import sqlgrad.sql.Sql;

/** What training does on every engine. */
interface TrainingContract extends Fixture {

  @ParameterizedTest
  @EnumSource(names = {"TANH", "SIGMOID", "NONE"})
  default void otherActivationsMatchTheReference(Activation activation) {
    List<Comparison> lines = new ArrayList<>();
    new Check(
            db().engine(),
            (network, subject, difference, tolerance) ->
                lines.add(new Comparison(network, subject, difference, tolerance)))
        .compare(CheckData::digits, "--hidden 5,3 --activation " + activation);
    assertThat(lines)
        .hasSize(db().engine().capabilities().complete() ? 8 : 6)
        .allMatch(Comparison::passed);
  }

  @Test
  default void learnsWithDefaults() {
    points(600);
    Model model = db().train("m").from("points").target("label").epochs(8).test("points").run();
    double accuracy = model.evaluate("points").where("metric", "accuracy").only().number("value");
    assertThat(accuracy).isGreaterThan(0.93);
    assertThat(model.card().count("examples")).isEqualTo(540);
    Row last = model.epochs().list().get(7);
    assertThat(last.number("test_accuracy")).isEqualTo(accuracy);
    assertThat(last.number("validation_accuracy")).isGreaterThan(0.85);
  }

  @Test
  @Tag(ROUTINES)
  default void theShortLastBatchIsAMeanOfItsOwnRows() {
    points(17);
    Training training =
        classifier("m")
            .optimizer(Optimizer.SGD)
            .learningRate(0.5)
            .schedule(RateSchedule.CONSTANT)
            .shuffle(false);
    training.steps(1).run();
    double[] expected =
        query(
                """
                SELECT value - 0.5 * gradient AS value
                FROM points CROSS JOIN LATERAL nn_trace('m', v, points.label) AS t
                WHERE id = 17 AND (tensor LIKE '%.weight' OR tensor LIKE '%.bias') ORDER BY tensor, i, j
                """)
            .stream()
            .mapToDouble(row -> row.number("value"))
            .toArray();
    Model model = training.steps(2).replace(true).run();
    assertThat(weights("m")).containsExactly(expected, within(1e-6));
    assertThat(model.epochs().only().count("examples")).isEqualTo(17);
  }

  @Test
  default void theSeedFixesEverythingWhateverTheOrderOfRows() {
    points(50);
    query(
        "CREATE TABLE up AS SELECT v, label FROM (SELECT * FROM points UNION ALL SELECT * FROM points) AS twice ORDER BY id");
    query("CREATE TABLE down AS SELECT * FROM up ORDER BY v DESC");
    classifier("up").from("up").validation(0.2).epochs(2).run();
    classifier("down").from("down").validation(0.2).epochs(2).run();
    classifier("other").from("down").validation(0.2).epochs(2).seed(2).run();
    assertThat(weights("up")).isEqualTo(weights("down")).isNotEqualTo(weights("other"));
    assertThat(db().model("up").card().count("examples")).isEqualTo(80);
  }

  @Test
  default void drawsFromSha256() {
    // The first 13 hexadecimal digits of SHA-256("7:key").
    assertThat(number("SELECT nn_random(7, 'key')")).isEqualTo((0x726c1fb971f14L + 0.5) / 0x1p52);
  }

  @Test
  default void startsFromHeWeightsAndZeroBiases() {
    points(20);
    classifier("m").hidden(200, 100).optimizer(Optimizer.SGD).steps(0).run();
    Row spread =
        query(
                "SELECT avg(value) AS mean, stddev_pop(value) AS deviation FROM nn_weight WHERE tensor = 'layer2.weight'")
            .get(0);
    assertThat(spread.number("mean")).isCloseTo(0, within(0.003));
    assertThat(spread.number("deviation")).isCloseTo(Math.sqrt(2.0 / 200), within(0.002));
    assertThat(number("SELECT max(abs(bias)) FROM nn_neuron")).isZero();
    assertThat(db().model("m").card().text("shape")).isEqualTo("3-200-100-3");
    assertThat(weights("m")).hasSize(db().model("m").card().integer("parameters"));
  }

  @Test
  default void theRateFallsLinearlyOverAllEpochs() {
    points(32);
    assertThat(
            classifier("m")
                .schedule(RateSchedule.LINEAR)
                .learningRate(0.4)
                .epochs(2)
                .run()
                .epochs()
                .stream()
                .mapToDouble(row -> row.number("lr"))
                .toArray())
        .containsExactly(new double[] {0.3, 0.1}, within(1e-7));
  }

  @Test
  default void theRateWarmsUpByDefault() {
    points(16);
    assertThat(
            classifier("m").learningRate(0.8).epochs(10).run().epochs().stream()
                .mapToDouble(row -> row.number("lr"))
                .toArray())
        .containsExactly(
            new double[] {0.4, 0.8, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1}, within(1e-6));
  }

  @Test
  default void stepsRunOnIntoLaterEpochs() {
    points(40);
    Model model =
        db().train("m").from("points").target("label").batch(16).validation(0).steps(7).run();
    assertThat(model.epochs().stream().map(row -> row.count("steps"))).containsExactly(3L, 3L, 1L);
  }

  @Test
  @Tag(ROUTINES)
  default void scalesByTheLargestAbsoluteValueOfTheColumn() {
    query(
        "CREATE TABLE points AS SELECT ARRAY[0, 2] AS v, 10 AS label UNION ALL SELECT ARRAY[-8, 1], 9");
    classifier("m").run();
    assertThat(
            column(
                "SELECT CAST(value AS REAL) FROM nn_trace('m', ARRAY[0, 2], '9') WHERE tensor = 'input' ORDER BY j"))
        .containsExactly(0f, 0.25f);
    assertThat(column("SELECT label FROM nn_predict('m', ARRAY[0, 2])")).containsExactly("9", "10");
  }

  @Test
  default void predictingTakesWhatAVectorLacksForZeros() {
    points(20);
    Model model = classifier("m").run();
    query("CREATE TABLE odd (id INTEGER, v REAL[])");
    query(
        "INSERT INTO odd VALUES (1, ARRAY[1, 0, 2]), (2, ARRAY[1, NULL, 2]), (3, ARRAY[0, 0, 0]), (4, ARRAY[1, 2]), (5, NULL)");
    model.predictInto("odd", "scored", IfExists.FAIL);

    double whole = model.predict(1, 0, 2).where("label", "x").only().number("probability");
    double blank = model.predict(0, 0, 0).where("label", "x").only().number("probability");
    assertThat(
            query("SELECT probability_x FROM scored ORDER BY id").stream()
                .mapToDouble(row -> row.number("probability_x"))
                .toArray())
        .containsExactly(new double[] {whole, whole, blank, blank, blank}, within(1e-6));
  }

  @Test
  default void rowsWithoutALabelAreSkippedAndUnseenLabelsCounted() {
    points(30);
    query("UPDATE points SET label = NULL WHERE id <= 4");
    Model model = classifier("m").run();
    query("UPDATE points SET label = 'new' WHERE id > 27");
    assertThat(model.evaluate("points").first(3).stream().map(Row::values))
        .containsExactly(
            List.of("rows", 23.0), List.of("skipped_rows", 4.0), List.of("unseen_labels", 3.0));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          DELETE FROM points                                    | points is empty.
          UPDATE points SET label = NULL                        | points has no row with a label.
          UPDATE points SET label = 'x'                         | column "label" of points has only one value
          UPDATE points SET v = ARRAY[1, 2] WHERE id = 3        | column "v" of points holds vectors of unequal length, from 2 to 3
          UPDATE points SET v = NULL WHERE id = 3               | column "v" of points is NULL in 1 of its rows
          UPDATE points SET v = ARRAY[1, NULL, 2] WHERE id < 3  | holds a NULL, NaN or infinite element in 2 of its rows
          UPDATE points SET v = ARRAY[1, 2, CAST('NaN' AS REAL)] | holds a NULL, NaN or infinite element in 20 of its rows
          ALTER TABLE points RENAME label TO labels             | points has no column "label". Did you mean "labels"?
          DROP TABLE points                                     | there is no table or view points.
          """)
  default void badDataIsNamedAndChangesNothing(String damage, String message) {
    points(20);
    classifier("m").run();
    List<List<Row>> before = stored();
    query(damage);
    refusal(() -> classifier("m").replace(true).run()).hasMessageContaining(message);
    assertThat(stored()).isEqualTo(before);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "NULL",
        "ARRAY[1, 2]",
        "ARRAY[1, NULL, 2]",
        "ARRAY[1, 2, CAST('NaN' AS REAL)]",
        "ARRAY[CAST('-Infinity' AS REAL), 1, 2]"
      })
  default void evaluatingABadVectorNamesItsColumn(String vector) {
    points(20);
    Model model = classifier("m").run();
    query("UPDATE points SET v = " + vector + " WHERE id = 3");
    refusal(() -> model.evaluate("points")).hasMessageStartingWith("column \"v\" of points ");
  }

  @ParameterizedTest
  @CsvSource({"SGD, 1e6, 9", "SGD, 1e30, 1", "MOMENTUM, 1e30, 9", "ADAM, 1e12, 9"})
  default void aDivergingLossChangesNothing(Optimizer optimizer, double rate, int steps) {
    points(200);
    classifier("m").run();
    List<List<Row>> before = stored();
    for (String name : List.of("m", "new")) {
      refusal(
              () ->
                  classifier(name)
                      .optimizer(optimizer)
                      .learningRate(rate)
                      .steps(steps)
                      .replace(true)
                      .run())
          .hasMessageStartingWith("the loss diverged at step");
    }
    assertThat(stored()).isEqualTo(before);
  }

  @Test
  default void aNameIsTakenOnlyWhenAsked() {
    points(20);
    classifier("m").run();
    List<List<Row>> before = stored();
    refusal(() -> classifier("m").run())
        .hasMessage("model \"m\" already exists. Choose another name, or use --replace.");
    assertThat(stored()).isEqualTo(before);
    assertThat(classifier("m").hidden(5).replace(true).run().card().text("shape"))
        .isEqualTo("3-5-3");
  }

  @Test
  default void modelsLiveSideBySideAndOddNamesStayData() {
    points(20);
    classifier("plain").run();
    List<List<Row>> before = stored();
    String odd = "O'Brien\"; DROP TABLE points; -- $$ \\ {} ${schema}\n😀";
    Sql name =
        Sql.of(
            "{}",
            Name.of(
                db().engine().capabilities().distributed()
                    ? "catalogs_take_plain_names"
                    : asName(odd)));
    query(
        "CREATE TABLE {} AS SELECT v AS {}, concat(label, {}) AS key FROM points", name, name, odd);
    Model model = classifier(odd).from(name.toString()).target("key").run();
    assertThat(model.predict(1, 2, 3).stream().map(row -> row.text("label"))).contains("x" + odd);
    assertThat(db().models().stream().map(row -> row.text("model")))
        .containsExactlyInAnyOrder(odd, "plain");
    model.drop();
    assertThat(stored()).isEqualTo(before);
  }

  @Test
  default void sizesPastALimitAreRefused() {
    points(20);
    refusal(() -> classifier("m").hidden(16_001).run())
        .hasMessage(
            "--hidden calls for 16,001 inputs or units in a layer, and the limit is 16,000.");
    refusal(() -> classifier("m").hidden(9000, 9000).run())
        .hasMessageContaining("parameters, and the limit is 20,000,000.");
    refusal(() -> classifier("m").batch(1_000_001).run())
        .hasMessageContaining("rows in a batch, and the limit is");
  }

  @Test
  @Tag(LANGUAGE)
  default void batchesAndTextsPastALimitAreRefused() {
    refusal(() -> classifier("m").from("unread").hidden(16_000).batch(16_000).run())
        .hasMessageContaining("values in one layer of a batch, and the limit is 50,000,000.");
    query("CREATE VIEW long AS SELECT repeat('a', 10000001) AS body");
    refusal(() -> db().train("m").from("long").text("body").run())
        .hasMessage("a text is longer than the limit of 10,000,000 characters");
  }
}
