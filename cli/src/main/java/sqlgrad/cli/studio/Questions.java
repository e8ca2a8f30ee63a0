package sqlgrad.cli.studio;

import static java.util.Map.entry;

import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import sqlgrad.model.Inspection;
import sqlgrad.model.Model;
import sqlgrad.model.Sampling;
import sqlgrad.model.StoredVersion;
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
      Map.ofEntries(
          entry("card", given -> model -> only(model.card())),
          entry("layers", given -> Model::layers),
          entry("epochs", inside(Inspection::history)),
          entry("confusion", inside(Inspection::confusion)),
          entry("versions", inside(Inspection::versions)),
          entry("fields", inside(Inspection::fields)),
          entry("inputs", inside(Inspection::inputs)),
          entry("labels", inside(Inspection::labels)),
          entry("neurons", inside(model -> model.neurons(128))),
          entry("mistakes", inside(model -> model.mistakes(18))));

  /** Those that any version can answer, since they read only what is stored. */
  static final Map<String, Function<StoredVersion, Rows>> OF_A_VERSION =
      Map.of(
          "card", StoredVersion::card,
          "layers", StoredVersion::layers,
          "epochs", StoredVersion::history,
          "losses", StoredVersion::losses,
          "scores", StoredVersion::scores,
          "confusion", StoredVersion::confusion,
          "thresholds", StoredVersion::thresholds,
          "calibration", StoredVersion::calibration,
          "predictions", StoredVersion::predictions);

  static final Map<String, Question> POST =
      Map.ofEntries(
          entry("predict", given -> ask(given.vector("input"), Model::predict)),
          entry("activations", given -> inspect(given.vector("input"), Inspection::activations)),
          entry("predict-row", given -> inspect(given.row("row"), Inspection::predict)),
          entry("classes", given -> inspect(given.row("row"), Inspection::classes)),
          entry("explain", given -> inspect(given.row("row"), Inspection::explain)),
          entry("trace", Questions::trace),
          entry("next", given -> ask(given.text("text"), Model::next).andThen(top(given))),
          entry("score", given -> ask(given.text("text"), Model::score)),
          entry("attention", given -> ask(given.text("text"), Model::attention)),
          entry("neighbors", Questions::neighbors),
          entry("generate", Questions::generate));

  private Questions() {}

  private static Question inside(Function<Inspection, Rows> call) {
    return given -> model -> call.apply(model.inspect());
  }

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

  private static Function<Model, Rows> trace(Arguments given) {
    String label = given.text("label");
    double rate = given.number("rate", 0.1, 0, 1_000);
    return given.has("input")
        ? inspect(given.vector("input"), (model, input) -> model.trace(input, label, rate))
        : inspect(given.object("row").toString(), (model, row) -> model.trace(row, label, rate));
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
