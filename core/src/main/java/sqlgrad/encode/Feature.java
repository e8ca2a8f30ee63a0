package sqlgrad.encode;

import java.util.List;
import java.util.stream.Stream;
import sqlgrad.engine.Column;
import sqlgrad.load.Source;
import sqlgrad.sql.Row;
import sqlgrad.sql.SqlgradException;

/**
 * What a version makes of a column: a row of {@code nn_version_feature}.
 *
 * @param kind an {@link Encoder}'s name, or vector, unused or pending
 * @param width how many raw numbers it gives, from the {@code first}
 */
public record Feature(
    int number, String column, String kind, int first, int width, boolean isImported) {
  /** The reason that an imported network's features give. */
  public static final String IMPORTED = "as imported";

  /**
   * An imported vector of this name is a source's only column of vectors, whatever that is called.
   */
  public static final String ANY_VECTOR = "input";

  public static Feature of(Row row) {
    return new Feature(
        row.integer("feature"),
        row.text("column_name"),
        row.text("kind"),
        row.integer("first"),
        row.integer("width"),
        row.text("reason").equals(IMPORTED));
  }

  public boolean isUsed() {
    return !kind.equals("unused");
  }

  public boolean isVector() {
    return kind.equals(Encoder.VECTOR);
  }

  /**
   * Whether a column's values are already the numbers that this kind, or any yet to come, reads.
   */
  boolean isNative(Column column) {
    return Stream.of(Encoder.values())
        .anyMatch(
            encoder ->
                encoder.isNative(column)
                    && (kind.equals("pending") || encoder.name().equalsIgnoreCase(kind)));
  }

  /** Its column in a source, which must be able to stand for the one that it was trained on. */
  public Column in(Source source) {
    List<Column> vectors =
        source.columns().stream().filter(each -> each.type() == Column.Type.VECTOR).toList();
    boolean takesAny = isImported && isVector() && column.equals(ANY_VECTOR);
    if (takesAny && vectors.isEmpty() && source.find(column).isEmpty()) {
      throw new SqlgradException(
          "the model reads one vector, and the source has no column of vectors. To read columns, import it again with --features.");
    }
    Column found = takesAny && vectors.size() == 1 ? vectors.get(0) : source.column(column);
    if (found.type() != Column.Type.BLANK && isVector() != (found.type() == Column.Type.VECTOR)) {
      throw new SqlgradException(
          source.describe(found)
              + (isVector()
                  ? " is not an array of numbers."
                  : " is an array, where the model reads one value."));
    } else if (kind.equals("moment") && found.type() == Column.Type.NUMBER) {
      throw new SqlgradException(
          source.describe(found) + " holds numbers, where the model reads dates.");
    }
    return found;
  }
}
