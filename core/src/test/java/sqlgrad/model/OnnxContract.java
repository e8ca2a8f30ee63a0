package sqlgrad.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sqlgrad.model.option.IfExists;
import sqlgrad.sql.Row;

/** Networks that PyTorch and scikit-learn trained answer as they did there, on every engine. */
interface OnnxContract extends Fixture {
  Path FOLDER = Path.of("../core/src/test/resources/onnx");
  List<String> COLUMNS = List.of("a", "b", "c", "d");

  static JsonNode expected() {
    try {
      return new ObjectMapper().readTree(FOLDER.resolve("expected.json").toFile());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  default OnnxImport imported(String name) {
    return db().importOnnx(FOLDER.resolve(name + ".onnx"));
  }

  /** Makes a table of the model's name, whose rows also have all their numbers as the vector v. */
  default void loadInputs(String name) {
    JsonNode rows = expected().get(name).get("rows");
    withVectors(
        name,
        rows.size(),
        id -> {
          List<Object> cells = new ArrayList<>();
          rows.get(id).forEach(cell -> cells.add(cell.isNull() ? null : cell.asDouble()));
          cells.add("none");
          return cells;
        });
  }

  private void withVectors(String name, int rows, IntFunction<List<?>> row) {
    table(name + "_given", "a FLOAT8, b FLOAT8, c FLOAT8, d FLOAT8, kind VARCHAR", rows, row);
    query("CREATE TABLE %1$s AS SELECT *, ARRAY[a, b, c, d] AS v FROM %1$s_given".formatted(name));
  }

  default List<Row> scored(Model model, String source) {
    List<Row> rows = new ArrayList<>();
    model.predict(source, (columns, each) -> each.forEachRemaining(rows::add));
    rows.sort((a, b) -> Integer.compare(a.integer("id"), b.integer("id")));
    return rows;
  }

  default void assertAnswers(Model model, String name) {
    JsonNode outputs = expected().get(name).get("outputs");
    List<Row> rows = scored(model, name);
    assertThat(rows).hasSize(outputs.size());
    for (Row row : rows) {
      JsonNode output = outputs.get(row.integer("id"));
      for (int k = 0; k < output.size(); k++) {
        assertThat(
                row.number(
                    output.size() == 1 ? "prediction" : "probability_" + model.labels().get(k)))
            .as(name)
            .isCloseTo(output.get(k).asDouble(), within(1e-5));
      }
    }
  }

  /** One of each kind, for an engine that is slow to start a statement. */
  default Stream<String> networks() {
    return hasRoutines() && hasArrays()
        ? expected().propertyStream().map(entry -> entry.getKey())
        : Stream.of("torch_batch_norm", "torch_smooth", "torch_others", "sklearn_logistic");
  }

  @Test
  default void importedNetworksAnswerAsTheirFrameworksDo() {
    networks()
        .forEach(
            name -> {
              loadInputs(name);
              Model model = imported(name).features(COLUMNS).run();
              assertAnswers(model, name);
              if (expected().get(name).has("labels")) {
                assertThat(model.labels().toString())
                    .isEqualTo(
                        expected()
                            .get(name)
                            .get("labels")
                            .valueStream()
                            .map(JsonNode::asText)
                            .toList()
                            .toString()
                            .replace("False, True", "0, 1"));
              }
            });
  }

  @Test
  default void withoutFeaturesTheInputIsOneVectorOrItsNamedColumns() {
    for (String name : List.of("torch_batch_norm", "sklearn_linear", "sklearn_columns")) {
      loadInputs(name);
      assertAnswers(imported(name).run(), name);
    }
    table("plain", "a INTEGER", 1, id -> List.of(1));
    assertThatThrownBy(
            () -> db().model("sklearn_linear").predictInto("plain", "scored", IfExists.FAIL))
        .hasMessageContaining("import it again with --features");
  }

  /** Rows as sklearn_mlp learnt them, with the class that it was to give each. */
  default void labelled(int count) {
    var random = new Random(3);
    withVectors(
        "labelled",
        count,
        id -> {
          double[] z = random.doubles(3, -2, 2).toArray();
          double[] x = {0.997 + 0.002 * z[0], 2019 + 3 * z[1], 3e6 + 9e5 * z[2], 20};
          String kind = z[0] > Math.max(z[1], z[2]) ? "low" : z[1] > z[2] ? "middle" : "high";
          return Arrays.asList(x[0], x[1], x[2], x[3], kind);
        });
  }

  @Test
  default void anImportedModelIsEvaluatedExplainedExportedAndTrainedFurther(@TempDir Path folder) {
    labelled(100);
    Model model = imported("sklearn_mlp").as("m").features(COLUMNS).run();
    double before = metric("m", "labelled", "log_loss");
    assertThat(metric("m", "labelled", "accuracy")).isGreaterThan(0.9);
    assertThat(model.importance("labelled").texts("column")).endsWith("d");
    model.export(folder.resolve("m"));
    db().importModel(folder.resolve("m"), "copy", false);
    assertThat(metric("copy", "labelled", "log_loss")).isEqualTo(before);

    db().train("m").from("labelled").resume(true).validation(0).epochs(3).run();
    assertThat(metric("m", "labelled", "log_loss")).isLessThan(before);
    assertThat(model.card().text("target_column")).isEqualTo("kind");
    refusal(
            () ->
                db().model("copy").evaluate("SELECT a, b, c, d, kind, kind AS other FROM labelled"))
        .hasMessageContaining("--target");
  }

  @Test
  default void trainingOnLargeInputsKeepsWhatWasLearnt() {
    labelled(100);
    Model model = imported("sklearn_mlp").as("m").target("kind").run();
    double before = metric("m", "labelled", "accuracy");
    db().train("m").from("labelled").resume(true).validation(0).epochs(2).run();
    assertThat(model.card().number("input_scale")).isEqualTo(1);
    assertThat(model.labels()).containsExactly("high", "low", "middle");
    assertThat(metric("m", "labelled", "accuracy"))
        .isGreaterThanOrEqualTo(before - 0.01)
        .isGreaterThan(0.9);
  }
}
