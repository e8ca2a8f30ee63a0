package sqlgrad.data;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import sqlgrad.engine.Column;
import sqlgrad.engine.Engine;
import sqlgrad.sql.Row;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;

/**
 * What a model makes of a column: a row of {@code nn_version_feature}.
 *
 * @param width how many raw numbers it gives
 */
public record Feature(int number, String column, Kind kind, int width, String reason) {
  static final int CALENDAR_PARTS = 4;

  /** In the order in which raw numbers are laid out. */
  public enum Kind {
    NUMBER,
    CATEGORY,
    MOMENT,
    VECTOR,
    UNUSED
  }

  static Feature unused(int number, Column column, String reason) {
    return new Feature(number, column.name(), Kind.UNUSED, 0, reason);
  }

  /** A version's features that are in use, in the order of their raw numbers. */
  public static List<Feature> read(Engine engine, int version) {
    Sql query =
        Sql.of(
            "SELECT * FROM {}.nn_version_feature WHERE version = {} AND kind <> 'unused' ORDER BY first",
            engine.schema(),
            version);
    List<Feature> features = new ArrayList<>();
    for (Row row : engine.keeper().database().rows(query)) {
      features.add(
          new Feature(
              row.integer("feature"),
              row.text("column_name"),
              row.constant("kind", Kind.class),
              row.integer("width"),
              row.text("reason")));
    }
    return features;
  }

  static void store(Engine engine, int version, List<Feature> features) {
    List<Sql> rows = new ArrayList<>();
    int first = 1;
    for (Feature f : features.stream().sorted(Comparator.comparing(Feature::kind)).toList()) {
      rows.add(
          Sql.of(
              "({}, {}, {}, {}, {}, {}, {}, NULL)",
              version,
              f.number,
              f.column,
              f.kind,
              f.reason,
              first,
              f.width));
      first += f.width;
    }
    engine
        .keeper()
        .database()
        .execute(
            Sql.of(
                "INSERT INTO {}.nn_version_feature VALUES\n{}",
                engine.schema(),
                Sql.join(",\n", rows)));
  }

  /**
   * The array of a row's raw numbers. It grows with the columns, and never with their categories.
   */
  public static Sql raw(
      Engine engine, Sql version, List<Feature> features, Function<Feature, Column> columns) {
    List<Sql> singles = new ArrayList<>();
    List<Sql> arrays = new ArrayList<>();
    for (Feature feature : features) {
      Column column = columns.apply(feature);
      switch (feature.kind) {
        case NUMBER -> singles.add(Values.number(engine, column));
        case CATEGORY ->
            singles.add(
                Sql.of(
                    "{}.nn_category({}, (SELECT categories FROM {}.nn_version_feature WHERE version = {} AND feature = {}))",
                    engine.schema(),
                    Values.text(engine, column),
                    engine.schema(),
                    version,
                    feature.number));
        case MOMENT ->
            arrays.add(
                Sql.of("{}.nn_calendar({})", engine.schema(), Values.moment(engine, column)));
        case VECTOR ->
            arrays.add(
                Sql.of("{}.nn_elements({}, {})", engine.schema(), column.value(), feature.width));
        case UNUSED -> throw new IllegalArgumentException(feature.column + " is not in use");
      }
    }
    if (!singles.isEmpty()) {
      arrays.add(0, engine.syntax().array(singles));
    }
    return engine.syntax().joined(arrays);
  }

  /** Its column in a source, which must be able to stand for the one it was trained on. */
  public Column in(Source source) {
    Column found = source.column(column);
    if (found.type() != Column.Type.BLANK
        && (kind == Kind.VECTOR) != (found.type() == Column.Type.VECTOR)) {
      throw new SqlgradException(
          source.describe(found)
              + (kind == Kind.VECTOR
                  ? " is not an array of numbers."
                  : " is an array, and was none in training."));
    }
    if (kind == Kind.MOMENT && found.type() == Column.Type.NUMBER) {
      throw new SqlgradException(
          source.describe(found) + " holds numbers, and held dates in training.");
    }
    return found;
  }
}
