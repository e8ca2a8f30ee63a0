package sqlgrad.model;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import sqlgrad.sql.Row;

/** A small network that is made, set and stepped by hand, from psql. */
interface TeachingContract extends TableContract {
  private void line(String name) {
    query(
        "SELECT nn_create_model({}, 1, ARRAY[1], lr => 0.001, optimizer => 'sgd', schedule => 'constant')",
        name);
  }

  private void examples() {
    table(
        "examples",
        "x FLOAT8[], y DOUBLE PRECISION",
        2,
        id -> List.of(db().engine().syntax().vector(10.0 + 10 * id), 21 + 20 * id));
  }

  @Test
  default void weightsThatWereSetByHandKeepTheirMeaning() {
    examples();
    line("set");
    query("SELECT nn_set_weight('set', 'layer1.weight', 0, 0, 2)");
    line("edited");
    query(
        "UPDATE nn_version_tensor SET elements = '{2}' WHERE parameter = 'weight' AND version = (SELECT version FROM nn_name WHERE model = 'edited')");
    for (String name : List.of("set", "edited")) {
      assertThat(
              number("SELECT value FROM nn_trace({}, ARRAY[10], 21) WHERE tensor = 'loss'", name))
          .isEqualTo(1);
      query("CALL nn_train({}, 'examples', 'x', 'y', steps => 1)", name);
      // Each prediction is 1 too low, so the gradients are -2 and -2 times the mean input.
      assertThat(
              column(
                  "SELECT round(value::numeric, 5)::float8 FROM nn_weight WHERE model = {} ORDER BY tensor",
                  name))
          .containsExactly(0.002, 2.03);
      assertThat(predictions(name, "examples", "prediction"))
          .containsExactly(new double[] {20.302, 40.602}, within(1e-4));
    }
  }

  @Test
  default void firstWeightsGetScaledInputsAndAsManyStepsAsAreAsked() {
    examples();
    line("m");
    query("CALL nn_train('m', 'examples', 'x', 'y', steps => 5)");
    assertThat(db().model("m").card().number("input_scale")).isEqualTo(20);
    assertThat(number("SELECT sum(steps) FROM nn_run")).isEqualTo(5);
    query("CALL nn_train('m', 'examples', epochs => 2, steps => 5)");
    query("CALL nn_train('m', 'examples')");
    assertThat(number("SELECT sum(steps) FROM nn_run")).isEqualTo(8);
  }

  @Test
  default void theCookbookPrintsWhatItShows() throws IOException {
    customers(60);
    churn().hidden(32).run();
    query(
        "SELECT set_config('search_path', concat(current_setting('search_path'), ', ', extnamespace::regnamespace), FALSE) FROM pg_extension WHERE extname = 'vector'");
    String page = Files.readString(Path.of("../docs/cookbook.md"));
    List<Row> printed = List.of();
    int compared = 0;
    for (MatchResult block :
        Pattern.compile("(?s)```(\\w+)\n(.*?)```")
            .matcher(page.substring(page.indexOf("## Rows like this one")))
            .results()
            .toList()) {
      if (block.group(1).equals("sql")) {
        for (String statement : block.group(2).lines().collect(joining(" ")).split("(?<=;) ", -1)) {
          printed = db().query(statement).list();
        }
        assertThat(printed).isNotEmpty();
      } else {
        assertThat(printed.stream().map(TeachingContract::rounded))
            .containsExactlyElementsOf(block.group(2).replaceAll(" +", " ").lines().toList());
        compared++;
      }
    }
    assertThat(compared).isEqualTo(2);
  }

  private static String rounded(Row row) {
    return row.values().stream()
        .filter(Objects::nonNull)
        .map(
            value ->
                value instanceof Number number
                    ? new BigDecimal("%.5f".formatted(number.doubleValue()))
                        .stripTrailingZeros()
                        .toPlainString()
                    : value.toString())
        .collect(joining(" "));
  }

  @Test
  default void aWeightThatIsNotThereIsRefused() {
    line("m");
    refusal(() -> query("SELECT * FROM nn_predict_row('m', '{\"x\": [1]}')"))
        .hasMessageContaining("knows no columns");
    refusal(() -> query("SELECT nn_set_weight('m', 'layer2.bias', 0, 0, 1)"))
        .hasMessageContaining("It has layer1.bias, layer1.weight");
    refusal(() -> query("SELECT nn_set_weight('m', 'layer1.bias', 0, 1, 1)"))
        .hasMessageContaining("j from 0 to 0");
    refusal(() -> query("SELECT nn_set_weight('m', 'layer1.bias', 0, 0, 'NaN')"))
        .hasMessageContaining("finite");
  }
}
