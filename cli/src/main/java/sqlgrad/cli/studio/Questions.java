package sqlgrad.cli.studio;

import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import sqlgrad.engine.Limit;
import sqlgrad.model.Model;
import sqlgrad.model.Sampling;
import sqlgrad.sql.Row;
import sqlgrad.sql.Rows;

/** What the API can be asked about a model. None takes SQL, or the name of a table or a file. */
final class Questions {
  /** Those that need nothing but the model. */
  static final Map<String, BiFunction<Model, Arguments, Rows>> GET =
      Map.of(
          "card", (model, given) -> only(model.card()),
          "layers", (model, given) -> model.layers(),
          "epochs", (model, given) -> model.inspect().history(),
          "fields", (model, given) -> model.inspect().fields(),
          "neurons", (model, given) -> model.inspect().neurons(128),
          "confusion", (model, given) -> model.inspect().confusion(),
          "mistakes", (model, given) -> model.inspect().mistakes(18));

  static final Map<String, BiFunction<Model, Arguments, Rows>> POST =
      Map.of(
          "predict", (model, given) -> model.predict(given.vector("input")),
          "activations", (model, given) -> model.inspect().activations(given.vector("input")),
          "predict-row", (model, given) -> model.inspect().predict(given.row("row")),
          "explain", (model, given) -> model.inspect().explain(given.row("row")),
          "next", (model, given) -> model.next(given.text("text")).first(top(given)),
          "score", (model, given) -> model.score(given.text("text")),
          "attention", (model, given) -> model.attention(given.text("text")),
          "neighbors", (model, given) -> model.neighbors(given.text("token"), 1).first(top(given)),
          "generate", (model, given) -> model.generate(given.text("text"), sampling(given)));

  private Questions() {}

  private static Rows only(Row row) {
    return new Rows(row.columns(), List.of(row));
  }

  private static int top(Arguments given) {
    return given.count("top", 10, 1, Limit.VOCABULARY.most());
  }

  private static Sampling sampling(Arguments given) {
    return new Sampling(
        given.count("max_tokens", 60, 0, 200),
        given.number("temperature", 1, 0, 1_000),
        given.count("top_k", 0, 0, Limit.VOCABULARY.most()),
        given.count("samples", 1, 1, 5),
        given.count("seed", 1, 0, Integer.MAX_VALUE));
  }
}
