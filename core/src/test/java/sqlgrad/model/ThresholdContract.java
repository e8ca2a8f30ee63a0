package sqlgrad.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sqlgrad.model.option.IfExists;
import sqlgrad.model.option.Option;
import sqlgrad.sql.Row;
import sqlgrad.sql.Rows;

/** A threshold is stored with its model, and every route obeys it. */
interface ThresholdContract extends Fixture {
  /** About one row in seven has left, and none is likelier to than not. */
  default Training leavers(String model) {
    table(
        "leavers",
        "x FLOAT8, gone VARCHAR",
        400,
        id -> {
          var random = new Random(id * 7919L + 1);
          random.nextDouble();
          double x = random.nextInt(100) / 100.0;
          return List.of(x, random.nextDouble() < 0.45 * x * x ? "left" : "stayed");
        });
    return db().train(model)
        .from("leavers")
        .target("gone")
        .hidden(4)
        .batch(100)
        .epochs(4)
        .validation(0.25);
  }

  private List<Row> scored() {
    db().model("m").predictInto("leavers", "scored", IfExists.REPLACE);
    return query("SELECT * FROM scored ORDER BY id");
  }

  private static long count(List<Row> rows, String column) {
    return rows.stream().filter(row -> row.text(column).equals("left")).count();
  }

  @Test
  default void aThresholdIsObeyedByEveryRoute() {
    Model model = leavers("m").threshold(0.157).run();
    List<Row> rows = scored();
    assertThat(rows)
        .allMatch(
            row ->
                row.text("prediction").equals("left") == (row.number("probability_left") >= 0.157))
        .allMatch(
            row ->
                row.number("probability") == row.number("probability_" + row.text("prediction")));
    List<Row> flagged = rows.stream().filter(row -> row.text("prediction").equals("left")).toList();
    assertThat(flagged).hasSizeBetween(40, 360).allMatch(row -> row.number("probability") < 0.5);

    double hits = (double) count(flagged, "gone");
    double f1 = 2 * hits / (double) (flagged.size() + count(rows, "gone"));
    Rows metrics = model.evaluate("leavers");
    assertThat(metrics.where("metric", "f1").only().number("value")).isCloseTo(f1, within(1e-9));
    assertThat(metrics.where("metric", "confusion: left -> left").only().number("value"))
        .isEqualTo(hits);
    Row own = model.thresholds("leavers").where("threshold", 0.157).only();
    assertThat(own.count("flagged")).isEqualTo(flagged.size());
    assertThat(own.number("precision")).isCloseTo(hits / flagged.size(), within(1e-9));
    assertThat(own.number("f1")).isCloseTo(f1, within(1e-9));

    // The contributions are towards the class that is predicted.
    Row riskiest =
        flagged.stream().max(Comparator.comparing(row -> row.number("probability"))).orElseThrow();
    Row explained = model.inspect().explain(Map.of("x", riskiest.text("x"))).only();
    assertThat(explained.text("prediction")).isEqualTo("left");
    assertThat(explained.number("contribution")).isPositive();
    if (hasRoutines()) {
      model.createView("leavers", "risk");
      assertThat(number("SELECT count(*) FROM risk WHERE prediction = 'left'"))
          .isEqualTo(flagged.size());
      assertThat(
              column(
                  "SELECT prediction FROM nn_predict_row('m', {})",
                  "{\"x\": " + riskiest.text("x") + "}"))
          .containsExactly("left");
    }
  }

  @Test
  default void averagePrecisionAndMacroF1FollowTheirDefinitions() {
    Rows metrics = leavers("m").threshold(0.157).run().evaluate("leavers");
    List<Row> rows = scored();
    double averagePrecision =
        rows.stream()
            .filter(row -> row.text("gone").equals("left"))
            .map(
                row ->
                    rows.stream()
                        .filter(
                            other ->
                                other.number("probability_left") >= row.number("probability_left"))
                        .toList())
            .mapToDouble(above -> (double) count(above, "gone") / above.size())
            .average()
            .orElseThrow();
    double macroF1 =
        List.of("left", "stayed").stream()
            .mapToDouble(
                label -> {
                  var either =
                      rows.stream()
                          .filter(
                              row ->
                                  row.text("gone").equals(label)
                                      || row.text("prediction").equals(label))
                          .toList();
                  double both =
                      (double)
                          either.stream()
                              .filter(row -> row.text("gone").equals(row.text("prediction")))
                              .count();
                  return 2 * both / (either.size() + both);
                })
            .average()
            .orElseThrow();
    assertThat(metrics.where("metric", "average_precision").only().number("value"))
        .isCloseTo(averagePrecision, within(1e-3));
    assertThat(metrics.where("metric", "macro_f1").only().number("value"))
        .isCloseTo(macroF1, within(1e-9));
  }

  @Test
  default void aCompleteModelTakesAnotherThresholdWithoutItsSource(@TempDir Path folder) {
    Training training = leavers("m");
    training.run().export(folder.resolve("m.jsonl"));
    assertThat(count(scored(), "prediction")).isLessThan(20);
    assertThat(training.resume(true).threshold(0.3).run().card().number("threshold"))
        .isEqualTo(0.3);
    db().importModel(folder.resolve("m.jsonl"), "m", true);
    double[] before = weights("m");

    Model model = db().train("m").resume(true).thresholdByF1().run();

    assertThat(weights("m")).isEqualTo(before);
    assertThat(model.card().number("threshold")).isBetween(0.05, 0.4);
    assertThat(metric("m", "leavers", "recall")).isGreaterThan(0.3);
    assertThat(db().train("m").resume(true).threshold(0.9).run().card().number("threshold"))
        .isEqualTo(0.9);
    assertThat(heard(db().train("m").from("leavers").target("gone").steps(0).replace(true)))
        .contains("The model that this one replaces had --threshold 0.9, and this one has none.");
  }

  @Test
  default void aThresholdThatCannotApplyIsRefused() {
    Training training = leavers("m");
    refusal(() -> training.threshold(1).run())
        .hasMessage("--threshold must be from 0.00001 to 0.99999, or f1.");
    refusal(() -> training.set(Option.THRESHOLD, "high"))
        .hasMessageContaining("a probability, or f1");
    refusal(() -> training.thresholdByF1().validation(0).run())
        .hasMessageStartingWith("--threshold f1 needs validation rows");
    refusal(() -> training.threshold(0.1).target("x").run())
        .hasMessage("--threshold is for a target of two classes.");
  }
}
