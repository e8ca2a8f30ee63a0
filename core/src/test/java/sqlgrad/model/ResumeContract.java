package sqlgrad.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.BufferedReader;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import sqlgrad.nn.Optimizer;
import sqlgrad.nn.RateSchedule;
import sqlgrad.sql.Row;

/** No way of stopping a run loses it, on any engine. */
interface ResumeContract extends SharedFixture {
  @Test
  @Tag(PROCESSES)
  @Tag(SLOW)
  default void twentyKillsAtRandomPointsLoseNothing() throws Throwable {
    customers(60);
    query(
        "CREATE TABLE keyless AS SELECT plan, spend, active, churned, 'constant' AS unused FROM customers");
    Trainee.training(db(), "whole").run();
    var random = new Random(6);
    var reported = new AtomicInteger();
    whileClosed(
        () -> {
          for (int kill = 0; kill < 20; kill++) {
            Process trainee = Trainee.start(location());
            try (BufferedReader lines = trainee.inputReader(UTF_8)) {
              for (int stages = random.nextInt(3); stages >= 0; stages--) {
                String line = lines.readLine();
                assertThat(line).as("the trainee runs").isNotNull();
                if (line.matches("\\d+")) {
                  assertThat(Integer.parseInt(line))
                      .as("no epoch is run twice")
                      .isGreaterThan(reported.getAndSet(Integer.parseInt(line)));
                }
              }
              Thread.sleep(random.nextInt(100));
            } finally {
              trainee.destroyForcibly().waitFor();
            }
            awaitTheDead();
          }
        });
    assertThat(db().models().where("model", "killed").only().count("epochs"))
        .isBetween((long) reported.get(), Trainee.EPOCHS - 1L)
        .isPositive();
    db().train("killed").resume(true).run();
    assertThat(weights("killed")).isEqualTo(weights("whole"));
    // SQL Server may add doubles in any order.
    assertThat(losses("killed")).containsExactly(losses("whole"), within(hasArrays() ? 0 : 1e-12));
  }

  private double[] losses(String model) {
    return db().model(model).epochs().stream()
        .mapToDouble(row -> row.number("validation_loss"))
        .toArray();
  }

  /** For a server that finishes the statement of a client that has died. */
  default void awaitTheDead() {}

  @Test
  default void anInterruptedModelIsListedAndNotOverwrittenUnasked() {
    points(40);
    interruptAfter(1, classifier("m").epochs(3));
    assertThat(statuses()).containsExactly("m interrupted");
    refusal(() -> classifier("m").run())
        .hasMessage(
            "the training of model \"m\" was interrupted at step 3. Go on with --resume, or start again with --replace.");
    refusal(() -> db().model("m").predict(1, 2, 3))
        .hasMessageStartingWith("model \"m\" has not finished training");
    db().model("m").drop();
    assertThat(stored()).allMatch(List::isEmpty);
  }

  @Test
  default void cancellingStopsTheStatementAndKeepsTheCheckpoint() {
    points(4000);
    Listener canceller =
        new Listener() {
          @Override
          public void stepped(long steps, long total, double loss, double pace, double left) {
            CompletableFuture.delayedExecutor(50, TimeUnit.MILLISECONDS).execute(db()::cancel);
          }
        };
    refusal(() -> classifier("m").batch(1).epochs(1000).listener(canceller).run())
        .hasMessageMatching(
            "interrupted. Model \"m\" keeps its checkpoint from step [1-5]; go on with --resume.");
    assertThat(statuses()).containsExactly("m interrupted");
    db().train("m").resume(true).steps(12).run();
    classifier("whole").batch(1).epochs(1000).steps(12).run();
    assertThat(weights("m")).isEqualTo(weights("whole"));
  }

  @ParameterizedTest
  @EnumSource(names = {"MOMENTUM", "ADAM"})
  @Tag(LANGUAGE)
  default void moreEpochsOrStepsGoOnWithTheOptimisersState(Optimizer optimizer) {
    Training constant =
        languageModel("m", "a b c d", "b c a", "d a")
            .batch(4)
            .optimizer(optimizer)
            .schedule(RateSchedule.CONSTANT);
    constant.epochs(3).run();
    double[] expected = weights("m");
    constant.epochs(1).replace(true).run();
    db().train("m").resume(true).epochs(2).steps(4).run();
    Model model = db().train("m").resume(true).epochs(3).run();
    assertThat(weights("m")).isEqualTo(expected);
    assertThat(model.epochs().stream().map(row -> row.count("steps"))).containsExactly(3L, 3L, 3L);

    List<List<Row>> before = stored();
    db().train("m").resume(true).epochs(3).run();
    refusal(() -> db().train("m").resume(true).epochs(2).run())
        .hasMessageContaining("has had 9 steps in 3 epochs");
    refusal(() -> db().train("m").resume(true).epochs(4).hidden(5).run())
        .hasMessageContaining("another --hidden");
    refusal(() -> db().train("none").resume(true).run()).hasMessageContaining("no run of model");
    assertThat(stored()).isEqualTo(before);
  }

  @Test
  default void newEpochsGetAScheduleOfTheirOwn() {
    points(32);
    classifier("m").schedule(RateSchedule.LINEAR).learningRate(0.4).run();
    Model model = db().train("m").resume(true).epochs(3).run();
    assertThat(model.epochs().stream().mapToDouble(row -> row.number("lr")).toArray())
        .containsExactly(new double[] {0.2, 0.3, 0.1}, within(1e-7));
  }

  @Test
  default void newRowsAreReadWithTheOldEncoding() {
    customers(60);
    risk(churn().epochs(1).run());
    String encoding =
        "SELECT start, stop, blank FROM nn_version_input AS i JOIN nn_name AS n ON n.version = i.version ORDER BY j";
    List<Row> before = query(encoding);
    double[] weights = weights("churn");
    query("CREATE TABLE fresh AS SELECT * FROM customers WHERE id > 20");
    query("UPDATE fresh SET spend = spend * 50, plan = 'new'");
    query("UPDATE fresh SET churned = 'Maybe' WHERE id > 55");
    Model model = db().train("churn").from("fresh").validation(0).resume(true).epochs(2).run();
    assertThat(query(encoding)).isEqualTo(before);
    assertThat(weights("churn")).hasSameSizeAs(weights).isNotEqualTo(weights);
    assertThat(model.card().count("examples")).isEqualTo(35);
    risk(model);
    assertThat(number("SELECT count(prediction) FROM risk")).isEqualTo(60);
  }

  @Test
  default void anInterruptedRunGoesOnWhenItsSourceHasChanged() {
    points(64);
    interruptAfter(1, classifier("m").epochs(3));
    query("DELETE FROM points WHERE id > 32");
    assertThat(db().train("m").resume(true).run().epochs().stream().map(row -> row.count("steps")))
        .containsExactly(4L, 2L, 2L);
  }

  @Test
  default void aResumedRunThatDivergesKeepsItsCheckpoint() {
    points(64);
    interruptAfter(1, classifier("m").epochs(2));
    refusal(() -> db().train("m").resume(true).learningRate(1e30).run())
        .hasMessageMatching(
            "the loss diverged at step \\d. Model \"m\" keeps its checkpoint from step 4; try --resume with .*");
    assertThat(db().train("m").resume(true).learningRate(0.01).run().card().count("steps"))
        .isEqualTo(8);
  }
}
