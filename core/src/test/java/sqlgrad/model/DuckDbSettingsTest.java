package sqlgrad.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sqlgrad.model.option.Tokenizer;
import sqlgrad.sql.Row;

/** No setting of a DuckDB connection changes what a command, a view or a function answers. */
class DuckDbSettingsTest {
  private static final String UNUSUAL =
      """
      SET default_order = 'desc'; SET default_null_order = 'nulls_first'; SET default_collation = 'nocase';
      SET integer_division = TRUE; SET ieee_floating_point_ops = FALSE; SET preserve_insertion_order = FALSE;
      SET preserve_identifier_case = FALSE; SET TimeZone = 'Asia/Kolkata'; SET error_on_division_by_zero = FALSE
      """;

  private static final List<String> QUERIES =
      List.of(
          "SELECT id, prediction, probability FROM risk",
          "SELECT r.* FROM customers AS c, nn_predict_row('churn', to_json(c)) AS r",
          "FROM nn_predict('m', [1, 2, 3])",
          "FROM nn_predict('M', [1, 2, 3])",
          "FROM nn_trace('m', [1, 2, 3], 'Y')",
          "SELECT model, shape, parameters FROM nn_model",
          "FROM nn_weight",
          "FROM nn_next_token('letters', 'aB')",
          "FROM nn_score('letters', 'aAbB')",
          "FROM nn_generate('letters', 'A', 10, samples := 3)",
          "FROM nn_neighbors('letters', 'A')",
          "FROM nn_analogy('letters', 'a', 'A', 'b')",
          "FROM nn_attention('letters', 'aAb')");

  @Test
  void resultsAreTheSameAndTheSettingsStay(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("a.csv"), "Name,Share\nb,50%\nB,\na,25%\n");
    try (Sqlgrad usual = Sqlgrad.open("jdbc:duckdb:");
        Sqlgrad unusual = Sqlgrad.open("jdbc:duckdb:")) {
      unusual.query(UNUSUAL);

      assertThat(results(unusual, file)).containsExactlyElementsOf(results(usual, file));
      assertThat(unusual.query("SELECT 7 / 2 AS x").only().get("x")).isEqualTo(3);
      unusual.query("SET integer_division = FALSE");
      assertThat(unusual.query("SELECT 7 / 2 AS x").only().get("x")).isEqualTo(3.5);
    }
  }

  private static List<Object> results(Sqlgrad db, Path file) {
    TableContract tables = () -> db;
    db.query(
        """
        CREATE TABLE points AS SELECT [i % 3, i % 5, i % 7] AS v, ['x', 'y', 'Y'][i % 3 + 1] AS label FROM range(30) AS r (i);
        CREATE TABLE customers (at_time TIMESTAMPTZ PRIMARY KEY, id INTEGER, plan VARCHAR COLLATE nocase, spend DOUBLE, churned BOOLEAN);
        INSERT INTO customers SELECT to_timestamp(i * 4000), i, ['gold', 'Gold', 'basic'][i % 3 + 1], nullif(i % 7, 0), i % 3 = 1 FROM range(60) AS r (i)
        """);
    db.load("loaded", List.of(file), null, false);
    Model churn = tables.churn().run();
    churn.createView("customers", "risk");
    tables.classifier("m").hidden(4, 2).run();
    tables.classifier("M").shuffle(false).run();
    Model letters =
        tables
            .languageModel("letters", "aAbB", "BbAa", "abAB")
            .tokenizer(Tokenizer.CHAR)
            .architecture(Architecture.TRANSFORMER)
            .layers(1)
            .heads(2)
            .run();
    List<Object> results = new ArrayList<>();
    for (String query : QUERIES) {
      results.add(
          db.query(query).stream().map(Row::values).map(Object::toString).sorted().toList());
    }
    results.add(db.query("FROM loaded ORDER BY id ASC"));
    results.add(churn.evaluate("customers"));
    results.add(churn.importance("customers"));
    results.add(letters.next("a"));
    results.add(db.model("m").layers());
    results.add(db.models().keep("model"::equals));
    return results;
  }
}
