package sqlgrad.score;

import java.util.List;
import java.util.Map;
import sqlgrad.engine.Column;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Inference;
import sqlgrad.engine.Version;
import sqlgrad.load.Source;
import sqlgrad.model.option.FileOptions;
import sqlgrad.model.option.Option;
import sqlgrad.model.option.Task;
import sqlgrad.sql.Rows;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;
import sqlgrad.sql.Template;
import sqlgrad.store.ModelStore;
import sqlgrad.store.VersionValues;

/** Scores the first rows of what a classifier was tested on, or else trained on, anew. */
public final class OwnRows {
  /** Enough to judge by, and quick enough to wait for. */
  private static final int MOST = 10_000;

  private final Engine engine;
  private final Version version;
  private final Source source;
  private final Template files;

  public OwnRows(Engine engine, Version version) {
    this.engine = engine;
    this.version = version;
    var store = new ModelStore(engine);
    Map<Option, String> options = store.options(version.id());
    String address = options.getOrDefault(Option.TEST, options.get(Option.SOURCE));
    if (version.task() != Task.CLASSIFY) {
      throw fault("is not a classifier.");
    } else if (address == null) {
      throw fault("was not trained in this database, so it has no rows to be judged on.");
    }
    Source all = open(address, new VersionValues(store, version));
    Sql first = engine.syntax().first(MOST, Sql.of("SELECT * FROM {}", all.from()));
    source = new Source(all.title(), Sql.of("({})", first), all.columns(), List.of());
    files =
        engine
            .files()
            .with("version", version.id())
            .with("source", source.title())
            .with("split", options.containsKey(Option.TEST) ? "test" : "training");
  }

  public Rows confusion() {
    Sql decisions = new Scorer(engine, version.requireTarget(), source).decisions();
    return engine
        .database()
        .rows(
            files
                .with(
                    "decided",
                    Sql.of("SELECT target, decided, 1 AS n FROM ({}) AS scored", decisions))
                .value("score/confusion.sql"));
  }

  /** For a classifier of vectors, the wrong answers of which it was surest. */
  public Rows mistakes(int count) {
    if (!(version.row().get("input_column") instanceof String column)) {
      throw fault("reads more than one vector.");
    }
    Column input = source.column(column);
    Column label = source.column(version.requireTarget().row().text("target_column"));
    Sql relation =
        Sql.of(
            "(SELECT {}, {} AS actual FROM {})",
            input.sql(),
            engine.syntax().text(label),
            source.from());
    var renamed =
        new Source(
            source.title(),
            relation,
            List.of(input, Column.of("actual", Column.Type.TEXT, false)),
            List.of());
    return engine
        .database()
        .rows(
            files
                .with("input", input.value())
                .with("predicted", engine.syntax().text(label.as(Sql.of("prediction"))))
                .with(
                    "scored",
                    Prediction.of(new Scorer(engine, version, renamed), Inference.Use.MANY_ROWS))
                .with("count", count)
                .value("score/mistakes.sql"));
  }

  private Source open(String address, VersionValues values) {
    try {
      return Source.open(engine, address, FileOptions.DEFAULT, values.expectations());
    } catch (SqlgradException e) {
      throw new SqlgradException(
          "the rows that model \"%s\" learnt from cannot be read: %s"
              .formatted(version.model(), e.getMessage()),
          e);
    }
  }

  private SqlgradException fault(String text) {
    return new SqlgradException("model \"" + version.model() + "\" " + text);
  }
}
