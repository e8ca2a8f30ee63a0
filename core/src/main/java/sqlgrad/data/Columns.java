package sqlgrad.data;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import sqlgrad.engine.Column;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Limit;
import sqlgrad.engine.Store;
import sqlgrad.sql.Row;
import sqlgrad.sql.Sql;

/**
 * Columns of any types as the input. In a record, column number n is {@code c<n>}.
 *
 * @param asked whether the user named these columns
 */
public record Columns(Map<Integer, String> names, Target target, boolean asked)
    implements Encoding {
  private static final int MANY = 200;

  /** The source's columns, or those that are named, less the excluded ones and the target. */
  public static Encoding of(
      Engine engine, Source source, Target target, List<String> named, List<String> excluded) {
    List<Column> candidates =
        new ArrayList<>(
            named.isEmpty()
                ? source.columns()
                : named.stream().map(source::column).distinct().toList());
    Stream.concat(excluded.stream(), Stream.of(target.column()))
        .map(source::column)
        .forEach(candidates::remove);
    Limit.COLUMNS.check(candidates.size(), source.title());
    candidates.stream()
        .filter(column -> column.type() == Column.Type.VECTOR)
        .forEach(column -> Vectors.requireNarrow(engine, source, column));
    List<Column> content =
        candidates.stream()
            .filter(column -> !named.isEmpty() || !(column.key() || column.name().equals("id")))
            .toList();
    if (target.task() == Task.CLASSIFY
        && content.size() == 1
        && content.get(0).type() == Column.Type.VECTOR) {
      return new Vectors(content.get(0).name(), target);
    }
    Map<Integer, String> names = new TreeMap<>();
    candidates.forEach(column -> names.put(source.columns().indexOf(column) + 1, column.name()));
    return new Columns(names, target, !named.isEmpty());
  }

  @Override
  public Encoding keyedAsInTraining(Engine engine, Source source, int version) {
    Map<Integer, String> all = new TreeMap<>(names);
    for (Row row :
        engine.keeper().database().rows(new Store(engine).rows("nn_version_feature", version))) {
      source
          .find(row.text("column_name"))
          .ifPresent(column -> all.putIfAbsent(row.integer("feature"), column.name()));
    }
    return new Columns(all, target, asked);
  }

  @Override
  public List<Column> columns(Source source) {
    return Stream.concat(names.values().stream(), Stream.of(target.column()))
        .map(source::column)
        .toList();
  }

  @Override
  public Sql read(Engine engine, Source source) {
    List<Sql> columns = new ArrayList<>(List.of(target.read(engine, source)));
    names.forEach(
        (number, name) -> columns.add(Sql.of("{} AS c{}", source.column(name).value(), number)));
    return Sql.join(", ", columns);
  }

  @Override
  public Fitted fit(
      Engine engine, Source source, Records records, int version, Consumer<String> warn) {
    var fitter = new FeatureFitter(engine, source, records, version);
    Target fitted = target.fit(engine, source, records.relation(), version);
    int inputs = fitter.fit(this, warn);
    return new Encoded(Feature.read(engine, version), fitted, version, inputs);
  }

  /** A source's column as a record has it. */
  static Column inRecord(int number, Column column) {
    return column.as(Sql.of("c{}", number));
  }

  /** With a version's features. */
  public record Encoded(List<Feature> features, Target target, int version, int inputs)
      implements Fitted {
    @Override
    public Encoding encoding() {
      Map<Integer, String> names = new TreeMap<>();
      features.forEach(feature -> names.put(feature.number(), feature.column()));
      return new Columns(names, target, true);
    }

    @Override
    public Task task() {
      return target.task();
    }

    @Override
    public boolean isWide() {
      return features.stream().mapToInt(Feature::width).sum() > MANY;
    }

    @Override
    public void admit(Engine engine, Source source, Records records, Consumer<String> warn) {
      target.admit(engine, source, records, version, warn);
    }

    @Override
    public Map<String, Object> settings() {
      return target.settings();
    }

    @Override
    public Sql examples(Engine engine, Source source, Sql records) {
      Sql encoded =
          encode(engine, source, features, version, Sql.of("SELECT * FROM {} AS records", records));
      return target.examples(engine, Sql.of("(\n  {}\n)", encoded), Sql.of("nn_input"), version);
    }
  }

  static Sql encode(
      Engine engine, Source source, List<Feature> features, int version, Sql records) {
    Sql id = Sql.of("{}", version);
    return engine
        .inference()
        .encode(
            id,
            records,
            Feature.raw(
                engine, id, features, feature -> inRecord(feature.number(), feature.in(source))));
  }
}
