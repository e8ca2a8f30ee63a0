package sqlgrad.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import sqlgrad.model.option.Task;
import sqlgrad.nn.Optimizer;
import sqlgrad.sql.Row;

/** What a model of a table learns with the default recipe, and how honestly it is judged. */
interface LearningContract extends Fixture {
  /** Small batches, so that a distributed engine takes enough steps too. */
  private Training learning(String source) {
    return db().train("m").from(source).target("y").hidden(8).batch(32).replace(true);
  }

  /** A number that nothing about a code gives away. */
  private static int scrambled(int code, int bound) {
    return new Random(31L * code * code + 7).ints(3, 0, bound).skip(2).sum();
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 20})
  default void learnsIntegerCodesOfAnyNumberOfClasses(int classes) {
    table(
        "codes",
        "zip INTEGER, y VARCHAR",
        900,
        id -> List.of(10_000 + id % 110 * (id % 110), "c" + scrambled(id % 110, classes)));
    learning("codes").hidden(32).epochs(3).run();
    assertThat(metric("m", "codes", "accuracy")).isGreaterThan(0.9);
  }

  @Test
  default void takesAFewRecurringIdsForCategories() {
    table(
        "zones",
        "zone_id INTEGER, y INTEGER",
        120,
        id -> List.of(100 + id % 12, scrambled(id % 12, 2)));
    assertThat(
            learning("zones")
                .epochs(10)
                .run()
                .features()
                .where("kind", "category")
                .only()
                .texts("categories"))
        .hasSize(12)
        .contains("111");
    assertThat(metric("m", "zones", "accuracy")).isEqualTo(1);
  }

  @Test
  default void learnsManyCategoriesAndSaysWhichItHasNotSeen() {
    table(
        "sales",
        "store_id INTEGER, y INTEGER",
        900,
        id -> List.of(id % 120, 10 * scrambled(id % 120, 50)));
    table("later", "store_id VARCHAR", 4, id -> List.of(List.of("7", "7.0", "500", "501").get(id)));
    Model model = learning("sales").epochs(3).run();
    assertThat(metric("m", "sales", "r2")).isGreaterThan(0.9);

    List<String> notices = new ArrayList<>();
    model
        .listener(
            new Listener() {
              @Override
              public void notice(String message) {
                notices.add(message);
              }
            })
        .evaluate("SELECT store_id, 1 AS y FROM later");
    assertThat(notices).singleElement().asString().startsWith("Column \"store_id\": 2 unseen");
    double[] predicted = predictions("m", "later", "prediction");
    assertThat(predicted[0]).isEqualTo(predicted[1]).isCloseTo(10 * scrambled(7, 50), within(80.0));
    assertThat(predicted[2]).isEqualTo(predicted[3]).isCloseTo(245, within(80.0));
  }

  @Test
  default void noRowSeesItsOwnTargetInAStatistic() {
    var random = new Random(1);
    table(
        "noise", "shop VARCHAR, y INTEGER", 800, id -> List.of("s" + id % 160, random.nextInt(2)));
    assertThat(heard(learning("noise").epochs(3)))
        .anyMatch(line -> line.contains("no better than a constant"));
    assertThat(number("SELECT min(loss) FROM nn_run")).isGreaterThan(0.66);
    assertThat(number("SELECT count(fold_entries) FROM nn_version_input")).isZero();
  }

  @Test
  default void aRunWithStatisticsResumesToTheSameWeights() {
    table(
        "sales",
        "store_id INTEGER, y INTEGER",
        550,
        id -> List.of(id % 110, scrambled(id % 110, 50)));
    learning("sales").task(Task.REGRESS).epochs(1).run();
    double[] whole = weights("m");
    learning("sales").task(Task.REGRESS).epochs(1).steps(4).run();
    db().train("m").resume(true).run();
    assertThat(number("SELECT count(entries) FROM nn_version_input")).isPositive();
    assertThat(weights("m")).containsExactly(whole, within(1e-6));
  }

  @Test
  default void countsAreNeverNegativeAndAddUp() {
    var random = new Random(2);
    table(
        "demand",
        "x FLOAT8, y INTEGER",
        600,
        id -> List.of(id / 600.0, id < 400 ? 0 : random.nextInt((id - 380) / 4)));
    assertThat(heard(learning("demand").epochs(6)))
        .anyMatch(line -> line.matches("epoch 6/6 .* validation RMSE \\d+\\.\\d\\d"));
    double[] predicted = predictions("m", "demand", "prediction");
    assertThat(Arrays.stream(predicted).min().orElseThrow()).isZero();
    assertThat(Arrays.stream(predicted).sum())
        .isCloseTo(number("SELECT sum(y) FROM demand"), withinPercentage(8));
    assertThat(db().model("m").card().number("validation_rmse")).isBetween(3.0, 15.0);
  }

  @Test
  default void oneMistypedTargetIsSkipped() {
    table(
        "line",
        "x INTEGER, y FLOAT8",
        100,
        id -> List.of(id * 7 % 100 + 500, id == 40 ? 1.5e6 : id * 7 % 100 * 3.0));
    assertThat(heard(learning("line").epochs(15)))
        .anyMatch(line -> line.startsWith("Column \"y\": 1 far from all the others"));
    assertThat(predictions("m", "line", "prediction")[10]).isCloseTo(210, within(25.0));
  }

  @Test
  default void aRepeatedSentinelIsSkippedUnlessOutliersAreKept() {
    table(
        "line",
        "x FLOAT8, y FLOAT8",
        1400,
        id -> List.of(id / 7.0, id % 250 == 0 ? 999999.0 : id / 3.0));
    String mean = "SELECT max(target_mean) FROM nn_version";
    learning("line").steps(0).run();
    assertThat(number(mean)).isCloseTo(233, within(10.0));
    learning("line").steps(0).keepOutliers(true).run();
    assertThat(number(mean)).isGreaterThan(1000);
  }

  @Test
  default void aHeavyTailIsKeptAndItsTotalMatched() {
    table(
        "claims",
        "x FLOAT8, y FLOAT8",
        500,
        id -> List.of(id % 7 + 0.5, Math.pow(500.0 / (id + 1), 1.5)));
    assertThat(heard(learning("claims").epochs(1).validation(0)))
        .noneMatch(line -> line.contains("skipped"));
    assertThat(Arrays.stream(predictions("m", "claims", "prediction")).sum())
        .isCloseTo(number("SELECT sum(y) FROM claims"), withinPercentage(0.1));
  }

  @Test
  default void aRareClassIsJudgedByItsAuc() {
    var random = new Random(3);
    table(
        "rare",
        "x FLOAT8, y INTEGER",
        300,
        id -> List.of(id % 20 + 0.5, id % 20 > 13 && random.nextInt(3) == 0 ? 1 : 0));
    assertThat(heard(learning("rare").epochs(1).test("rare")))
        .anyMatch(line -> line.matches("epoch 1/1 .* test AUC 0\\.\\d+"));
    // SQL Server's sums have no fixed order, which breaks ties.
    assertThat(number("SELECT test_auc FROM nn_run"))
        .isCloseTo(metric("m", "rare", "auc"), within(hasArrays() ? 1e-9 : 0.01));
  }

  @Test
  default void copiesOfARowStayOnOneSide() {
    table(
        "copied",
        "x FLOAT8, y INTEGER",
        300,
        id -> List.of(scrambled(id % 60, 100_000) / 7.0, scrambled(id % 60 + 99, 2)));
    List<String> heard = heard(learning("copied").epochs(3).validation(0.31));
    assertThat(db().model("m").card().count("examples")).isEqualTo(205);
    assertThat(heard).anyMatch(line -> line.contains("no better than a constant"));
  }

  @Test
  default void everyClassReachesTraining() {
    table(
        "few",
        "x INTEGER, y VARCHAR",
        40,
        id -> List.of(id % 9, id < 25 ? "common" : "only " + id));
    assertThat(learning("few").steps(0).validation(0.5).run().labels()).hasSize(16);
    assertThat(learning("few").steps(0).validation(0.5).splitBy("id").run().labels()).hasSize(16);
  }

  @Test
  default void stopsEarlyUnlessToldHowLongToTrain() {
    var random = new Random(4);
    table(
        "noise", "x FLOAT8, y INTEGER", 60, id -> List.of(random.nextDouble(), random.nextInt(2)));
    Row stopped = learning("noise").validation(0.5).patience(2).run().card();
    assertThat(stopped.count("epochs"))
        .isBetween(3L, 15L)
        .isEqualTo(column("SELECT epoch FROM nn_run").size());
    assertThat(learning("noise").validation(0.5).epochs(12).run().card().count("epochs"))
        .isEqualTo(12);
    Row adam = learning("noise").optimizer(Optimizer.ADAM).steps(0).run().card();
    assertThat(List.of(adam.text("schedule"), adam.number("weight_decay")))
        .isEqualTo(List.of("warm", 0.0));
  }
}
