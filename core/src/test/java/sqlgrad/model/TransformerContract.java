package sqlgrad.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sqlgrad.model.option.Tokenizer;
import sqlgrad.sql.Row;

/** What a transformer does on every engine. {@code check} proves its training. */
interface TransformerContract extends WorkContract {
  @Test
  default void aLaterTokenNeverChangesAnEarlierDistribution() {
    Model model = transformer("m").layers(2).steps(0).run();
    List<Row> whole = model.score("a b c d e f g h i").list();
    for (int kept : List.of(1, 3, 7)) {
      String other = "a b c d e f g h i".substring(0, 2 * kept) + "l k new a b";
      assertThat(model.score(other).list().subList(0, kept)).isEqualTo(whole.subList(0, kept));
      assertThat(model.attention(other).where("pos", kept))
          .isEqualTo(model.attention("a b c d e f g h i").where("pos", kept));
    }
    assertThat(model.score("b b c").list().get(2))
        .as("an earlier one does")
        .isNotEqualTo(whole.get(2));
  }

  @Test
  default void aTransformersFunctionsAgreePastItsContext() {
    Model model = transformer("m").run();
    assertThat(model.epochs().only().count("examples"))
        .as("every token and end, and no padding")
        .isEqualTo(13 + 3 + 5 + 2);
    assertThat(model.epochs().only().count("steps")).isEqualTo(2);

    String text = "a b c d e f g h i j k l";
    query("DELETE FROM m WHERE body <> {}", text);
    List<Row> scored = model.score(text).list();
    assertThat(model.evaluate("m").where("metric", "log_loss").only().number("value"))
        .isCloseTo(
            -scored.stream().mapToDouble(row -> row.number("log_p")).average().orElseThrow(),
            within(1e-5));
    for (int before : List.of(0, 4, 5, 8)) {
      String prompt = text.substring(0, 2 * before);
      String token = scored.get(before).text("token");
      assertThat(model.next(prompt).where("token", token).only().number("p"))
          .isCloseTo(scored.get(before).number("p"), within(1e-6));
    }
    assertThat(number("SELECT value FROM nn_trace('m', 'a b c d e f', 'g') WHERE tensor = 'loss'"))
        .isCloseTo(-scored.get(6).number("log_p"), within(1e-5));
    assertThat(model.neighbors("a", 1).list()).hasSize(13);
    assertThat(model.audit("m", null).only().flag("unusual")).isFalse();
  }

  @Test
  default void keptKeysAndValuesGiveWhatReadingAfreshDoes() {
    Training training = transformer("m").layers(2).epochs(3);
    query("DELETE FROM m WHERE body LIKE '%(%'");
    Model model = training.run();
    int longest = 0;
    for (String prompt : List.of("", "a b c", "a b c d e f g")) {
      var sampling = new Sampling(9, 0.3, 0, 1, prompt.length());
      longest = Math.max(longest, assertDrawsAsAskingOneByOne(model, prompt, sampling));
    }
    assertThat(longest).as("past the context").isGreaterThan(5);
  }

  @Test
  default void insertsOfATransformerAnswerAsItDid() {
    var script = new StringBuilder();
    try (Sqlgrad duckdb = Sqlgrad.open("jdbc:duckdb:")) {
      Model model = transformer("m").steps(0).run();
      model.inserts(Dialect.DUCKDB, line -> script.append(line).append('\n'));
      duckdb.query(script.toString());
      assertThat(duckdb.model("m").next("a b").list().get(0).number("p"))
          .isCloseTo(model.next("a b").list().get(0).number("p"), within(1e-5));
    }
  }

  @Test
  default void attentionIsADistributionOverEarlierTokens() {
    transformer("m").layers(2).steps(0).run();
    List<Row> sums =
        query(
            "SELECT layer, head, pos, min(token) AS token, sum(weight) AS total, min(attended_pos) AS low, max(attended_pos) AS high"
                + " FROM nn_attention('m', 'a b new d e f g') GROUP BY 1, 2, 3 ORDER BY 1, 2, 3");
    assertThat(sums)
        .hasSize(2 * 2 * 8)
        .allSatisfy(row -> assertThat(row.number("total")).isCloseTo(1, within(1e-5)));
    assertThat(sums).allMatch(row -> row.integer("high") == row.integer("pos"));
    assertThat(sums.subList(0, 8).stream().map(row -> row.text("token") + row.integer("low")))
        .containsExactly("<s>0", "a0", "b0", "new0", "d0", "e3", "f3", "g3");
    languageModel("w", "a").steps(0).run();
    refusal(() -> db().model("w").attention("a")).hasMessage("model \"w\" is not a transformer");
  }

  @Test
  default void aTransformerRemembersWhatAWindowOfOneCannot(@TempDir Path folder) {
    Training training =
        languageModel("m", "a x y a", "b x y b")
            .architecture(Architecture.TRANSFORMER)
            .context(6)
            .embedding(8)
            .layers(1)
            .heads(1)
            .hidden(8)
            .learningRate(0.02)
            .batch(4);
    query("INSERT INTO m SELECT body FROM m, generate_series(1, 49) AS copies (n)");
    interruptAfter(1, training.tokenizer(Tokenizer.WORD).epochs(5));
    db().train("m").resume(true).run().export(folder.resolve("m"));
    Model copy = db().importModel(folder.resolve("m"), "copy", false);
    assertThat(
            Stream.of("a", "b")
                .map(
                    prompt ->
                        copy.generate(prompt, new Sampling(9, 0, 0, 1, 1))
                            .only()
                            .text("generated")))
        .containsExactly("a x y a", "b x y b");
  }
}
