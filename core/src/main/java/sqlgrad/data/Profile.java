package sqlgrad.data;

import java.util.regex.Pattern;
import sqlgrad.engine.Column;
import sqlgrad.sql.Row;

/**
 * Decides what to make of a column, from what a sample of it looks like.
 *
 * @param seen its row of {@code profile.sql}
 * @param sampled the rows in the sample, of {@code rows} in all
 */
record Profile(int number, Column column, Row seen, long sampled, long rows) {
  private static final Pattern NAMED_LIKE_A_KEY =
      Pattern.compile("(?i:(.*[_ .-])?(id|uuid|guid|key))|.*[a-z](Id|ID)");

  /** A column that the user asked for is used even if it looks like an identifier. */
  Feature feature(boolean asked) {
    long known = seen.count("known");
    long distinct = seen.count("distinct_values");
    if (known == 0) {
      return Feature.unused(number, column, "always missing");
    } else if (distinct == 1 && known == sampled) {
      return Feature.unused(number, column, "constant");
    }
    Feature.Kind kind = kind();
    if (!asked && isIdentifier(kind)) {
      return Feature.unused(number, column, seen.number("words") >= 3 ? "free text" : "identifier");
    }
    long missing = sampled - (kind == Feature.Kind.CATEGORY ? known : seen.count("numbers"));
    String reason =
        switch (kind) {
          case CATEGORY -> distinct + " values, the rare ones pooled";
          case MOMENT -> "trend, season, weekday and time of day";
          default ->
              column.type() == Column.Type.TEXT
                  ? "text that reads as numbers"
                  : distinct <= 2 ? "two values" : "binned by quantile";
        };
    return new Feature(
        number,
        column.name(),
        kind,
        kind == Feature.Kind.MOMENT ? Feature.CALENDAR_PARTS : 1,
        missing == 0
            ? reason
            : reason
                + "; "
                + Math.max(1, Math.round(100.0 * (double) missing / (double) sampled))
                + "% missing, flagged");
  }

  boolean leaks() {
    return seen.count("leaks") > 0;
  }

  private Feature.Kind kind() {
    long values = seen.count("known") - seen.count("marks");
    return switch (column.type()) {
      case NUMBER, BOOLEAN -> Feature.Kind.NUMBER;
      case MOMENT -> Feature.Kind.MOMENT;
      default ->
          seen.count("distinct_values") > 3
                  && seen.count("codes") == 0
                  && 20 * seen.count("numbers") >= 19 * values
              ? Feature.Kind.NUMBER
              : Feature.Kind.CATEGORY;
    };
  }

  private boolean isIdentifier(Feature.Kind kind) {
    long distinct = seen.count("distinct_values");
    if (kind == Feature.Kind.CATEGORY) {
      return 2 * distinct > sampled;
    }
    boolean named = NAMED_LIKE_A_KEY.matcher(column.name()).matches() && 2 * distinct > sampled;
    boolean counter =
        distinct == sampled && (column.key() || seen.number("span") < 2.0 * (double) rows);
    return kind == Feature.Kind.NUMBER && seen.count("fractions") == 0 && (named || counter);
  }
}
