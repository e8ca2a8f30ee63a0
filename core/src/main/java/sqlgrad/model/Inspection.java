package sqlgrad.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import sqlgrad.encode.Feature;
import sqlgrad.engine.Column;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Inference;
import sqlgrad.engine.Version;
import sqlgrad.load.Source;
import sqlgrad.model.option.FileOptions;
import sqlgrad.model.option.Option;
import sqlgrad.model.option.Task;
import sqlgrad.score.Explanation;
import sqlgrad.score.Prediction;
import sqlgrad.score.Scorer;
import sqlgrad.sql.Name;
import sqlgrad.sql.Rows;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;
import sqlgrad.sql.Template;
import sqlgrad.store.ModelStore;
import sqlgrad.store.StoredTable;
import sqlgrad.store.VersionValues;

/** Looks inside a model. Each answer is one query, on the version that is published at the time. */
public final class Inspection {
  /** Enough to judge by, and quick enough to wait for. */
  private static final int MOST_JUDGED_ROWS = 10_000;

  private final Engine engine;
  private final ModelStore store;
  private final String model;

  Inspection(Engine engine, String model) {
    this.engine = engine;
    this.store = new ModelStore(engine);
    this.model = model;
  }

  /**
   * The epochs of its newest version, even while that is in training, with the steps taken in all.
   */
  public Rows history() {
    return rows(file("history.sql"));
  }

  /** Each column that it reads, with its {@code categories} or its usual range. */
  public Rows fields() {
    return rows(file("fields.sql"));
  }

  /** The {@code weights} of the first neurons of its first layer. */
  public Rows neurons(int count) {
    return rows(file("neurons.sql").with("count", count));
  }

  /** Each unit's {@code value} for one vector, by {@code layer}. */
  public Rows activations(double... input) {
    return rows(file("activations.sql").with("input", store.engine().syntax().vector(input)));
  }

  /** As {@link Model#predict(String, BiConsumer)}, for one row whose values are text or null. */
  public Rows predict(Map<String, @Nullable String> row) {
    return on(
        stored ->
            engine
                .database()
                .rows(
                    Prediction.of(
                        new Scorer(engine, stored, source(stored, row)), Inference.Use.FEW_ROWS)));
  }

  /** As {@link Model#explain}, for such a row. */
  public Rows explain(Map<String, @Nullable String> row) {
    return on(
        stored ->
            Explanation.ofConstants(new Scorer(engine, stored, source(stored, row)))
                .byRow(Integer.MAX_VALUE));
  }

  /** How many {@code examples} of each {@code actual} class get each {@code predicted} one. */
  public Rows confusion() {
    return on(
        stored -> {
          Source judged = judged(stored);
          return engine
              .database()
              .rows(
                  file("confusion.sql")
                      .with("source", judged.title())
                      .with("version", stored.id())
                      .with(
                          "scored",
                          new Scorer(engine, stored.requireTarget(), judged).decisions()));
        });
  }

  /** For a classifier of vectors, the wrong answers of which it was surest. */
  public Rows mistakes(int count) {
    return on(
        stored -> {
          if (!(stored.row().get("input_column") instanceof String column)) {
            throw new SqlgradException("model \"" + model + "\" reads more than one vector.");
          }
          Source judged = judged(stored);
          Column input = judged.column(column);
          Column label = judged.column(stored.requireTarget().row().text("target_column"));
          Sql relation =
              Sql.of(
                  "(SELECT {}, {} AS actual FROM {})",
                  input.sql(),
                  engine.syntax().text(label),
                  judged.from());
          var renamed =
              new Source(
                  judged.title(),
                  relation,
                  List.of(input, Column.of("actual", Column.Type.TEXT, false)),
                  List.of());
          return engine
              .database()
              .rows(
                  file("mistakes.sql")
                      .with("input", input.value())
                      .with("predicted", engine.syntax().text(label.as(Sql.of("prediction"))))
                      .with(
                          "scored",
                          Prediction.of(
                              new Scorer(engine, stored, renamed), Inference.Use.MANY_ROWS))
                      .with("count", count));
        });
  }

  /** The first rows of what it was tested on, or else trained on. */
  private Source judged(Version stored) {
    Map<Option, String> options = store.options(stored.id());
    String address = options.getOrDefault(Option.TEST, options.get(Option.SOURCE));
    if (stored.task() != Task.CLASSIFY) {
      throw new SqlgradException("model \"" + model + "\" is not a classifier.");
    } else if (address == null) {
      throw new SqlgradException(
          "model \""
              + model
              + "\" was not trained in this database, so it has no rows to be judged on.");
    }
    Source all;
    try {
      all =
          Source.open(
              engine,
              address,
              FileOptions.DEFAULT,
              new VersionValues(store, stored).expectations());
    } catch (SqlgradException e) {
      throw new SqlgradException(
          "the rows that model \"" + model + "\" learnt from cannot be read: " + e.getMessage(), e);
    }
    Sql first = engine.syntax().first(MOST_JUDGED_ROWS, Sql.of("SELECT * FROM {}", all.from()));
    return new Source(all.title(), Sql.of("({})", first), all.columns(), List.of());
  }

  private Source source(Version stored, Map<String, @Nullable String> row) {
    stored.requireColumns();
    List<Column> columns = new ArrayList<>();
    List<Sql> values = new ArrayList<>();
    for (Feature feature :
        store.rows(StoredTable.VERSION_FEATURE, stored.id()).stream()
            .map(Feature::of)
            .filter(Feature::isUsed)
            .toList()) {
      if (!row.containsKey(feature.column())) {
        throw new SqlgradException("the row has no column \"" + feature.column() + "\".");
      }
      String text = row.get(feature.column());
      boolean vector = feature.isVector();
      columns.add(
          Column.of(feature.column(), vector ? Column.Type.VECTOR : Column.Type.TEXT, false));
      values.add(
          Sql.of(
              "{} AS {}",
              vector ? vector(feature, text) : Sql.of("CAST({} AS VARCHAR)", text),
              Name.of(feature.column())));
    }
    return new Source("the row", Sql.of("(SELECT {})", Sql.join(", ", values)), columns, List.of());
  }

  private Sql vector(Feature feature, @Nullable String text) {
    if (text == null || text.isBlank()) {
      return engine.syntax().array(List.of(Sql.of("CAST(NULL AS DOUBLE PRECISION)")));
    }
    List<String> numbers = List.of(text.replaceAll("[\\[\\]{}]", " ").strip().split("[,\\s]+", -1));
    if (numbers.size() != feature.width()
        || !numbers.stream()
            .allMatch(number -> number.matches("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d\\d?)?"))) {
      throw new SqlgradException(
          "column \"%s\" takes %d numbers.".formatted(feature.column(), feature.width()));
    }
    return engine.syntax().vector(numbers.stream().mapToDouble(Double::parseDouble).toArray());
  }

  private Rows on(Function<Version, Rows> work) {
    return engine.database().snapshot(() -> work.apply(store.published(model)));
  }

  private Template file(String name) {
    return store.template("model/inspection/" + name).with("model", model);
  }

  private Rows rows(Template query) {
    return store.snapshot(query.sql());
  }
}
