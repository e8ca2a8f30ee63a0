package sqlgrad.load;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sqlgrad.engine.Engine;
import sqlgrad.load.Expectations.Expected;
import sqlgrad.load.Expectations.Use;
import sqlgrad.model.option.FileOptions;
import sqlgrad.sql.Name;
import sqlgrad.sql.Row;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;

/**
 * Gives each column of text cells the type that all of its values fit. One that nearly all fit
 * stays text, which a model reads cell by cell. What nothing settles is an error, never a guess.
 */
public final class CsvTypes {
  /** No leading zeros and no more digits than a whole number holds, since those are codes. */
  private static final String PLAIN_NUMERAL =
      "(?i)[-+]?(((0|[1-9]\\d{0,17})(\\.\\d*)?|\\.\\d+)(e[-+]?\\d+)?|inf(inity)?)";

  /** A number whose one mark may be a decimal mark or may count thousands. */
  private static final String EITHER_MARK = "[^\\d.,]*[1-9]\\d{0,2}[.,]\\d{3}[^\\d.,]*";

  private static final List<String> TIMES =
      List.of("", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p");
  private static final List<String> PLAIN_DATES =
      List.of(
          "%d.%m.%y",
          "%d.%m.%Y", "%d %b %Y", "%d %B %Y", "%d-%b-%y", "%d-%b-%Y", "%b %d, %Y", "%B %d, %Y");

  private final String file;
  private final FileOptions options;
  private final List<String> names;
  private final Expectations expectations;
  private final List<Row> columns;
  private final List<String> marks;

  /** A column's value, and its decimal mark or date order if that is known. */
  record Typed(Sql value, @Nullable String spelling) {}

  /** {@code cells} is a table with each record's {@code cells} as a list of text. */
  CsvTypes(
      Engine duckdb,
      String file,
      Name cells,
      List<String> names,
      FileOptions options,
      Expectations expectations) {
    this.names = names;
    this.expectations = expectations;
    this.file = file;
    this.options = options;
    Sql value = Sql.of("value");
    Sql profile =
        duckdb
            .template("load/csv_profile.sql")
            .with("cells", cells)
            .with("text", value)
            .with("plain_numeral", PLAIN_NUMERAL)
            .with("either_mark", EITHER_MARK)
            .with("numeral", Spellings.DUCKDB.numeral(value, Sql.of("FALSE")))
            .with(
                "iso",
                iso(
                    yearFirst(value, options.dateOrder() == FileOptions.DateOrder.YMD),
                    "TIMESTAMPTZ"))
            .with("day_first", parsed(value, false))
            .with("month_first", parsed(value, true))
            .sql();
    columns = duckdb.database().rows(profile).list();
    marks = marks(holding("numbers"));
  }

  /**
   * What is missing in text. NA may be Namibia, unless it is among the {@code marks} of a column of
   * numbers.
   */
  public static List<String> marks(Stream<Row> numberColumns) {
    return Stream.concat(
            Stream.of("", "?"), numberColumns.flatMap(column -> column.texts("marks").stream()))
        .filter(mark -> !mark.matches("(?i)none|[–—]"))
        .distinct()
        .toList();
  }

  boolean isEmpty(int column) {
    return column >= columns.size() || columns.get(column).count("known") == 0;
  }

  boolean isMoment(int column) {
    return !isEmpty(column) && mostly(columns.get(column), "moments");
  }

  /** A column's typed value, given the expression for its text. */
  Typed type(int index, Sql cell) {
    String name = names.get(index);
    Expected expected = expectations.of(name);
    Use use = expected.use();
    if (use == Use.TEXT) {
      return text(cell, List.of(""));
    } else if (isEmpty(index)) {
      return new Typed(Sql.of("NULL::VARCHAR"), null);
    }
    Row column = columns.get(index);
    // Where a column leaves its missing values blank, its NA means something else.
    List<String> missing = column.texts("marks").contains("") ? List.of("", "?") : marks;
    if (use == Use.NUMBER || (use != Use.MOMENT && fits(column, "numbers", use))) {
      return settled(
              Doubt.DECIMAL, column, name, expected, mark -> number(column, cell, mark, expected))
          .orElseGet(() -> text(cell, missing));
    } else if (use == Use.MOMENT || fits(column, "moments", use)) {
      if (column.get("year_first_example") instanceof String example
          && options.dateOrder() == null
          && expected.spelling() == null) {
        if (use == Use.CARRY) {
          return text(cell, missing);
        }
        throw new SqlgradException(
            "%s does not show whether %s in column \"%s\" has its year first. Use --date-order ymd, dmy or mdy."
                .formatted(file, example, name));
      }
      return settled(Doubt.DATE_ORDER, column, name, expected, order -> moment(column, cell, order))
          .orElseGet(() -> text(cell, missing));
    }
    return all(column, "vectors")
        ? new Typed(Sql.of("TRY_CAST({} AS DOUBLE[])", cell), null)
        : text(cell, missing);
  }

  private Stream<Row> holding(String type) {
    return IntStream.range(0, columns.size())
        .filter(index -> expectations.of(names.get(index)).use() != Use.TEXT)
        .mapToObj(columns::get)
        .filter(column -> mostly(column, type));
  }

  private static boolean fits(Row column, String type, Use use) {
    return use == Use.GUESS ? mostly(column, type) : all(column, type);
  }

  private static boolean all(Row column, String type) {
    return column.count(type) == column.count("known");
  }

  private static boolean mostly(Row column, String type) {
    return 10 * column.count(type) > 9 * column.count("known");
  }

  /**
   * Reads a column by the spelling that is given, or that training found, or that its own values or
   * else the file's show. Empty if that is in doubt and does not matter.
   */
  private Optional<Typed> settled(
      Doubt doubt,
      Row column,
      String name,
      Expected expected,
      Function<@Nullable String, Sql> reading) {
    // One odd value must not change how a model reads the other rows.
    int stray = expected.use() == Use.NUMBER || expected.use() == Use.MOMENT ? 1 : 0;
    List<Row> alike = holding(doubt == Doubt.DECIMAL ? "numbers" : "moments").toList();
    Optional<String> shown =
        doubt.shownBy(List.of(column), stray).or(() -> doubt.shownBy(alike, stray));
    Optional<String> trained = Optional.ofNullable(expected.spelling()).filter(doubt::isAnswer);
    Optional<String> given = doubt.given(options);
    String spelling = given.or(() -> trained).or(() -> shown).orElse(null);
    String either = doubt.example(column);
    String unsettled = spelling == null ? doubt.exampleWithoutDefault(column) : null;
    if (unsettled != null) {
      if (expected.use() == Use.CARRY) {
        return Optional.empty();
      }
      throw doubt.open(file, name, unsettled);
    } else if (either != null
        && given.isEmpty()
        && trained.isPresent()
        && shown.isPresent()
        && !shown.equals(trained)) {
      throw doubt.changed(file, name, either, trained.get(), shown.get());
    }
    return Optional.of(new Typed(reading.apply(spelling), spelling));
  }

  private static Sql number(Row column, Sql cell, @Nullable String mark, Expected expected) {
    boolean comma = "comma".equals(mark);
    if (all(column, "bare")) {
      return Sql.of("TRY_CAST(CASE WHEN {} NOT IN ('-', '.') THEN {} END AS BIGINT)", cell, cell);
    }
    Sql number =
        Sql.of(
            "nullif(TRY_CAST({} AS DOUBLE), 'NaN')",
            all(column, "plain") && !comma
                ? cell
                : Spellings.DUCKDB.numeral(cell, Sql.of("{}", comma)));
    if (all(column, "numbers")) {
      return number;
    } else if (!comma && !"comma".equals(expected.spelling())) {
      return text(cell, List.of("")).value;
    }
    // Written so, a cell reads the same by either spelling.
    return Sql.of(
        "CASE WHEN regexp_full_match({}, {}) THEN coalesce(printf('%.5f', {}), {}) ELSE nullif({}, '') END",
        cell, EITHER_MARK, number, cell, cell);
  }

  private static Sql moment(Row column, Sql cell, @Nullable String order) {
    String type =
        column.flag("zoned") ? "TIMESTAMPTZ" : column.flag("timed") ? "TIMESTAMP" : "DATE";
    boolean monthFirst = "mdy".equals(order);
    Sql iso = iso(yearFirst(cell, "ymd".equals(order)), type);
    Sql moment =
        all(column, "iso")
            ? iso
            : Sql.of(
                "coalesce({}, {}::" + type + ", {}::" + type + ")",
                iso,
                parsed(cell, monthFirst),
                parsed(cell, !monthFirst));
    return all(column, "moments")
        ? moment
        : Sql.of("coalesce({}::VARCHAR, nullif({}, ''))", moment, cell);
  }

  private static Typed text(Sql cell, List<String> missing) {
    return new Typed(
        Sql.of(
            "CASE WHEN {} NOT IN ({}) THEN replace({}, e'\\r\\n', e'\\n') END",
            cell,
            Sql.join(", ", missing),
            cell),
        null);
  }

  private static Sql yearFirst(Sql text, boolean isFirst) {
    return isFirst ? Spellings.DUCKDB.isoFromYearFirst(text) : text;
  }

  /** DuckDB takes no space before an offset, and takes PM for the name of a zone. */
  private static Sql iso(Sql text, String type) {
    return Sql.of(
        "TRY_CAST(CASE WHEN {} LIKE '____-%' AND {} NOT ILIKE '% _M' THEN replace(replace({}, ' +', '+'), ' -', '-') END AS "
            + type
            + ")",
        text,
        text,
        text);
  }

  /**
   * The format %Y takes two digits too, so a year that comes first is moved to the end. Any format
   * takes "epoch".
   */
  private static Sql parsed(Sql text, boolean monthFirst) {
    Stream<String> dates =
        Stream.of("%1/%2/%y", "%1/%2/%Y", "%1-%2-%y", "%1-%2-%Y")
            .map(
                date ->
                    date.replace('1', monthFirst ? 'm' : 'd').replace('2', monthFirst ? 'd' : 'm'));
    return Sql.of(
        "try_strptime(regexp_replace(regexp_extract(trim({}), '.*\\d.*'), '^(\\d{4})[-/](\\d\\d?)[-/](\\d\\d?)', '\\3.\\2.\\1'), {})",
        text,
        Sql.array(
            Stream.concat(dates, PLAIN_DATES.stream())
                .flatMap(date -> TIMES.stream().map(time -> date + time))
                .toList()));
  }
}
