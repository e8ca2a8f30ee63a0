package sqlgrad.data;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import sqlgrad.engine.Column;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Limit;
import sqlgrad.sql.Row;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;

/** An array column as the input, divided by its largest absolute value, and a column of labels. */
public record Vectors(String input, String target) implements Encoding {
  /** Takes the source's only array column, unless one is named. */
  public static Vectors of(Source source, @Nullable String input, String target) {
    String label = source.column(target).name();
    if (input != null) {
      return new Vectors(source.column(input).name(), label);
    }
    List<Column> arrays =
        source.columns().stream().filter(c -> c.type() == Column.Type.VECTOR).toList();
    if (arrays.size() != 1) {
      throw new SqlgradException(
          "%s has %d columns that are arrays of numbers. A classifier reads one; name it with --features."
              .formatted(source.title(), arrays.size()));
    }
    return new Vectors(arrays.get(0).name(), label);
  }

  @Override
  public List<Column> columns(Source source) {
    return List.of(source.column(input), source.column(target));
  }

  @Override
  public Sql read(Engine engine, Source source) {
    Column vector = source.column(input);
    if (vector.type() != Column.Type.VECTOR) {
      throw new SqlgradException(source.describe(vector) + " is not an array of numbers.");
    }
    return Sql.of("{} AS content, {} AS label", vector.value(), source.column(target).value());
  }

  @Override
  public Sql usable() {
    return Sql.of("label IS NOT NULL");
  }

  @Override
  public String need() {
    return "a label";
  }

  @Override
  public Fitted fit(Engine engine, Source source, Sql records, int version) {
    Row measured = measure(engine, source, records, null);
    int width = Limit.WIDTH.check(measured.count("width"), source.describe(source.column(input)));
    Column labels = source.column(target);
    Sql count =
        Sql.of("SELECT count(DISTINCT label) AS classes FROM {} WHERE split = 'train'", records);
    if (Limit.CLASSES.check(engine.database().row(count).count("classes"), source.describe(labels))
        < 2) {
      throw new SqlgradException(
          source.describe(labels)
              + " has only one value in the training rows, so there is nothing to tell apart.");
    }
    engine
        .database()
        .execute(
            engine
                .shared("count_labels.sql")
                .with("version", version)
                .with("records", records)
                .sql());
    return new Scaled(this, version, width, measured.number("scale"));
  }

  private Row measure(Engine engine, Source source, Sql records, @Nullable Integer width) {
    return engine
        .database()
        .row(
            engine
                .shared("measure_vectors.sql")
                .with("records", records)
                .with("column", source.describe(source.column(input)))
                .with("width", width)
                .sql());
  }

  /** With the width and scale of a version's training vectors. */
  public record Scaled(Vectors encoding, int version, int inputs, double scale) implements Fitted {
    @Override
    public Map<String, Object> settings() {
      return Map.of(
          "task",
          "classify",
          "input_column",
          encoding.input,
          "target_column",
          encoding.target,
          "input_scale",
          scale);
    }

    @Override
    public void verify(Engine engine, Source source, Sql records) {
      encoding.measure(engine, source, records, inputs);
    }

    @Override
    public Sql examples(Engine engine, Sql records) {
      return engine
          .shared("vector_examples.sql")
          .with("version", version)
          .with("records", records)
          .with("scale", scale)
          .sql();
    }
  }
}
