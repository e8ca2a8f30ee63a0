package sqlgrad.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sqlgrad.model.option.Task;
import sqlgrad.sql.Row;

/** A model with no target, which finds the rows that are unlike the others. */
interface AnomalyContract extends Fixture {
  /** A city has one depot, and the weight follows the count. */
  private static Training parcels(Fixture on, int rows) {
    on.table(
        "parcels",
        "city VARCHAR, depot VARCHAR, items INTEGER, kilos FLOAT8, fee FLOAT8",
        rows,
        id -> {
          var random = new Random(id * 7919L);
          random.nextDouble();
          int city = random.nextInt(6);
          int items = 1 + random.nextInt(30);
          return List.of(
              "c" + city,
              "d" + city / 2,
              items,
              2 * items + random.nextInt(100) / 100.0,
              5 + random.nextInt(500) / 100.0);
        });
    return on.db().train("m").from("parcels").task(Task.ANOMALY);
  }

  @Test
  default void findsValuesThatDoNotFitTogetherAndWildOnes() {
    assumeTrue(db().engine().capabilities().complete());
    Model model = parcels(this, 1000).epochs(8).run();
    List<List<?>> odd =
        List.of(
            List.of("c0", "d2", 10, 20.5, 7),
            List.of("c0", "d0", 3, 55.5, 7),
            List.of("c0", "d0", 10, 20.5, 900),
            List.of("c0", "d0", 10, 20.5, -3),
            List.of("nowhere", "d0", 10, 20.5, 7),
            Arrays.asList("c0", "d0", 10, 20.5, null));
    table(
        "odd",
        "city VARCHAR, depot VARCHAR, items INTEGER, kilos FLOAT8, fee FLOAT8",
        odd.size(),
        odd::get);
    model.createView("parcels", "usual");
    model.createView("odd", "found");

    assertThat(db().query("SELECT * FROM found").columns())
        .endsWith("fee", "anomaly_score", "unusual");
    assertThat(column("SELECT unusual FROM found ORDER BY id")).containsOnly(true);
    assertThat(number("SELECT avg(CAST(unusual AS INTEGER)) FROM usual")).isLessThan(0.03);
    assertThat(String.join(" ", model.explain("odd", 1).texts("column")))
        .matches("(city|depot) (items|kilos) fee fee (city|depot) fee");
    String row =
        "{\"city\": \"c0\", \"depot\": \"d2\", \"items\": 10, \"kilos\": 20.5, \"fee\": 7}";
    assertThat(number("SELECT anomaly_score FROM nn_anomaly_row('m', {}) WHERE unusual", row))
        .isCloseTo(number("SELECT anomaly_score FROM found WHERE id = 0"), within(1e-4));
    Row blamed = query("SELECT * FROM nn_explain_row('m', {}) LIMIT 1", row).get(0);
    assertThat(blamed.number("contribution"))
        .isCloseTo(model.explain("odd", 1).list().get(0).number("contribution"), within(1e-4));
    assertThat(model.drift("parcels").where("drifted", true)).isEmpty();
    refusal(() -> model.evaluate("parcels")).hasMessageContaining("has no target");
  }

  @Test
  default void scoresAnomaliesAsDuckDbDoes(@TempDir Path folder) {
    try (Sqlgrad duckdb = Sqlgrad.open(folder.resolve("other.duckdb").toString())) {
      Fixture other = () -> duckdb;
      parcels(other, 40).hidden(4).epochs(1).run().export(folder.resolve("m.jsonl"));
      Training here = parcels(this, 40).hidden(4).epochs(1);
      if (db().engine().capabilities().complete()) {
        here.run();
      } else {
        db().importModel(folder.resolve("m.jsonl"), null, false);
      }
      assertThat(predictions("m", "parcels", "anomaly_score"))
          .containsExactly(other.predictions("m", "parcels", "anomaly_score"), within(1e-3));
      String flags = "SELECT unusual FROM scored ORDER BY id";
      assertThat(column(flags)).isEqualTo(other.column(flags));
    }
  }

  @Test
  default void anAnomalyModelResumesAndRefusesWhatNeedsATarget() {
    assumeTrue(db().engine().capabilities().complete());
    Training training = parcels(this, 60).hidden(4).epochs(2);
    training.run();
    db().train("parts").from("parcels").task(Task.ANOMALY).hidden(4).epochs(2).steps(5).run();
    db().train("parts").resume(true).run();
    assertThat(weights("parts")).containsExactly(weights("m"), within(1e-5));

    training.replace(true);
    refusal(() -> training.validation(0).run())
        .hasMessageStartingWith("--task anomaly needs validation rows");
    refusal(() -> training.test("parcels").run())
        .hasMessageStartingWith("--test and --only-if-better need a target");
    refusal(() -> training.target("fee").run())
        .hasMessage("--target does not go with --task anomaly.");
  }
}
