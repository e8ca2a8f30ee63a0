package sqlgrad.data;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import sqlgrad.engine.Column;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Limit;
import sqlgrad.sql.Row;
import sqlgrad.sql.Sql;

/**
 * One array column as a classifier's input, divided by its largest absolute value. {@link Columns}
 * would give the same inputs element by element; this takes whole vectors.
 */
public record Vectors(String input, Target target) implements Encoding {
  @Override
  public List<Column> columns(Source source) {
    return List.of(source.column(input), source.column(target.column()));
  }

  @Override
  public Sql read(Engine engine, Source source) {
    return Sql.of(
        "{} AS content, {}", feature(1, input, 0).in(source).value(), target.read(engine, source));
  }

  @Override
  public Fitted fit(
      Engine engine, Source source, Records records, int version, Consumer<String> warn) {
    String column = source.describe(source.column(input));
    Row measured = measure(engine, column, records.relation(), null);
    int width = Limit.WIDTH.check(measured.count("width"), column);
    Feature.store(engine, version, List.of(feature(1, input, width)));
    storeInputs(engine, version, 1, measured.number("scale"));
    var fitted = new Vectors(input, target.fit(engine, source, records.relation(), version));
    return new Scaled(fitted, version, width, measured.number("scale"));
  }

  /** By its first vector, so that one too wide is refused before all are read. */
  static void requireNarrow(Engine engine, Source source, Column column) {
    Sql widths =
        Sql.of(
            "SELECT {}.nn_width({}) AS width FROM {} WHERE {} IS NOT NULL",
            engine.schema(),
            column.value(),
            source.from(),
            column.place());
    engine
        .database()
        .rows(engine.syntax().first(1, widths))
        .forEach(row -> Limit.WIDTH.check(row.count("width"), source.describe(column)));
  }

  static Row measure(Engine engine, String column, Sql records, @Nullable Integer width) {
    Sql training = Sql.of("SELECT content FROM {} AS records WHERE split = 'train'", records);
    return engine
        .database()
        .row(
            engine
                .shared("measure_vectors.sql")
                .with("records", records)
                .with("sample", engine.syntax().first(100, training))
                .with("column", column)
                .with("width", width)
                .sql());
  }

  static Feature feature(int number, String column, int width) {
    return new Feature(
        number, column, Feature.Kind.VECTOR, width, "divided by its largest absolute value");
  }

  static void storeInputs(Engine engine, int version, int feature, double scale) {
    engine
        .keeper()
        .database()
        .execute(
            engine
                .shared("features/vector_inputs.sql")
                .with("version", version)
                .with("feature", feature)
                .with("scale", scale)
                .sql());
  }

  /** With the width and scale of a version's training vectors. */
  public record Scaled(Vectors encoding, int version, int inputs, double scale) implements Fitted {
    @Override
    public Task task() {
      return encoding.target.task();
    }

    @Override
    public boolean isWide() {
      return true;
    }

    @Override
    public void admit(Engine engine, Source source, Records records, Consumer<String> warn) {
      encoding.target.admit(engine, source, records, version, warn);
    }

    @Override
    public Map<String, Object> settings() {
      Map<String, Object> settings = new HashMap<>(encoding.target.settings());
      settings.putAll(Map.of("input_column", encoding.input, "input_scale", scale));
      return settings;
    }

    @Override
    public void verify(Engine engine, Source source, Sql records) {
      measure(engine, source.describe(source.column(encoding.input)), records, inputs);
    }

    @Override
    public Sql examples(Engine engine, Source source, Sql records) {
      Sql sound = Sql.of("{}.nn_sound(content, {})", engine.schema(), inputs);
      return encoding.target.examples(
          engine, records, Sql.of("{}.nn_scale({}, {})", engine.schema(), sound, scale), version);
    }
  }
}
