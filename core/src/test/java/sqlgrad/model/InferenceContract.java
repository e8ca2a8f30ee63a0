package sqlgrad.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import sqlgrad.nn.Activation;
import sqlgrad.nn.Optimizer;
import sqlgrad.nn.RateSchedule;
import sqlgrad.sql.Row;

/** What the functions in the database answer on every engine. */
interface InferenceContract extends Fixture {
  @ParameterizedTest
  @EnumSource
  @Tag(ROUTINES)
  default void predictionAgreesWithEvaluationAndTrace(Activation activation) {
    points(40);
    Model model = classifier("m").hidden(6, 1, 4).activation(activation).run();
    double loss = model.evaluate("points").where("metric", "log_loss").only().number("value");
    assertThat(
            number(
                "SELECT avg(-ln(probability)) FROM points CROSS JOIN LATERAL nn_predict('m', v) AS p WHERE p.label = points.label"))
        .isCloseTo(loss, within(1e-6));
    assertThat(
            number(
                "SELECT avg(value) FROM points CROSS JOIN LATERAL nn_trace('m', v, points.label) AS t WHERE tensor = 'loss'"))
        .isCloseTo(loss, within(1e-6));
  }

  @Test
  @Tag(ROUTINES)
  default void aCallersColumnsAreNeverCaptured() {
    points(20);
    classifier("a").run();
    classifier("b").hidden(3, 3).run();
    List<Row> both =
        query(
            """
            SELECT probability
            FROM (SELECT 'a' AS model, ARRAY[1, 2, 3] AS layers UNION ALL SELECT 'b', ARRAY[3, 2, 1]) AS v
            CROSS JOIN LATERAL nn_predict(model, layers) AS p WHERE label = 'x' ORDER BY model
            """);
    assertThat(both.get(0).number("probability"))
        .isEqualTo(
            db().model("a").predict(1, 2, 3).where("label", "x").only().number("probability"));
    assertThat(both.get(1).number("probability"))
        .isEqualTo(
            db().model("b").predict(3, 2, 1).where("label", "x").only().number("probability"));
  }

  @Test
  @Tag(ROUTINES)
  default void deadUnitsStillGiveAWholeDistribution() {
    points(20);
    classifier("m").optimizer(Optimizer.SGD).steps(0).run();
    setRows("layer = 1 AND parameter = 'bias'", -1000);
    assertThat(
            number(
                "SELECT max(value) FROM nn_trace('m', ARRAY[1, 2, 3], 'x') WHERE tensor = 'layer1.output'"))
        .isZero();
    assertThat(db().model("m").predict(1, 2, 3).list())
        .hasSize(3)
        .allSatisfy(row -> assertThat(row.number("probability")).isCloseTo(1.0 / 3, within(1e-6)));
  }

  @Test
  @Tag(ROUTINES)
  default void anInspectionShowsActivationsWeightsAndMistakes() {
    points(20);
    Model model = classifier("m").steps(0).run();
    assertThat(
            model.inspect().activations(1, 2, 3).stream()
                .mapToDouble(unit -> unit.number("value"))
                .toArray())
        .containsExactly(
            query(
                    "SELECT value FROM nn_trace('m', ARRAY[1, 2, 3], 'x') WHERE tensor LIKE '%.output' ORDER BY layer, j")
                .stream()
                .mapToDouble(unit -> unit.number("value"))
                .toArray(),
            within(1e-6));
    assertThat(model.inspect().neurons(2).list()).hasSize(2);
    assertThat(model.inspect().mistakes(3).list())
        .hasSize(3)
        .allSatisfy(
            wrong ->
                assertThat(model.predict(wrong.vector("input")).list().get(0).text("label"))
                    .isEqualTo(wrong.text("predicted"))
                    .isNotEqualTo(wrong.text("actual")));
  }

  @Test
  @Tag(ROUTINES)
  default void traceShowsEveryTensorAndChangesNothing() {
    points(20);
    classifier("m").run();
    List<List<Row>> before = stored();
    assertThat(
            column(
                "SELECT concat(tensor, ' ', count(*)) FROM nn_trace('m', ARRAY[1, 2, 3], 'z') GROUP BY layer, tensor ORDER BY layer, tensor"))
        .containsExactly(
            "input 3",
            "layer1.bias 8",
            "layer1.output 8",
            "layer1.weight 24",
            "layer2.bias 3",
            "layer2.output 3",
            "layer2.weight 24",
            "loss 1",
            "prediction 3");
    assertThat(stored()).isEqualTo(before);
  }

  @Test
  @Tag(LANGUAGE)
  default void traceOfALanguageModelGivesTheGradientsThatTrainingTakes() {
    Training training =
        languageModel("m", "a a a b")
            .batch(1)
            .shuffle(false)
            .optimizer(Optimizer.SGD)
            .schedule(RateSchedule.CONSTANT)
            .learningRate(1);
    training.steps(2).run();
    double[] expected =
        query(
                "SELECT value - gradient AS value FROM nn_trace('m', 'a a', 'a') WHERE tensor IN (SELECT tensor FROM nn_weight) ORDER BY tensor, i, j")
            .stream()
            .mapToDouble(row -> row.number("value"))
            .toArray();
    training.steps(3).replace(true).run();
    assertThat(weights("m")).containsExactly(expected, within(1e-6));
  }

  @Test
  @Tag(LANGUAGE)
  default void countsTheVocabularyInBinaryOrder() {
    languageModel("m", "é b _ b é rare", "_ 'secret' 'secret'", "-- only a comment")
        .minCount(2)
        .run();
    assertThat(column("SELECT concat(token, ' ', freq) FROM nn_vocab ORDER BY token_id"))
        .containsExactly("<s> 2", "</s> 2", "<unk> 1", "<str> 2", "_ 2", "b 2", "é 2");
  }

  @Test
  @Tag(LANGUAGE)
  default void nextTokenAgreesWithEvaluation() {
    Model model = languageModel("m", "a b c d e").epochs(3).run();
    query("UPDATE m SET body = 'a b c new e'");
    double total = 0;
    List<String> tokens = List.of("a", "b", "c", "<unk>", "e", "</s>");
    for (int i = 0; i < tokens.size(); i++) {
      String prompt = String.join(" ", tokens.subList(0, i)).replace("<unk>", "new");
      total -= Math.log(model.next(prompt).where("token", tokens.get(i)).only().number("p"));
    }
    assertThat(model.evaluate("m").where("metric", "perplexity").only().number("value"))
        .isCloseTo(Math.exp(total / 6), within(1e-4));
    assertThat(number("SELECT sum(p) FROM nn_next_token('m', NULL)")).isCloseTo(1, within(1e-6));
  }

  @Test
  @Tag(LANGUAGE)
  default void greedyGenerationRecitesAndStopsAtTheEnd() {
    Model model =
        languageModel("m", "SELECT COUNT(*) FROM t WHERE a = 'pw'")
            .epochs(25)
            .learningRate(0.05)
            .run();
    assertThat(model.generate("SELECT", new Sampling(50, 0, 0, 1, 1)).only().values())
        .containsExactly(1, "select count(*) from t where a = 'text'", 10);
    assertThat(model.generate("", new Sampling(2, 5, 1, 1, 1)).only().text("generated"))
        .isEqualTo("select count");
  }

  @Test
  @Tag(LANGUAGE)
  default void samplesFollowTheDistributionAndTheSeed() {
    Model model = languageModel("m", "a", "a", "a", "b").epochs(12).learningRate(0.03).run();
    double chance = model.next("").where("token", "a").only().number("p");
    var sampling = new Sampling(1, 1, 0, 500, 3);
    assertThat(model.generate("", sampling).where("generated", "a").list().size() / 500.0)
        .isCloseTo(chance, within(0.07));
    assertThat(model.generate("", sampling))
        .isEqualTo(model.generate("", sampling))
        .isNotEqualTo(model.generate("", new Sampling(1, 1, 0, 500, 4)));
  }

  @Test
  @Tag(LANGUAGE)
  default void generationComposesWithLateral() {
    Model model = languageModel("m", "a b", "c d").run();
    if (!hasArrays()) {
      // It is a procedure in T-SQL.
      refusal(() -> query("SELECT * FROM nn_generate('m', 'a', 5)"))
          .hasMessageContaining("nn_generate");
      return;
    }
    assertThat(
            column(
                "SELECT generated FROM m AS documents CROSS JOIN LATERAL nn_generate('m', body, 5) AS g ORDER BY body"))
        .containsExactly(
            model.generate("a b", new Sampling(5, 1, 0, 1, 1)).only().get("generated"),
            model.generate("c d", new Sampling(5, 1, 0, 1, 1)).only().get("generated"));
  }

  @Test
  @Tag(ROUTINES)
  default void wrongCallsAreErrorsAndNeverEmpty() {
    points(20);
    classifier("c").run();
    languageModel("l", "a b").run();
    """
    nn_predict('none', ARRAY[1])             | there is no model "none"
    nn_trace('none', ARRAY[1], 'x')          | there is no model "none"
    nn_next_token('none', 'a')               | there is no model "none"
    nn_tokenize('none', '')                  | there is no model "none"
    nn_next_token('c', 'a')                  | model "c" is not a language model
    nn_predict('l', ARRAY[1, 2, 3])          | model "l" is a language model
    nn_predict('c', ARRAY[1, 2])             | model "c" takes a vector of 3 numbers, not 2
    nn_predict('c', ARRAY[1, NULL, 2])       | holds a NULL, NaN or infinite value
    nn_trace('c', ARRAY[1, 2, 3], 'w')       | model "c" has no label "w"
    """
        .lines()
        .map(line -> line.split(" +\\| ", 2))
        .forEach(
            call -> refusal(() -> query("SELECT * FROM " + call[0])).hasMessageContaining(call[1]));
    String generate = hasArrays() ? "SELECT * FROM nn_generate(%s)" : "EXEC nn_generate %s";
    refusal(() -> query(generate.formatted("'none'")))
        .hasMessageContaining("there is no model \"none\"");
    refusal(() -> query(generate.formatted("'l', '', 5, -1")))
        .hasMessageContaining("temperature must be from 0 to 1000");
  }
}
