package sqlgrad.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import sqlgrad.sql.Rows;
import sqlgrad.sql.Sql;

/** Drift flags the columns that changed, and no others. */
interface DriftContract extends Fixture {
  private void visits(String name, int rows, int seed) {
    table(
        name,
        "amount FLOAT8, age VARCHAR, tier VARCHAR, shop VARCHAR, y FLOAT8",
        rows,
        id -> {
          var random = new Random(id * 7919L + seed);
          random.nextDouble();
          double amount = Math.round(100 * Math.exp(random.nextGaussian()));
          int shop = random.nextInt(130);
          return Arrays.asList(
              amount,
              id % 10 == 0 ? null : "" + (20 + random.nextInt(50)),
              "p" + random.nextInt(4),
              "s" + shop,
              Math.log(amount + 1) + shop % 2);
        });
  }

  private static List<String> drifted(Rows rows) {
    return rows.where("drifted", true).texts("column_name");
  }

  @Test
  default void flagsTheColumnsThatChanged() {
    visits("fit", 700, 1);
    visits("fresh", 200, 2);
    Model model = db().train("m").from("fit").target("y").hidden(4).batch(100).epochs(2).run();
    query("DROP TABLE fit");

    Rows same = model.drift("SELECT amount, age, tier, shop FROM fresh");
    assertThat(same.texts("column_name"))
        .containsExactly("amount", "age", "tier", "shop", "prediction");
    assertThat(drifted(same)).isEmpty();
    assertThat(same.where("column_name", "age").only().number("missing")).isEqualTo(0.1);

    Rows changed =
        model.drift(
            "SELECT 100 * amount AS amount, age, tier, concat('new ', shop) AS shop FROM fresh");
    assertThat(drifted(changed)).containsExactly("amount", "shop", "prediction");
    assertThat(changed.where("column_name", "shop").only().number("unseen")).isEqualTo(1);
    assertThat(changed.where("column_name", "amount").only().number("shift")).isGreaterThan(0.9);

    Rows spoilt =
        model.drift(
            "SELECT amount, CASE WHEN id % 4 = 1 THEN 'old' ELSE age END AS age, CASE WHEN id % 2 = 0 THEN tier END AS tier, shop FROM fresh");
    assertThat(drifted(spoilt)).containsExactly("age", "tier");
    assertThat(spoilt.where("column_name", "age").only().number("unreadable")).isEqualTo(0.25);
    assertThat(spoilt.where("column_name", "tier").only().number("missing")).isEqualTo(0.5);
    refusal(() -> model.drift("SELECT * FROM fresh WHERE id < 0"))
        .hasMessage("the query is empty.");
  }

  @Test
  default void flagsAnotherTimeOfDayAndTheLossOfManyRareValues() {
    assumeTrue(db().engine().capabilities().complete());
    table(
        "calls",
        "started TIMESTAMP, shop VARCHAR, y FLOAT8",
        4000,
        id ->
            List.of(
                Sql.of(
                    "TIMESTAMP '2024-01-01 09:00:00' + {} * INTERVAL '1 day' + {} * INTERVAL '1 hour'",
                    id % 365,
                    id % 8),
                "s" + id % 400,
                id % 7 + 0.5));
    Model model = db().train("m").from("calls").target("y").hidden(4).epochs(1).run();
    Function<String, List<String>> columns =
        source ->
            drifted(model.drift(source)).stream()
                .filter(name -> !name.equals("prediction"))
                .toList();

    assertThat(drifted(model.drift("calls"))).isEmpty();
    assertThat(columns.apply("SELECT started + INTERVAL '12 hours' AS started, shop FROM calls"))
        .containsExactly("started");
    assertThat(columns.apply("SELECT started, concat('s', id % 200) AS shop FROM calls"))
        .containsExactly("shop");
  }

  @Test
  default void flagsAVectorOfAnotherScaleUntilItIsTrainedOn() {
    points(200);
    query("CREATE TABLE larger (id INTEGER, v REAL[], label VARCHAR)");
    query("INSERT INTO larger SELECT id, ARRAY[100 + id, 7, 7], label FROM points");
    Model model = classifier("m").batch(100).run();

    assertThat(drifted(model.drift("points"))).isEmpty();
    assertThat(model.drift("points").where("column_name", "prediction").only().get("shift"))
        .isNull();
    assertThat(drifted(model.drift("larger"))).containsExactly("v");

    db().train("m").resume(true).from("larger").epochs(2).run();
    assertThat(drifted(model.drift("larger"))).isEmpty();
    assertThat(drifted(model.drift("points"))).containsExactly("v");
  }
}
