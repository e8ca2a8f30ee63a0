package sqlgrad.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import sqlgrad.engine.Lease;
import sqlgrad.sql.Row;
import sqlgrad.sql.Rows;

/** How one version takes another's place, on every engine. */
interface PublishingContract extends SharedFixture {
  @Test
  @Tag(ROUTINES)
  @Tag(SLOW)
  default void eightReadersGetTheOldAnswerOrTheNewDuringReplace() throws Exception {
    customers(40);
    query("CREATE VIEW few AS SELECT * FROM customers WHERE id <= 2");
    List<Function<Sqlgrad, Object>> readings =
        List.of(
            db -> db.query("SELECT * FROM risk ORDER BY id"),
            db ->
                ((Fixture) () -> db)
                    .query(
                        "SELECT r.* FROM few CROSS JOIN LATERAL nn_predict_row('churn', to_json(few)) AS r ORDER BY id"),
            db -> db.model("churn").evaluate("few"),
            db ->
                db.query("SELECT tensor, count(*) FROM nn_weight GROUP BY tensor ORDER BY tensor"));
    List<Runnable> versions =
        List.of(
            () -> churn().epochs(1).replace(true).run(),
            () ->
                churn()
                    .epochs(1)
                    .target("plan")
                    .features(List.of("spend"))
                    .hidden(3, 2)
                    .replace(true)
                    .run());
    versions.get(0).run();
    db().model("churn").createView("few", "risk");
    Set<Object> whole = new HashSet<>();
    for (Runnable version : versions) {
      version.run();
      readings.forEach(reading -> whole.add(read(db(), reading)));
    }

    Set<Object> seen = ConcurrentHashMap.newKeySet();
    var replacing = new AtomicBoolean(true);
    var ready = new CountDownLatch(8);
    ExecutorService pool = Executors.newFixedThreadPool(8);
    List<Future<?>> readers = new ArrayList<>();
    for (int i = 0; i < 8; i++) {
      Function<Sqlgrad, Object> reading = readings.get(i % readings.size());
      readers.add(
          pool.submit(
              () -> {
                try (Sqlgrad db = Sqlgrad.open(location())) {
                  seen.add(read(db, reading));
                  ready.countDown();
                  do {
                    seen.add(read(db, reading));
                  } while (replacing.get());
                }
              }));
    }
    try {
      assertThat(ready.await(5, TimeUnit.MINUTES)).isTrue();
      versions.forEach(Runnable::run);
      db().model("churn").rollBack();
    } finally {
      replacing.set(false);
      pool.shutdown();
    }
    for (Future<?> reader : readers) {
      reader.get();
    }
    assertThat(seen).isSubsetOf(whole).hasSizeGreaterThan(readings.size());
  }

  /** SQL Server gives a statement a snapshot only when asked, and adds doubles in any order. */
  private String read(Sqlgrad db, Function<Sqlgrad, Object> reading) {
    Object answer =
        hasArrays() ? reading.apply(db) : db.engine().database().snapshot(() -> reading.apply(db));
    return answer.toString().replaceAll("(\\.\\d{10})\\d+", "$1");
  }

  @Test
  default void theOldModelAnswersUntilItsReplacementIsComplete() {
    customers(40);
    churn().epochs(1).run();
    Supplier<String> risk =
        () -> {
          risk(db().model("churn"));
          return read(db(), db -> db.query("SELECT * FROM risk ORDER BY id"));
        };
    String old = risk.get();
    interruptAfter(1, churn().target("plan").epochs(2).replace(true));
    assertThat(statuses()).containsExactly("churn ready", "churn interrupted");
    assertThat(risk.get()).isEqualTo(old);

    Model model = db().train("churn").resume(true).run();
    String replaced = risk.get();
    assertThat(replaced).contains("probability_gold");
    model.rollBack();
    assertThat(risk.get()).isEqualTo(old);
    model.rollBack();
    assertThat(risk.get()).isEqualTo(replaced);
  }

  @Test
  default void onlyTheVersionBeforeIsKept() {
    points(20);
    Model model = classifier("m").run();
    refusal(model::rollBack).hasMessage("model \"m\" has no earlier version.");
    classifier("m").hidden(2).replace(true).run();
    classifier("m").hidden(4).replace(true).run();
    classifier("m").hidden(4).replace(true).resume(true).run();
    assertThat(column("SELECT concat(state, ' ', shape) FROM nn_model_version ORDER BY version"))
        .containsExactly("previous 3-2-3", "published 3-4-3");
  }

  @Test
  @Tag(ROUTINES)
  default void aViewNeverScoresWithAVersionThatItWasNotMadeFor() {
    points(20);
    classifier("m").run().createView("points", "risk");
    query("CREATE VIEW fewer AS SELECT * FROM points WHERE label <> 'z'");
    classifier("m").from("fewer").replace(true).run();
    query("UPDATE nn_name SET version = previous");
    refusal(() -> query("SELECT * FROM risk"))
        .hasMessageContaining("has changed since this view was made");
  }

  @ParameterizedTest
  @ValueSource(strings = {"churned", "worth"})
  default void onlyABetterModelIsPublishedIfAsked(String target) {
    customers(120);
    query("CREATE TABLE keyless AS SELECT plan, spend, active, churned, worth FROM customers");
    Supplier<Training> challenger =
        () -> churn().from("keyless").target(target).validation(0.3).onlyIfBetter(true);
    challenger.get().features(List.of("active")).epochs(1).run();
    Model model = challenger.get().features(List.of("plan", "spend")).epochs(12).run();
    assertThat(model.card().count("epochs")).isEqualTo(12);
    List<List<Row>> before = stored();
    challenger.get().features(List.of("active")).epochs(1).run();
    challenger.get().features(List.of("active")).epochs(1).test("customers").run();
    refusal(() -> challenger.get().validation(0).run()).hasMessageContaining("needs held-out rows");
    refusal(() -> challenger.get().target("plan").run()).hasMessageContaining("cannot compare");
    assertThat(stored()).isEqualTo(before);
  }

  @Test
  @Tag(LANGUAGE)
  default void aSmallerVocabularyDoesNotMakeALanguageModelBetter() {
    Training training =
        languageModel("m", "a b c", "a c b", "b a c").epochs(8).learningRate(0.05).test("m");
    training.run();
    assertThat(training.minCount(99).onlyIfBetter(true).run().labels()).hasSize(6);
  }

  @Test
  default void aSecondTrainerIsRefusedAndAnotherModelIsNot() {
    points(40);
    Listener rival =
        new Listener() {
          @Override
          public void epochEnded(Row run, int epochs) {
            try (Sqlgrad db = Sqlgrad.open(location())) {
              Fixture other = () -> db;
              assertThat(db.models().only().text("status")).isEqualTo("training");
              CompletableFuture<Model> beside =
                  CompletableFuture.supplyAsync(other.classifier("beside")::run);
              assertThat(beside.join().card().count("steps")).isEqualTo(3);
            }
          }
        };
    classifier("m").listener(rival).run();
    assertThat(weights("beside")).isEqualTo(weights("m"));
    try (Sqlgrad db = Sqlgrad.open(location());
        Lease lease = db.engine().lease("m")) {
      lease.hold(
          () -> {
            refusal(() -> classifier("m").replace(true).run())
                .hasMessage("model \"m\" is being trained by someone else");
            refusal(db().model("m")::drop).hasMessageContaining("being trained");
          });
    }
  }

  @Test
  @Tag(ROUTINES)
  default void uninstallTakesOnlyItsOwnObjectsAndSparesModelsUnlessTold() {
    customers(40);
    query("CREATE TABLE nn_mine AS SELECT 1 AS one");
    churn().epochs(1).run().createView("customers", "risk");
    interruptAfter(1, churn().replace(true));
    refusal(() -> Installation.uninstall(location(), null, false))
        .hasMessageContaining("holds the model \"churn\"");
    assertThat(number("SELECT count(*) FROM risk")).isEqualTo(40);
    assertThat(Installation.uninstall(location(), null, true)).isTrue();
    assertThat(db().engine().catalog().objects())
        .filteredOn(name -> name.startsWith("nn_"))
        .containsExactly("nn_mine");
    assertThat(db().hasTable("risk")).isFalse();
    assertThat(Installation.uninstall(location(), null, false)).isFalse();
    Installation.install(location(), null);
    assertThat(churn().epochs(1).run().epochs().list()).hasSize(1);
  }

  @Test
  @Tag(ROUTINES)
  default void installingUpgradesTheRoutinesAndRefusesANewerFormat() {
    points(20);
    Rows expected = classifier("m").run().predict(1, 2, 3);
    query("DROP VIEW nn_neuron");
    query("UPDATE nn_format SET routines = 'older'");
    try (Sqlgrad upgraded = Sqlgrad.open(location())) {
      assertThat(upgraded.query("SELECT * FROM nn_neuron").list()).hasSize(11);
      assertThat(upgraded.model("m").predict(1, 2, 3)).isEqualTo(expected);
    }
    query("UPDATE nn_format SET format = format + 1");
    refusal(() -> Sqlgrad.open(location())).hasMessageContaining("stored by a newer sqlgrad");
    refusal(() -> Installation.uninstall(location(), null, true))
        .hasMessageContaining("newer sqlgrad");
    refusal(
            () ->
                db().engine()
                    .database()
                    .transaction(
                        () ->
                            db().engine()
                                .database()
                                .execute(db().engine().storage().engine().script().sql())))
        .hasMessageContaining("newer sqlgrad");
  }
}
