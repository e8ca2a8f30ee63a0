package sqlgrad.load;

import java.util.Comparator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a file's columns are wanted for. A model that has been trained knows what each holds, so the
 * other rows of a file have no say in how a cell is read.
 *
 * @param named by the name of a column, in any case
 * @param counted whether a row of a log may stand for many, as its column {@code calls} says
 */
public record Expectations(Map<String, Expected> named, Use others, boolean counted) {
  public static final Expectations NONE = new Expectations(Map.of(), Use.KEEP);
  public static final Expectations COUNTED = new Expectations(Map.of(), Use.KEEP, true);

  public Expectations(Map<String, Expected> named, Use others) {
    this(named, others, false);
  }

  /** How a column is read. */
  public enum Use {
    /** It gets the type that all of its values fit, or else stays as it was written. */
    KEEP,
    /** The same, but no model reads it, so a doubt about it is no error. */
    CARRY,
    /** It holds numbers or dates if most of its values are such. */
    GUESS,
    NUMBER,
    MOMENT,
    TEXT
  }

  /** {@code spelling} is the decimal mark or the date order that training found. */
  public record Expected(Use use, @Nullable String spelling) {}

  public Expected of(String column) {
    return named.entrySet().stream()
        .filter(entry -> entry.getKey().equalsIgnoreCase(column))
        .min(Comparator.comparing(entry -> !entry.getKey().equals(column)))
        .map(Map.Entry::getValue)
        .orElse(new Expected(others, null));
  }

  /** Whether the rows are for a model of a table. */
  boolean wantsTable() {
    return others != Use.KEEP;
  }
}
