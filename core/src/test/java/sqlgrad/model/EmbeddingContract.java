package sqlgrad.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.junit.jupiter.api.Test;
import sqlgrad.sql.Row;

/** The last hidden layer and the trace of a row, on the engines that have every function. */
interface EmbeddingContract extends OnnxContract, TableContract {
  private static void assertHidden(List<Row> rows, String name) {
    assertThat(rows).isNotEmpty();
    for (Row row : rows) {
      JsonNode hidden = OnnxContract.expected().get(name).get("hidden").get(row.integer("id"));
      assertThat(row.vector("embedding"))
          .containsExactly(
              hidden.valueStream().mapToDouble(JsonNode::asDouble).toArray(), within(1e-5));
    }
  }

  private static String json(Row row) {
    return "{\"a\": %s, \"b\": %s, \"c\": %s, \"d\": %s}"
        .formatted(COLUMNS.stream().map(row::get).toArray());
  }

  @Test
  default void everyRouteGivesTheLastHiddenLayer() {
    for (String name : List.of("torch_bounded", "torch_smooth")) {
      loadInputs(name);
      Model model = imported(name).features(COLUMNS).run().embedding(true);
      imported(name).as("whole").replace(true).run();
      model.createView(name, name + "_view");
      assertHidden(scored(model, name), name);
      assertHidden(query("SELECT * FROM " + name + "_view"), name);
      assertHidden(query("SELECT id, nn_embed('whole', v) AS embedding FROM " + name), name);
      String first = json(query("SELECT * FROM " + name + " WHERE id = 0").get(0));
      assertHidden(query("SELECT 0 AS id, nn_embed_row({}, {}) AS embedding", name, first), name);
    }
    assertThat(column("SELECT nn_embed('whole', CAST(NULL AS FLOAT8[]))")).containsOnlyNulls();
  }

  @Test
  default void aViewKeepsItsEmbeddingWhenItsModelChanges() {
    loadInputs("torch_others");
    query("ALTER TABLE torch_others RENAME v TO embedding");
    imported("torch_smooth").as("m").run().embedding(true).createView("torch_others", "like_this");
    imported("torch_others").as("m").replace(true).run();
    List<Row> rows = query("SELECT * FROM like_this");
    assertHidden(rows, "torch_others");
    assertThat(rows.get(0).vector("source_embedding")).hasSize(4);

    Model linear = imported("sklearn_linear").run().embedding(true);
    refusal(() -> scored(linear, "torch_others")).hasMessageContaining("no hidden layer");
    refusal(() -> query("SELECT nn_embed('sklearn_linear', ARRAY[1, 2, 3, 4])"))
        .hasMessageContaining("no hidden layer");
  }

  @Test
  default void aRowOfJsonIsTracedAsItIsPredicted() {
    loadInputs("torch_others");
    imported("torch_others").features(COLUMNS).run();
    customers(60);
    churn().run();
    String customer =
        "{\"plan\": \"pro\", \"spend\": 5, \"joined\": null, \"active\": true, \"taste\": [1, 2], \"note\": null, \"worth\": 3}";
    String first = json(query("SELECT * FROM torch_others WHERE id = 0").get(0));
    for (List<String> call : List.of(List.of("torch_others", first), List.of("churn", customer))) {
      List<Row> classes = query("SELECT * FROM nn_predict_classes({}, {})", call.toArray());
      assertThat(
              number(
                  "SELECT value FROM nn_trace({}, {}, {}) WHERE tensor = 'loss'",
                  call.get(0),
                  call.get(1),
                  classes.get(0).text("label")))
          .isCloseTo(-Math.log(classes.get(0).number("probability")), within(1e-4));
    }
  }

  @Test
  default void aLargeTargetIsLearntFurtherFromTheSamePredictions() {
    loadInputs("torch_smooth");
    Model model = imported("torch_smooth").features(COLUMNS).run();
    Training training =
        db().train("torch_smooth")
            .from("SELECT a, b, c, d, 1e5 * a AS price FROM torch_smooth")
            .resume(true)
            .validation(0);
    training.learningRate(1e-15).epochs(1).run();
    assertAnswers(model, "torch_smooth");
    assertThat(model.epochs().list().get(0).number("loss")).isBetween(0.5, 3.0);
  }

  @Test
  default void noActivationFailsOnExtremeInputs() {
    table(
        "extremes",
        "a DOUBLE PRECISION, b DOUBLE PRECISION, c DOUBLE PRECISION, d DOUBLE PRECISION, y INTEGER",
        8,
        id ->
            List.of(id % 2 == 0 ? 1e-30 : -300.0, id < 4 ? 1e-60 : 500.0, 0.0, id * 1e-20, id % 3));
    for (String name : List.of("torch_smooth", "torch_others")) {
      Model model = imported(name).features(COLUMNS).run();
      assertThat(scored(model.embedding(true), "extremes"))
          .allMatch(row -> Double.isFinite(row.number("prediction")));
      assertThat(model.explain("extremes", 1).list()).hasSize(8);
      db().train(name).from("extremes").resume(true).validation(0).epochs(1).run();
      assertThat(model.epochs().only().number("loss")).isFinite();
    }
  }
}
