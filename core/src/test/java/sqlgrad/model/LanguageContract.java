package sqlgrad.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import sqlgrad.model.option.Tokenizer;
import sqlgrad.sql.Row;
import sqlgrad.sql.Rows;

/** The language model's toolkit, on every engine. */
interface LanguageContract extends Fixture {
  default Model shop(int epochs) {
    db().loadCorpus("demo_queries");
    return db().train("demo_sql")
        .from("demo_queries")
        .text("text")
        .context(3)
        .embedding(4)
        .hidden(8)
        .learningRate(0.03)
        .epochs(epochs)
        .run();
  }

  @Test
  @Tag(LANGUAGE)
  default void everyQueryOfTheCookbookGivesRows() throws IOException {
    shop(1);
    List<String> queries =
        Pattern.compile("(?s)```sql\n(.*?)```")
            .matcher(
                Files.readString(
                        Path.of(hasArrays() ? "../docs/cookbook.md" : "../docs/cookbook-tsql.md"))
                    .split("## Rows like this one", 2)[0])
            .results()
            .map(block -> block.group(1))
            .toList();
    assertThat(queries)
        .hasSize(17)
        .allSatisfy(query -> assertThat(db().query(query).list()).as(query).isNotEmpty());
  }

  @Test
  @Tag(LANGUAGE)
  default void scoringAllPositionsAgreesWithAskingOneByOne() {
    Model model = languageModel("m", "a b c d").run();
    List<Row> scored = model.score("a B new" + " d".repeat(300)).list();
    assertThat(scored).hasSize(304);
    assertThat(scored.get(303).text("token")).isEqualTo("</s>");
    Rows next = model.next("a b");
    double p = next.where("token", "<unk>").only().number("p");
    assertThat(scored.get(2).values().subList(0, 2)).containsExactly(3, "new");
    assertThat(scored.get(2).flag("known")).isFalse();
    assertThat(scored.get(2).number("p")).isCloseTo(p, within(1e-6));
    assertThat(scored.get(2).number("surprisal"))
        .isCloseTo(-Math.log(p) / Math.log(2), within(1e-5));
    assertThat(scored.get(2).text("expected")).isEqualTo(next.list().get(0).text("token"));
    assertThat(scored.get(290).number("p"))
        .isCloseTo(model.next("d d d").where("token", "d").only().number("p"), within(1e-6));
    assertThat(column("SELECT token FROM nn_score('m', NULL)")).containsExactly("</s>");
  }

  @Test
  @Tag(LANGUAGE)
  default void neighboursAndAnalogiesAreCosines() {
    Model model = languageModel("m", "a b c d d e").embedding(2).steps(0).run();
    int[][] vectors = {{1, 0}, {1, 1}, {-1, 0}, {-2, 2}, {3, 4}};
    for (int i = 0; i < vectors.length; i++) {
      setRows("parameter = 'embedding' AND i = " + (i + 3), vectors[i][0], vectors[i][1]);
    }
    assertThat(model.neighbors("A", 1).stream().map(row -> row.text("token")))
        .containsExactly("b", "e", "d", "c");
    assertThat(model.neighbors("a", 1).where("token", "e").only().number("cosine"))
        .isCloseTo(0.6, within(1e-6));
    assertThat(model.neighbors("a", 2).only().text("token")).isEqualTo("d");
    Row answer = model.analogy("a", "b", "c", 1).list().get(0);
    assertThat(answer.text("token")).isEqualTo("d");
    assertThat(answer.number("cosine")).isCloseTo(1, within(1e-6));
    refusal(() -> model.neighbors("zebra", 1)).hasMessage("\"zebra\" is not in the vocabulary");
  }

  @Test
  @Tag(LANGUAGE)
  default void rowsLimitWhatMayFollow() {
    Model model = languageModel("m", "select a from m join gone", "update gone set b").run();
    var sampling = new Sampling(1, 5, 0, 20, 1);
    assertThat(
            model.generateFromCatalog("select a from", sampling).stream()
                .map(row -> row.text("generated")))
        .containsOnly("select a from m");
    assertThat(column("SELECT token FROM nn_follow")).isEmpty();
    query(
        "INSERT INTO nn_follow VALUES ('m', '<s>', 'a'), ('m', 'a', 'b'), ('m', 'a', 'set'), ('m', 'b', 'zebra'), ('m', 'set', '</s>')");
    assertThat(
            model.generate("", new Sampling(9, 5, 0, 20, 1)).stream()
                .map(row -> row.text("generated")))
        .containsOnly("a b", "a set");
  }

  @Test
  @Tag(LANGUAGE)
  default void cutsProseIntoWordsOrCharacters() {
    languageModel("words", "x").tokenizer(Tokenizer.WORD).steps(0).run();
    languageModel("letters", "x").tokenizer(Tokenizer.CHAR).steps(0).run();
    String roundTrip =
        hasArrays()
            ? "SELECT nn_detokenize({}, array_agg(token ORDER BY pos)) FROM nn_tokenize({}, {})"
            : "SELECT nn_detokenize({}, (SELECT token FROM nn_tokenize({}, {}) ORDER BY pos FOR JSON PATH))";
    assertThat(column(roundTrip, "words", "words", "O Roméo,  don't -- go!"))
        .containsExactly("o roméo, don't - - go!");
    assertThat(column(roundTrip, "letters", "letters", "A\n😀 b")).containsExactly("A\n😀 b");
    assertThat(column("SELECT token FROM nn_tokenize('words', {}) ORDER BY pos", "O,  don't--"))
        .containsExactly("o", ",", "don't", "-", "-");
    assertThat(column("SELECT token FROM nn_tokenize('letters', {}) ORDER BY pos", "A\n😀 "))
        .containsExactly("A", "\n", "😀", " ");
    query(
        "INSERT INTO words SELECT concat('It is the ', n, 'th night') FROM generate_series(1, 30) AS nights (n)");
    assertThat(
            db().train("prose").from("words").text("body").steps(0).run().card().text("tokenizer"))
        .isEqualTo("word");
  }

  @Test
  @Tag(LANGUAGE)
  default void repeatsOfAShapeAreTrainedOnOnce() {
    Training training = languageModel("m", "select a", "SELECT b = 0");
    query(
        "INSERT INTO m SELECT concat('select b = ', n) FROM generate_series(1, 500) AS numbers (n)");
    assertThat(training.run().card().count("examples")).isEqualTo(3 + 5);
  }
}
