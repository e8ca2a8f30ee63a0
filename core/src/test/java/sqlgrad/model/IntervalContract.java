package sqlgrad.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import sqlgrad.model.option.Task;
import sqlgrad.sql.Row;

/** Bounds that hold the share of the targets that was asked for. */
interface IntervalContract extends Fixture {
  /** The error grows with x. */
  private void sales(String name, int rows, int seed) {
    table(
        name,
        "x FLOAT8, y FLOAT8",
        rows,
        id -> {
          var random = new Random(id * 7919L + seed);
          random.nextDouble();
          double x = random.nextInt(1000) / 100.0;
          return List.of(x, Math.floor(x * 3 * Math.exp(0.5 * random.nextGaussian())));
        });
  }

  private Training forecast() {
    return db().train("m").from("fit").target("y").hidden(8).batch(100).epochs(6).interval(0.8);
  }

  @Test
  default void boundsWidenWhereTheErrorDoes() {
    assumeTrue(db().engine().capabilities().complete());
    sales("fit", 3000, 1);
    sales("held", 1500, 2);
    forecast().run().createView("held", "bounds");
    List<Row> thirds =
        query(
            "SELECT avg(CAST(y BETWEEN prediction_low AND prediction_high AS INTEGER)) AS coverage, avg(prediction_high - prediction_low) AS width"
                + " FROM bounds GROUP BY floor(0.3 * x) ORDER BY floor(0.3 * x)");
    assertThat(thirds)
        .allSatisfy(third -> assertThat(third.number("coverage")).isBetween(0.72, 0.88));
    assertThat(thirds.get(2).number("width")).isGreaterThan(3 * thirds.get(0).number("width"));
    assertThat(
            number(
                "SELECT count(*) FROM bounds WHERE NOT (prediction_low >= 0 AND prediction BETWEEN prediction_low AND prediction_high)"))
        .isZero();
    assertThat(metric("m", "held", "coverage"))
        .isCloseTo(
            number(
                "SELECT avg(CAST(y BETWEEN prediction_low AND prediction_high AS INTEGER)) FROM bounds"),
            within(1e-3));

    Row first = query("SELECT * FROM bounds WHERE id = 5").get(0);
    Row asked =
        query("SELECT * FROM nn_predict_interval('m', {})", "{\"x\": " + first.text("x") + "}")
            .get(0);
    assertThat(asked.columns())
        .allSatisfy(
            column ->
                assertThat(asked.number(column)).isCloseTo(first.number(column), within(1e-3)));
  }

  @Test
  default void aViewGainsAndLosesItsBoundsWithItsModel() {
    assumeTrue(db().engine().capabilities().complete());
    sales("fit", 100, 1);
    Model model = db().train("m").from("fit").target("y").epochs(1).run();
    model.createView("fit", "bounds");
    refusal(() -> query("SELECT * FROM nn_predict_interval('m', '{\"x\": 1}')"))
        .hasMessageContaining("was not trained with --interval");
    refusal(() -> db().train("m").resume(true).epochs(2).interval(0.5).run())
        .hasMessageStartingWith("--resume cannot give");
    refusal(() -> forecast().replace(true).interval(0.99).run())
        .hasMessageStartingWith("--interval 0.99 needs 200 validation rows, and there are 20.");

    forecast().replace(true).run();
    assertThat(db().query("SELECT * FROM bounds").columns())
        .containsExactly("id", "x", "y", "prediction", "prediction_low", "prediction_high");
    refusal(() -> db().train("m").resume(true).interval(0.5).run())
        .hasMessageContaining("takes another --interval only with");
    model.rollBack();
    assertThat(db().query("SELECT * FROM bounds").columns())
        .containsExactly("id", "x", "y", "prediction");
  }

  @Test
  default void anEngineWithoutIntervalsOrAnomaliesSaysSo() {
    assumeFalse(db().engine().capabilities().complete());
    sales("fit", 30, 1);
    refusal(() -> forecast().run()).hasMessageStartingWith("--interval is not available on ");
    refusal(() -> db().train("m").from("fit").task(Task.ANOMALY).run())
        .hasMessageStartingWith("--task anomaly is not available on ");
  }
}
