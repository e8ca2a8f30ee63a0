package sqlgrad.load;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import sqlgrad.model.option.FileOptions;
import sqlgrad.sql.Row;
import sqlgrad.sql.SqlgradException;

/** The two things that a cell may leave open. Each is settled by counts in a row of the profile. */
enum Doubt {
  DECIMAL(
      "point", "comma", "number_example", "has a decimal mark or counts thousands", "--decimal"),
  DATE_ORDER("dmy", "mdy", "date_example", "has its day or its month first", "--date-order");

  private final String first;
  private final String second;
  private final String example;
  private final String question;
  private final String flag;

  Doubt(String first, String second, String example, String question, String flag) {
    this.first = first;
    this.second = second;
    this.example = example;
    this.question = question;
    this.flag = flag;
  }

  /** The spelling that nearly all the telling values have, if more than {@code stray} have it. */
  Optional<String> shownBy(List<Row> columns, int stray) {
    long firsts = columns.stream().mapToLong(column -> column.count(first)).sum();
    long seconds = columns.stream().mapToLong(column -> column.count(second)).sum();
    return Math.max(firsts, seconds) > Math.max(stray, 4 * Math.min(firsts, seconds))
        ? Optional.of(firsts > seconds ? first : second)
        : Optional.empty();
  }

  Optional<String> given(FileOptions options) {
    return Optional.<Enum<?>>ofNullable(this == DECIMAL ? options.decimal() : options.dateOrder())
        .map(choice -> choice.name().toLowerCase(Locale.ROOT));
  }

  boolean isAnswer(@Nullable String spelling) {
    return first.equals(spelling)
        || second.equals(spelling)
        || (this == DATE_ORDER && "ymd".equals(spelling));
  }

  /** A value of a column that the two spellings read differently. */
  @Nullable String example(Row column) {
    return (String) column.get(example);
  }

  /** The same where nothing shows the spelling. Then 1.250 is a fraction, as it is in SQL. */
  @Nullable String exampleWithoutDefault(Row column) {
    return this == DECIMAL ? (String) column.get("comma_example") : example(column);
  }

  SqlgradException open(String file, String column, String value) {
    return new SqlgradException(
        "%s does not show whether %s in column \"%s\" %s. Use %s %s or %s."
            .formatted(file, value, column, question, flag, first, second));
  }

  SqlgradException changed(String file, String column, String value, String trained, String shown) {
    return new SqlgradException(
        "%s seems to need %s %s, and the model learnt from %s %s, so %s in column \"%s\" could be either. Give one of the two."
            .formatted(file, flag, shown, flag, trained, value, column));
  }
}
