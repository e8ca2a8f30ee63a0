package sqlgrad.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import sqlgrad.model.option.IfExists;
import sqlgrad.model.option.Tokenizer;
import sqlgrad.sql.Name;
import sqlgrad.sql.Row;
import sqlgrad.sql.Rows;

/** A model moves between any two engines, whole. DuckDB is the other end. */
interface ExportContract extends SharedFixture {
  @ParameterizedTest
  @EnumSource
  default void oldExportsAnswerAsTheyDid(ReleasedFormat format, @TempDir Path folder)
      throws IOException {
    for (String name : format.exportsFor(this)) {
      db().importModel(
              Files.write(folder.resolve(name), format.read(name + ".jsonl")), null, false);
    }
    format.verifyExported(this);
  }

  @Test
  @Tag(LANGUAGE)
  default void aModelGoesThereAndBackUnchanged(@TempDir Path folder) throws IOException {
    customers(60);
    churn().epochs(2).run();
    Model text = languageModel("m", "a b c", "a c b", "b 'x'", "c").validation(0.25).run();
    var marked = new Row(List.of("shape", "text", "users"), List.of("digest", "a", "ann"));
    text.accept(new Rows(marked.columns(), List.of(marked)));
    query("INSERT INTO nn_follow VALUES ('m', 'a', 'b')");
    try (Sqlgrad duckdb = Sqlgrad.open("jdbc:duckdb:")) {
      TableContract other = () -> duckdb;
      other.customers(60);
      for (String name : List.of("churn", "m")) {
        Path first = folder.resolve(name + ".jsonl");
        Path second = folder.resolve("again.jsonl");
        db().model(name).export(first);
        duckdb.importModel(first, null, false).export(second);
        assertThat(second).hasSameTextualContentAs(first);
        refusal(() -> db().importModel(second, null, false)).hasMessageContaining("already exists");
        db().importModel(second, null, true).export(second);
        assertThat(second).hasSameTextualContentAs(first);
      }
      for (String query :
          List.of(
              "SELECT probability FROM customers AS c CROSS JOIN LATERAL nn_predict_row('churn', to_json(c)) AS r ORDER BY id",
              "SELECT p FROM nn_score('m', 'a c new b') ORDER BY pos")) {
        assertThat(numbers(column(query)))
            .containsExactly(numbers(other.column(query)), within(1e-5));
      }
      assertThat(other.number("SELECT audit_threshold FROM nn_version WHERE model = 'm'"))
          .isPositive();
      other.db().train("churn").from("customers").resume(true).epochs(3).run();
      db().train("churn").from("customers").resume(true).epochs(3).run();
      assertThat(weights("churn")).containsExactly(other.weights("churn"), within(1e-4));
    }
  }

  @Test
  @Tag(ROUTINES)
  default void insertsStoreTheSameModel(@TempDir Path folder) {
    var script = new StringBuilder();
    try (Sqlgrad duckdb = Sqlgrad.open("jdbc:duckdb:")) {
      TableContract other = () -> duckdb;
      other.customers(60);
      Model model = other.churn().target("worth").run();
      model.inserts(Dialect.of(location()), line -> script.append(line).append('\n'));
      model.export(folder.resolve("expected"));
    }
    assertThat(folder.resolve("expected")).content().doesNotContainPattern("-0\\.0\\b");
    db().query(script.toString());
    db().model("churn").export(folder.resolve("actual"));
    assertThat(folder.resolve("actual")).hasSameTextualContentAs(folder.resolve("expected"));
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  @Tag(LANGUAGE)
  default void oddNamesAndTextStayDataInEveryArgument(long seed, @TempDir Path folder) {
    var odd = new OddText(seed);
    String table = asName(odd.name());
    String number = asName(odd.name());
    String words = asName(odd.name());
    String target = asName(odd.name());
    String view = asName(odd.name());
    String name = odd.text();
    List<String> labels = List.of(asName(odd.text()), asName(odd.text()));
    query(
        "CREATE TABLE {} AS SELECT n * 0.37 AS {}, concat({}, n % 3) AS {}, CASE WHEN n % 2 = 0 THEN {} ELSE {} END AS {} FROM generate_series(1, 30) AS numbers (n)",
        Name.of(table),
        Name.of(number),
        odd.text(),
        Name.of(words),
        labels.get(0),
        labels.get(1),
        Name.of(target));
    String source = Name.of(table).quoted();
    Training training =
        db().train(name)
            .from(source)
            .test(source)
            .target(target)
            .features(List.of(number, words))
            .positive(labels.get(0))
            .splitBy(number)
            .hidden(2)
            .epochs(2);
    interruptAfter(1, training);
    Model model = db().train(name).resume(true).run();
    model.createView(source, Name.of(view).quoted());
    training.onlyIfBetter(true).run();
    model.export(folder.resolve("model"));
    db().importModel(folder.resolve("model"), null, true).rollBack();
    model.predictInto(source, Name.of(asName(odd.name())).quoted(), IfExists.FAIL);
    assertThat(column("SELECT prediction FROM {}", Name.of(view))).hasSize(30).isSubsetOf(labels);
    assertThat(model.explain(source, 0).stream().map(row -> row.text("column")))
        .containsOnly(number, words);

    var script = new StringBuilder();
    model.inserts(Dialect.of(location()), line -> script.append(line).append('\n'));
    model.drop();
    db().query(script.toString());
    assertThat(db().model(name).labels()).containsExactlyInAnyOrderElementsOf(labels);

    String prompt = odd.text();
    Model writer =
        db().train(odd.text())
            .from(source)
            .text(words)
            .tokenizer(Tokenizer.CHAR)
            .context(2)
            .embedding(2)
            .hidden(2)
            .steps(1)
            .run();
    assertThat(writer.generate(prompt, new Sampling(0, 1, 0, 1, 1)).only().text("generated"))
        .isEqualTo(prompt);
    assertThat(writer.score(prompt).list()).hasSize(prompt.codePointCount(0, prompt.length()) + 1);
    refusal(() -> writer.neighbors(prompt.replace("\n", ""), 1))
        .hasMessageContaining("not in the vocabulary");
    assertThat(writer.audit(source, words).list()).hasSize(3);
    assertThat(number("SELECT count(*) FROM {}", Name.of(table))).isEqualTo(30);
  }

  private static double[] numbers(List<Object> values) {
    return values.stream().mapToDouble(value -> ((Number) value).doubleValue()).toArray();
  }
}
