package sqlgrad.cli.studio;

import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import sqlgrad.model.Inspection;
import sqlgrad.model.Model;
import sqlgrad.model.Sampling;
import sqlgrad.model.option.Limit;
import sqlgrad.sql.Row;
import sqlgrad.sql.Rows;

/** What the API can be asked about a model. None takes SQL, or the name of a table or a file. */
final class Questions {
  /** Reads all of its arguments first, so that a wrong request costs no query. */
  interface Question {
    Function<Model, Rows> with(Arguments given);
  }

  /** Those that need nothing but the model. */
  static final Map<String, Question> GET =
      Map.of(
          "card", given -> model -> only(model.card()),
          "layers", given -> Model::layers,
          "epochs", given -> model -> model.inspect().history(),
          "fields", given -> model -> model.inspect().fields(),
          "neurons", given -> model -> model.inspect().neurons(128),
          "confusion", given -> model -> model.inspect().confusion(),
          "mistakes", given -> model -> model.inspect().mistakes(18));

  static final Map<String, Question> POST =
      Map.of(
          "predict", given -> ask(given.vector("input"), Model::predict),
          "activations", given -> inspect(given.vector("input"), Inspection::activations),
          "predict-row", given -> inspect(given.row("row"), Inspection::predict),
          "explain", given -> inspect(given.row("row"), Inspection::explain),
          "next", given -> ask(given.text("text"), Model::next).andThen(top(given)),
          "score", given -> ask(given.text("text"), Model::score),
          "attention", given -> ask(given.text("text"), Model::attention),
          "neighbors", Questions::neighbors,
          "generate", Questions::generate);

  private Questions() {}

  private static <T> Function<Model, Rows> ask(T argument, BiFunction<Model, T, Rows> call) {
    return model -> call.apply(model, argument);
  }

  private static <T> Function<Model, Rows> inspect(
      T argument, BiFunction<Inspection, T, Rows> call) {
    return model -> call.apply(model.inspect(), argument);
  }

  private static Rows only(Row row) {
    return new Rows(row.columns(), List.of(row));
  }

  private static Function<Rows, Rows> top(Arguments given) {
    int count = given.count("top", 10, 1, Limit.VOCABULARY.most());
    return rows -> rows.first(count);
  }

  private static Function<Model, Rows> neighbors(Arguments given) {
    return ask(given.text("token"), (model, token) -> model.neighbors(token, 1))
        .andThen(top(given));
  }

  private static Function<Model, Rows> generate(Arguments given) {
    String prompt = given.text("text");
    var sampling =
        new Sampling(
            given.count("max_tokens", 60, 0, 200),
            given.number("temperature", 1, 0, 1_000),
            given.count("top_k", 0, 0, Limit.VOCABULARY.most()),
            given.count("samples", 1, 1, 5),
            given.count("seed", 1, 0, Integer.MAX_VALUE));
    return model -> model.generate(prompt, sampling);
  }
}
