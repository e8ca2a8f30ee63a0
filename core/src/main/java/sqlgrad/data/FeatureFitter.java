package sqlgrad.data;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import sqlgrad.engine.Column;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Limit;
import sqlgrad.engine.Store;
import sqlgrad.sql.Database;
import sqlgrad.sql.Name;
import sqlgrad.sql.Row;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;
import sqlgrad.sql.Template;

/** Fits a version's features and inputs to a sample of its training split. */
final class FeatureFitter {
  private static final int FEWEST_ROWS = 20;
  private static final int SAMPLED_ROWS = 20_000;
  private static final int SAMPLED_CELLS = 1_500_000;
  private static final int MOST_BINS = 24;
  private static final int MOST_CATEGORIES = 100;

  /** How many inputs the numbers share, and how many the categories do. */
  private static final int BUDGET = 400;

  private final Engine engine;
  private final Database database;
  private final Source source;
  private final Records records;
  private final int version;

  FeatureFitter(Engine engine, Source source, Records records, int version) {
    if (records.count() < FEWEST_ROWS) {
      throw new SqlgradException(
          "%s has %d rows with a label, and learning from a table takes at least %d."
              .formatted(source.title(), records.count(), FEWEST_ROWS));
    }
    this.engine = engine;
    this.database = engine.database();
    this.source = source;
    this.records = records;
    this.version = version;
  }

  /** Stores them, and returns the number of inputs. */
  int fit(Columns encoding, Consumer<String> warn) {
    Map<Integer, Column> scalars = new TreeMap<>();
    List<Feature> features = new ArrayList<>();
    Map<Integer, Double> scales = new TreeMap<>();
    encoding
        .names()
        .forEach(
            (number, name) -> {
              Column column = source.column(name);
              if (column.type() == Column.Type.VECTOR) {
                Sql present =
                    Sql.of(
                        "(SELECT split, c{} AS content FROM {} WHERE c{} IS NOT NULL)",
                        number,
                        records.relation(),
                        number);
                Row measured = Vectors.measure(engine, source.describe(column), present, null);
                if (measured.get("width") == null) {
                  features.add(Feature.unused(number, column, "always missing"));
                } else {
                  features.add(Vectors.feature(number, name, measured.integer("width")));
                  scales.put(number, measured.number("scale"));
                }
              } else if (column.type() == Column.Type.NESTED) {
                features.add(
                    Feature.unused(number, column, "nested; give its fields columns of their own"));
              } else {
                scalars.put(number, column);
              }
            });

    int limit = Math.min(SAMPLED_ROWS, SAMPLED_CELLS / Math.max(1, scalars.size()));
    Name sample =
        engine.scratch(
            statement("sample.sql").with("records", records.relation()).with("rows", limit).sql());
    long sampled = database.count(Sql.of("SELECT place FROM {}", sample));
    if (scalars.isEmpty()) {
      store(features);
    } else {
      Name cells = engine.scratch(cells(scalars, sample));
      for (Row seen : database.rows(profile(cells, encoding.target().task(), limit))) {
        int number = seen.integer("feature");
        var profile =
            new Profile(
                number,
                source.columns().get(number - 1),
                seen,
                sampled,
                records.count() + records.skipped());
        Feature feature = profile.feature(encoding.asked());
        features.add(feature);
        if (feature.kind() != Feature.Kind.UNUSED && profile.leaks()) {
          warn.accept(
              "Column \""
                  + feature.column()
                  + "\" predicts the target all by itself, which is likely a leak. If it is unknown when you predict, use --exclude.");
        }
      }
      store(features);
      fitScalars(features, cells, sampled);
    }
    scales.forEach((number, scale) -> Vectors.storeInputs(engine, version, number, scale));

    int inputs =
        Limit.WIDTH.check(
            engine.keeper().database().count(new Store(engine).rows("nn_version_input", version)),
            source.title());
    Sql some = Sql.of("SELECT * FROM {} WHERE place <= 500", sample);
    Sql encoded = Columns.encode(engine, source, Feature.read(engine, version), version, some);
    Sql means =
        statement("means.sql").with("cells", engine.syntax().spread(encoded, "nn_input")).sql();
    engine
        .keeper()
        .database()
        .execute(statement("typical.sql").with("means", engine.handOver(means)).sql());
    return inputs;
  }

  private void store(List<Feature> features) {
    if (features.stream().allMatch(feature -> feature.kind() == Feature.Kind.UNUSED)) {
      List<String> reasons =
          features.stream()
              .limit(5)
              .map(feature -> " \"" + feature.column() + "\": " + feature.reason() + ".")
              .toList();
      throw new SqlgradException(
          source.title() + " has no column to learn from." + String.join("", reasons));
    }
    features.sort(Comparator.comparing(Feature::number));
    Feature.store(engine, version, features);
  }

  /** More rows bear finer bins and rarer categories; more columns leave each less room. */
  private void fitScalars(List<Feature> features, Name cells, long sampled) {
    Map<Feature.Kind, Integer> widths = new HashMap<>();
    features.forEach(feature -> widths.merge(feature.kind(), feature.width(), Integer::sum));
    int numbers =
        widths.getOrDefault(Feature.Kind.NUMBER, 0) + widths.getOrDefault(Feature.Kind.MOMENT, 0);
    long bins = Math.max(2, Math.min(MOST_BINS, Math.round(Math.sqrt((double) sampled) / 7)));
    int categories =
        Math.max(
            4, Math.min(MOST_CATEGORIES, BUDGET / widths.getOrDefault(Feature.Kind.CATEGORY, 1)));
    Sql common =
        statement("common.sql")
            .with("cells", cells)
            .with("fewest", sampled < 100 ? 2 : Math.max(5, sampled / 500))
            .with("most", categories)
            .sql();
    Engine keeper = engine.keeper();
    keeper
        .database()
        .execute(
            statement("categories.sql")
                .with("common", engine.handOver(common))
                .with(
                    "categories",
                    keeper
                        .syntax()
                        .collect(
                            Sql.of(
                                "FROM common WHERE common.feature = nn_version_feature.feature")))
                .sql());
    engine.insert(
        "nn_version_input",
        statement("inputs.sql")
            .with("cells", cells)
            .with("bins", Math.max(1, Math.min(bins, BUDGET / Math.max(1, numbers)))));
  }

  private Sql cells(Map<Integer, Column> scalars, Name sample) {
    List<List<?>> cells = new ArrayList<>();
    Sql none = Sql.of("CAST(NULL AS VARCHAR)");
    scalars.forEach(
        (number, original) -> {
          Column column = Columns.inRecord(number, original);
          if (column.type() == Column.Type.MOMENT) {
            Sql calendar =
                Sql.of("{}.nn_calendar({})", engine.schema(), Values.moment(engine, column));
            for (int part = 0; part < Feature.CALENDAR_PARTS; part++) {
              cells.add(
                  List.of(
                      number, part, engine.syntax().element(calendar, Sql.of("{}", part)), none));
            }
          } else {
            Sql text = Values.text(engine, column);
            cells.add(
                List.of(
                    number,
                    0,
                    Values.number(engine, column),
                    column.type() == Column.Type.NUMBER ? none : Values.unlessEmpty(text, text)));
          }
        });
    return statement("cells.sql")
        .with("cells", engine.syntax().unpivot(sample, List.of("feature", "part", "x", "t"), cells))
        .sql();
  }

  private Sql profile(Name cells, Task task, int sampled) {
    String gap =
        task == Task.REGRESS
            ? "(label - %1$s) * (label - %1$s)"
            : "CASE WHEN label <> %s THEN 1 ELSE 0 END";
    return statement("profile.sql")
        .with("cells", cells)
        .with("leak_rows", sampled / 8)
        .code("beside", gap.formatted("beside"), "anywhere", gap.formatted("anywhere"))
        .sql();
  }

  private Template statement(String file) {
    return engine.shared("features/" + file).with("version", version);
  }
}
