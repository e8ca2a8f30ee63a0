package sqlgrad.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One seed gives one model of a table, whatever the engine. */
interface AgreementContract extends Fixture {
  /** Codes, a pair that matters, a missing value, copies, a wild target and some text. */
  private static void sales(Fixture on) {
    on.table(
        "sales",
        "store_id INTEGER, plu INTEGER, x FLOAT8, shelf VARCHAR, remark VARCHAR, y FLOAT8",
        700,
        id -> {
          var random = new Random(id % 680 * 7919L);
          int store = random.nextInt(105);
          int plu = random.nextInt(12);
          int shelf = random.nextInt(4);
          double y = store % 7 + 4 * (plu % 2) + 6 * ((plu + shelf) % 2) + random.nextDouble();
          return Arrays.asList(
              store,
              plu * plu * plu,
              plu == 5 ? null : random.nextGaussian(),
              "s" + shelf,
              "lot number " + random.nextInt(200),
              id == 99 ? 1e7 : y);
        });
  }

  @Test
  default void knowsAKeylessRowWithNoTextAsDuckDbDoes(@TempDir Path folder) {
    try (Sqlgrad duckdb = Sqlgrad.open(folder.resolve("other.duckdb").toString())) {
      Fixture other = () -> duckdb;
      for (Fixture engine : List.of(this, other)) {
        engine.table(
            "t",
            "c VARCHAR, y FLOAT8",
            60,
            id -> Arrays.asList(id % 3 == 0 ? null : "c" + id % 2, id * 0.5));
        engine
            .db()
            .train("m")
            .from("SELECT c, y FROM t")
            .target("y")
            .hidden(2)
            .batch(8)
            .epochs(1)
            .run();
      }
      assertThat(weights("m")).containsExactly(other.weights("m"), within(1e-4));
    }
  }

  @Test
  default void trainsTheModelThatDuckDbDoes(@TempDir Path folder) {
    List<String> unread = db().engine().capabilities().complete() ? List.of() : List.of("remark");
    try (Sqlgrad duckdb = Sqlgrad.open(folder.resolve("other.duckdb").toString())) {
      Fixture other = () -> duckdb;
      for (Fixture engine : List.of(this, other)) {
        sales(engine);
        engine
            .db()
            .train("m")
            .from("sales")
            .target("y")
            .exclude(unread)
            .hidden(4)
            .batch(64)
            .epochs(1)
            .run();
      }
      String statistics =
          "SELECT concat(raw, ':', other_raw, ':', salt) FROM nn_version_input WHERE role = 'statistic' ORDER BY j";
      assertThat(column(statistics)).hasSizeGreaterThan(1).isEqualTo(other.column(statistics));
      assertThat(weights("m")).containsExactly(other.weights("m"), within(1e-4));
      assertThat(metric("m", "sales", "mae"))
          .isCloseTo(other.metric("m", "sales", "mae"), within(1e-2));
    }
  }
}
