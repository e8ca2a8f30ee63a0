package sqlgrad.engine.duckdb;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import sqlgrad.encode.Encoding;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Version;
import sqlgrad.nn.Chain;
import sqlgrad.sql.Name;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;

/**
 * What {@code nn_answer} does, written out for one model, as a query on rows that have their cells
 * and an {@code nn_scorer}. Its views call that as a macro.
 */
record Answers(Engine engine, String model) {
  /** Matches the name of each such macro. */
  static final String NAMES = "nn_answer_[0-9a-f]{12}";

  private static final Sql GIVEN = Sql.of("query_table(rows)");

  /** What a vector model's ramps would give, unless one of them would clip or fill. */
  private static final String WHOLE_VECTOR =
      "WHEN ${schema}.nn_magnitude(nn_elements, 0) <= 1e6 * nn_net.input_scale THEN ${schema}.nn_scale(nn_elements, nn_net.input_scale)";

  Name macro() {
    String digest = UUID.nameUUIDFromBytes(model.getBytes(UTF_8)).toString();
    return engine.schema().child("nn_answer_" + digest.substring(24));
  }

  void define(Version version) {
    create(unrolled(version, GIVEN));
  }

  /** What is left for the views keeps nothing of the model, and suits whichever comes next. */
  void forget(boolean viewsRemain) {
    if (viewsRemain) {
      create(general(GIVEN));
    } else {
      engine.database().execute("DROP MACRO TABLE IF EXISTS {}", macro());
    }
  }

  private void create(Sql query) {
    engine.database().execute("CREATE OR REPLACE MACRO {}(rows) AS TABLE\n{}", macro(), query);
  }

  /** It is quick to plan, and suits any model. */
  Sql general(Sql rows) {
    return engine.template("engine/duckdb/answer.sql").with("rows", rows).sql();
  }

  Sql unrolled(Version version, Sql rows) {
    var chain = new Chain(version.network());
    int first = version.network().layers().get(0).number();
    Map<String, Sql> values = new HashMap<>(Map.of("input", Sql.of("nn_input")));
    for (Chain.Tensor tensor : chain.tensors()) {
      values.put(
          tensor.input().name(),
          Sql.of(
              "nn_net.layers[{}].{}",
              tensor.layer() - first + 1,
              Sql.identifier(tensor.parameter())));
    }
    Template files = engine.template("engine/duckdb/unrolled_answer.sql");
    Sql shortcut = Encoding.of(version) == Encoding.VECTOR ? files.fill(WHOLE_VECTOR) : Sql.EMPTY;
    return files
        .with("rows", rows)
        .with("version", version.id())
        .with(
            "encoded",
            new UnrolledEncoder(engine, Sql.of("{}", version.id()))
                .encode(Sql.of("nn_start"), "0", shortcut))
        .with(
            "prediction",
            new Pipeline(chain.example().only("prediction"), values::get, chain.sizes())
                .expression())
        .sql();
  }
}
