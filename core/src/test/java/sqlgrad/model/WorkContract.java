package sqlgrad.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import sqlgrad.model.option.Tokenizer;
import sqlgrad.nn.Optimizer;
import sqlgrad.sql.Row;

/** Sharing work, or leaving some out, changes no answer. {@code check} proves the arithmetic. */
interface WorkContract extends SharedFixture {
  private boolean isComplete() {
    return db().engine().capabilities().complete();
  }

  private List<Object> option(String model, String name) {
    return column(
        "SELECT value FROM nn_version_option JOIN nn_name USING (version) WHERE model = {} AND name = {}",
        model,
        name);
  }

  @Test
  default void onlyALongStepIsSharedAndAmongNoMoreWorkersThanAsked() {
    assumeTrue(isComplete());
    points(1000);
    classifier("short").steps(0).workers(3).run();
    classifier("long").steps(0).hidden(900).batch(1000).workers(3).run();
    classifier("alone").steps(0).hidden(900).batch(1000).workers(1).run();
    assertThat(option("short", "shares")).containsExactly("1");
    assertThat(option("long", "shares")).containsExactly("3");
    assertThat(option("alone", "shares")).containsExactly("1");
  }

  @Test
  default void sharesOfUnevenBatchesAddUpAndResume() {
    assumeTrue(isComplete());
    points(1001);
    Function<String, Training> wide = name -> classifier(name).hidden(900).batch(1000).epochs(2);
    wide.apply("alone").workers(1).run();
    wide.apply("shared").workers(3).run();
    interruptAfter(1, wide.apply("resumed").workers(2));
    db().train("resumed").resume(true).workers(1).run();
    assertThat(weights("shared")).containsExactly(weights("alone"), within(1e-4));
    assertThat(weights("resumed")).containsExactly(weights("alone"), within(1e-4));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  default void aRunThatStopsEarlyStagesOnlyWhatItReaches(boolean shuffle) {
    assumeTrue(isComplete());
    points(1001);
    Function<String, Training> run =
        name -> classifier(name).batch(50).epochs(1).shuffle(shuffle).validation(0.1);
    run.apply("whole").run();
    run.apply("parts").steps(6).run();
    assertThat(option("parts", "staged_batches")).containsExactly("6");
    db().train("parts").resume(true).run();
    assertThat(option("parts", "staged_batches")).isEmpty();
    assertThat(weights("parts")).containsExactly(weights("whole"), within(1e-6));
  }

  @Test
  default void heldOutRowsScoreTheSameWhenWorkersShareThem() {
    assumeTrue(isComplete());
    points(2001);
    Function<Integer, Double> loss =
        workers ->
            classifier("m")
                .replace(true)
                .hidden(900)
                .steps(1)
                .validation(0.5)
                .workers(workers)
                .run()
                .epochs()
                .only()
                .number("validation_loss");
    assertThat(loss.apply(3)).isCloseTo(loss.apply(1), within(1e-6));
  }

  @Test
  default void anEngineThatCannotSaveWorkSaysSo() {
    assumeFalse(isComplete());
    points(20);
    refusal(() -> classifier("m").workers(2).run())
        .hasMessageStartingWith("--workers is not available on ");
    refusal(() -> classifier("m").optimizer(Optimizer.CENTRED_ADAM).run())
        .hasMessageStartingWith("--optimizer centred_adam is not available on ");
  }

  @Test
  @Tag(LANGUAGE)
  default void aSampledSoftmaxLearnsTheWholeDistribution() {
    assumeTrue(isComplete());
    Training training = languageModel("m", "a b", "a b", "a b", "a c").tokenizer(Tokenizer.WORD);
    query("INSERT INTO m SELECT body FROM m, generate_series(1, 29) AS copies (n)");
    query("INSERT INTO m SELECT concat('rare', n) FROM generate_series(1, 60) AS others (n)");
    Model model = training.minCount(1).negatives(8).batch(16).epochs(8).run();
    assertThat(model.next("a").where("token", "b").only().number("p")).isCloseTo(0.75, within(0.1));
    assertThat(model.next("").where("token", "a").only().number("p")).isCloseTo(0.67, within(0.1));
  }

  @Test
  @Tag(LANGUAGE)
  default void generationDrawsWhatTheNextTokensChancesSay() {
    Model model = languageModel("m", "a b c d e f g h i j k l").steps(0).run();
    assertDrawsAsAskingOneByOne(model, "b", new Sampling(6, 0.7, 0, 1, 5));
    assertDrawsAsAskingOneByOne(model, "", new Sampling(6, 2, 4, 1, 6));
  }

  /** For a model whose tokens are single letters. Returns how many tokens were drawn. */
  default int assertDrawsAsAskingOneByOne(Model model, String prompt, Sampling sampling) {
    String text = prompt;
    int drawn = 0;
    while (drawn < sampling.maxTokens()) {
      double chance =
          number("SELECT nn_random({}, {})", sampling.seed(), "sample:1:" + (drawn + 1));
      String token = draw(model.next(text).list(), sampling, chance);
      if (token.equals("</s>")) {
        break;
      }
      text = (text + " " + token).strip();
      drawn++;
    }
    assertThat(model.generate(prompt, sampling).only().values()).containsExactly(1, text, drawn);
    return drawn;
  }

  private static String draw(List<Row> next, Sampling sampling, double chance) {
    List<Row> allowed =
        next.stream()
            .filter(row -> !List.of(0, 2).contains(row.integer("token_id")))
            .sorted(Comparator.comparing(row -> -row.number("logit")))
            .limit(sampling.topK() == 0 ? next.size() : sampling.topK())
            .sorted(Comparator.comparing(row -> row.integer("token_id")))
            .toList();
    double[] reached =
        allowed.stream()
            .mapToDouble(row -> Math.exp(row.number("logit") / sampling.temperature()))
            .toArray();
    Arrays.parallelPrefix(reached, Double::sum);
    double goal = chance * reached[reached.length - 1];
    return allowed
        .get((int) Arrays.stream(reached).filter(sum -> sum < goal).count())
        .text("token");
  }
}
