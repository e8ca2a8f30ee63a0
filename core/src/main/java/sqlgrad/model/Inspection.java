package sqlgrad.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import sqlgrad.data.Encoding;
import sqlgrad.data.Feature;
import sqlgrad.data.FileOptions;
import sqlgrad.data.Records;
import sqlgrad.data.Source;
import sqlgrad.data.Task;
import sqlgrad.engine.Column;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Inputs;
import sqlgrad.sql.Database;
import sqlgrad.sql.Name;
import sqlgrad.sql.Rows;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;
import sqlgrad.sql.Template;

/** Looks inside a model. Each answer is one query, on the version that is published at the time. */
public final class Inspection {
  /** Enough to judge by, and quick enough to wait for. */
  private static final int MOST_JUDGED_ROWS = 10_000;

  private final Engine engine;
  private final String model;

  Inspection(Engine engine, String model) {
    this.engine = engine;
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
    return rows(file("activations.sql").with("input", engine.keeper().syntax().vector(input)));
  }

  /** As {@link Model#predict(String, BiConsumer)}, for one row whose values are text or null. */
  public Rows predict(Map<String, @Nullable String> row) {
    return on(
        stored -> engine.database().rows(new Prediction(stored, source(stored, row)).query()));
  }

  /** As {@link Model#explain}, for such a row. */
  public Rows explain(Map<String, @Nullable String> row) {
    return on(
        stored -> Explanation.ofConstants(stored, source(stored, row)).byRow(Integer.MAX_VALUE));
  }

  /** How many {@code examples} of each {@code actual} class get each {@code predicted} one. */
  public Rows confusion() {
    return on(
        stored -> {
          Source judged = judged(stored);
          Encoding.Fitted encoding = stored.encoding(null);
          Sql examples =
              encoding.examples(
                  engine, judged, Records.toScore(engine, judged, encoding.encoding()).relation());
          return engine
              .database()
              .rows(
                  file("confusion.sql")
                      .with("source", judged.title())
                      .with("version", stored.version().id())
                      .with(
                          "scored",
                          engine.inference().apply(stored.version(), false, examples, null))
                      .sql());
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
          Column label = judged.column(stored.target().column());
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
                      .with("scored", new Prediction(stored, renamed).query())
                      .with("count", count)
                      .sql());
        });
  }

  /** The first rows of what it was tested on, or else trained on. */
  private Source judged(Stored stored) {
    Object address =
        stored.row().get(stored.row().get("test_source") == null ? "source" : "test_source");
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
      all = Source.open(engine, address.toString(), FileOptions.DEFAULT);
    } catch (SqlgradException e) {
      throw new SqlgradException(
          "the rows that model \"" + model + "\" learnt from cannot be read: " + e.getMessage(), e);
    }
    Sql first = engine.syntax().first(MOST_JUDGED_ROWS, Sql.of("SELECT * FROM {}", all.from()));
    return new Source(all.title(), Sql.of("({})", first), all.columns(), List.of());
  }

  private Source source(Stored stored, Map<String, @Nullable String> row) {
    stored.target();
    List<Column> columns = new ArrayList<>();
    List<Sql> values = new ArrayList<>();
    for (Feature feature : stored.features()) {
      if (!row.containsKey(feature.column())) {
        throw new SqlgradException("the row has no column \"" + feature.column() + "\".");
      }
      String text = row.get(feature.column());
      boolean vector = feature.kind() == Feature.Kind.VECTOR;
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
        || !numbers.stream().allMatch(number -> number.matches(Inputs.NUMBER))) {
      throw new SqlgradException(
          "column \"%s\" takes %d numbers.".formatted(feature.column(), feature.width()));
    }
    return engine.syntax().vector(numbers.stream().mapToDouble(Double::parseDouble).toArray());
  }

  private Rows on(Function<Stored, Rows> work) {
    return engine.database().snapshot(() -> work.apply(Stored.published(engine, model)));
  }

  private Template file(String name) {
    return engine.keeper().template(Inspection.class, "inspection/" + name).with("model", model);
  }

  private Rows rows(Template query) {
    Database database = engine.keeper().database();
    return database.snapshot(() -> database.rows(query.sql()));
  }
}
