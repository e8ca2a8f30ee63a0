package sqlgrad.load;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sqlgrad.engine.Engine;
import sqlgrad.model.option.FileOptions;
import sqlgrad.model.option.FileOptions.DateOrder;
import sqlgrad.model.option.FileOptions.Decimal;
import sqlgrad.sql.Name;
import sqlgrad.sql.Row;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;
import sqlgrad.sql.Template;

/**
 * Gives each column of a CSV file the type that all of its values fit. What one column leaves open,
 * the others may settle; what none settles is an error, never a guess.
 */
public final class CsvTypes {
  private static final List<String> TIMES =
      List.of("", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p");
  private static final List<String> PLAIN_DATES =
      List.of(
          "%d.%m.%y",
          "%d.%m.%Y",
          "%Y/%m/%d",
          "%d %b %Y",
          "%d %B %Y",
          "%d-%b-%y",
          "%d-%b-%Y",
          "%b %d, %Y",
          "%B %d, %Y");

  private final String file;
  private final List<Row> columns;
  private final @Nullable Decimal decimal;
  private final @Nullable DateOrder dateOrder;
  private final List<String> marks;

  /** {@code cells} is a table with each record's {@code cells} as a list of text. */
  CsvTypes(Engine duckdb, String file, Name cells, FileOptions options) {
    this.file = file;
    Sql profile =
        duckdb
            .template("load/csv_profile.sql")
            .with("cells", cells)
            .with("missing", missing())
            .with("digits", digits(Sql.of("value")))
            .with("day_first", formats(DateOrder.DMY))
            .with("month_first", formats(DateOrder.MDY))
            .sql();
    columns = duckdb.database().rows(profile).list();
    decimal = settle(options.decimal(), "with_point", Decimal.POINT, "with_comma", Decimal.COMMA);
    dateOrder =
        settle(options.dateOrder(), "day_first", DateOrder.DMY, "month_first", DateOrder.MDY);
    marks = marks(columns.stream().filter(CsvTypes::isNumber));
  }

  /**
   * What is missing in text. NA may be Namibia, unless it is among the {@code marks} of a column of
   * numbers.
   */
  public static List<String> marks(Stream<Row> numberColumns) {
    return Stream.concat(
            Stream.of("", "?"), numberColumns.flatMap(column -> column.texts("marks").stream()))
        .filter(mark -> !mark.equalsIgnoreCase("none"))
        .distinct()
        .toList();
  }

  /** Whether a cell's {@code value} is one of the ways to write that it has none. */
  public static Sql missing() {
    return Template.of(CsvTypes.class, "csv_missing.sql").sql();
  }

  boolean isEmpty(int column) {
    return column >= columns.size() || columns.get(column).count("known") == 0;
  }

  boolean isMoment(int column) {
    return !isEmpty(column)
        && Stream.of("iso", "day_first", "month_first").anyMatch(columns.get(column)::flag);
  }

  /** A column's typed value, given the expression for its text. */
  Sql value(int index, String name, Sql cell) {
    if (isEmpty(index)) {
      return Sql.of("NULL::VARCHAR");
    }
    Row column = columns.get(index);
    String moment =
        column.flag("zoned") ? "TIMESTAMPTZ" : column.flag("timed") ? "TIMESTAMP" : "DATE";
    if (isNumber(column)) {
      return number(column, cell, name);
    } else if (column.flag("iso")) {
      return Sql.of("TRY_CAST({} AS " + moment + ")", cell);
    } else if (column.flag("day_first") || column.flag("month_first")) {
      DateOrder order =
          choose(column, "day_first", DateOrder.DMY, "month_first", DateOrder.MDY, dateOrder);
      if (order == null && column.get("date_example") != null) {
        throw ambiguous(
            name,
            column.text("date_example"),
            "has its day or its month first",
            "--date-order dmy or mdy");
      }
      return Sql.of(
          "try_strptime(trim({}), {})::" + moment,
          cell,
          formats(order == null ? DateOrder.DMY : order));
    } else if (column.flag("vector")) {
      return Sql.of("TRY_CAST({} AS DOUBLE[])", cell);
    }
    return Sql.of(
        "CASE WHEN {} NOT IN ({}) THEN replace({}, e'\\r\\n', e'\\n') END",
        cell,
        Sql.join(", ", marks),
        cell);
  }

  private Sql number(Row column, Sql cell, String name) {
    if (column.flag("bare")) {
      return Sql.of("TRY_CAST(CASE WHEN {} NOT IN ('-', '.') THEN {} END AS BIGINT)", cell, cell);
    }
    Decimal mark =
        choose(column, "with_point", Decimal.POINT, "with_comma", Decimal.COMMA, decimal);
    if (mark == null && column.get("comma_example") != null) {
      throw ambiguous(
          name,
          column.text("comma_example"),
          "has a decimal comma or counts thousands",
          "--decimal comma or point");
    }
    Sql plain =
        Sql.of(
            mark == Decimal.COMMA
                ? "replace(replace({}, '.', ''), ',', '.')"
                : "replace({}, ',', '')",
            digits(Sql.of("trim({})", cell)));
    return Sql.of(
        "nullif(TRY_CAST({} AS DOUBLE), 'NaN') / if(contains({}, '%'), 100, 1)", plain, cell);
  }

  private static boolean isNumber(Row column) {
    return column.flag("with_point") || column.flag("with_comma");
  }

  /** The one reading that some column needs, if no other column needs the other. */
  private <T> @Nullable T settle(
      @Nullable T given, String first, T firstReading, String second, T secondReading) {
    Predicate<String> needed =
        reading ->
            columns.stream()
                .anyMatch(
                    column -> column.flag(reading) && column.flag(first) != column.flag(second));
    return given != null || needed.test(first) == needed.test(second)
        ? given
        : needed.test(first) ? firstReading : secondReading;
  }

  private static <T> @Nullable T choose(
      Row column,
      String first,
      T firstReading,
      String second,
      T secondReading,
      @Nullable T ofFile) {
    return column.flag(first) == column.flag(second)
        ? ofFile
        : column.flag(first) ? firstReading : secondReading;
  }

  private SqlgradException ambiguous(String column, String example, String doubt, String option) {
    return new SqlgradException(
        "%s does not show whether %s in column \"%s\" %s. Use %s."
            .formatted(file, example, column, doubt, option));
  }

  /** Without a currency, a percent sign, or spaces between thousands. */
  private static Sql digits(Sql value) {
    return Template.of(CsvTypes.class, "csv_digits.sql").with("value", value).sql();
  }

  private static Sql formats(DateOrder order) {
    List<String> dates = new ArrayList<>();
    for (String date : List.of("%1/%2/%y", "%1/%2/%Y", "%1-%2-%Y")) {
      dates.add(
          order == DateOrder.DMY
              ? date.replace('1', 'd').replace('2', 'm')
              : date.replace('1', 'm').replace('2', 'd'));
    }
    dates.addAll(PLAIN_DATES);
    return Sql.array(
        dates.stream().flatMap(date -> TIMES.stream().map(time -> date + time)).toList());
  }
}
