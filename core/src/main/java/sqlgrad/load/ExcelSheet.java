package sqlgrad.load;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.ExcelReaderException;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.jspecify.annotations.Nullable;
import sqlgrad.sql.SqlgradException;

/**
 * A sheet of a workbook, with each cell as a CSV file would have it.
 *
 * @param name null for the first sheet that is not hidden
 */
record ExcelSheet(Path path, @Nullable String name) implements Records {
  /** The parts of a number format that are shown as they are, or that name a colour or a locale. */
  private static final Pattern LITERAL =
      Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[(?![hms]+])[^]]*]");

  /** The built-in formats of dates, whose text depends on the reader's locale and is not stored. */
  private static final Pattern BUILT_IN_DATE = Pattern.compile("1[4-7]|22|2[7-9]|3[016]|5[0-8]");

  private static final Pattern BUILT_IN_TIME = Pattern.compile("1[89]|2[01]|3[2-5]|4[5-7]");

  @Override
  public List<Character> delimiters() {
    return List.of();
  }

  @Override
  public void read(char delimiter, BiPredicate<List<String>, Long> reader) {
    try (var book = new ReadableWorkbook(path.toFile(), new ReadingOptions(true, true));
        Stream<Row> rows = sheet(book).openStream()) {
      int width = 0;
      for (Iterator<Row> each = rows.iterator(); each.hasNext(); ) {
        Row row = each.next();
        List<String> cells = new ArrayList<>();
        row.forEach(cell -> cells.add(cell == null ? "" : text(cell, book.isDate1904())));
        // A row stores no cells past its last.
        int filled = Records.filled(cells);
        width = Math.max(width, filled);
        cells.addAll(Collections.nCopies(width - filled, ""));
        if (filled > 0 && !reader.test(cells.subList(0, width), (long) row.getRowNum())) {
          return;
        }
      }
    } catch (IOException | ExcelReaderException e) {
      throw new SqlgradException(
          path + " cannot be read as an .xlsx workbook with no password: " + e.getMessage(), e);
    }
  }

  private Sheet sheet(ReadableWorkbook book) {
    List<Sheet> sheets = book.getSheets().toList();
    return sheets.stream()
        .filter(
            sheet ->
                name == null
                    ? sheet.getVisibility() == SheetVisibility.VISIBLE
                    : sheet.getName().equalsIgnoreCase(name))
        .findFirst()
        .or(
            () ->
                sheets.stream()
                    .filter(sheet -> String.valueOf(sheet.getIndex() + 1).equals(name))
                    .findFirst())
        .orElseThrow(
            () ->
                new SqlgradException(
                    "%s has no sheet \"%s\". It has %s."
                        .formatted(
                            path,
                            name,
                            String.join(", ", sheets.stream().map(Sheet::getName).toList()))));
  }

  private String text(Cell cell, boolean from1904) {
    if (cell.getValue() instanceof BigDecimal number) {
      return shown(number.doubleValue(), cell, from1904);
    } else if (cell.getValue() == null && cell.getType() == CellType.FORMULA) {
      throw new SqlgradException(
          "cell %s of %s has a formula that was never computed. Open the workbook, and save it."
              .formatted(cell.getAddress(), path));
    }
    return Records.plain(cell.getText());
  }

  /** A date is a number of days, which only its format tells from any other number. */
  private static String shown(double number, Cell cell, boolean from1904) {
    String id = String.valueOf(cell.getDataFormatId());
    String format =
        LITERAL
            .matcher(requireNonNullElse(cell.getDataFormatString(), "").toLowerCase(Locale.ROOT))
            .replaceAll("");
    var span = Duration.ofMillis(Math.round(Math.abs(number) * 86_400_000));
    if (number >= 0 && (BUILT_IN_DATE.matcher(id).matches() || format.matches(".*(d|y|mmm).*"))) {
      // Excel counts a 29 February 1900, which never was.
      LocalDateTime moment =
          (from1904
                  ? LocalDateTime.of(1904, 1, 1, 0, 0)
                  : LocalDateTime.of(1899, 12, number < 60 ? 31 : 30, 0, 0))
              .plus(span);
      return moment
          .format(DateTimeFormatter.ISO_LOCAL_DATE_TIME)
          .replaceFirst("T00:00:00$", "")
          .replace('T', ' ');
    } else if (BUILT_IN_TIME.matcher(id).matches() || format.matches(".*[hs].*")) {
      return String.format(
              Locale.ROOT,
              "%s%02d:%02d:%02d.%03d",
              number < 0 ? "-" : "",
              span.toHours(),
              span.toMinutesPart(),
              span.toSecondsPart(),
              span.toMillisPart())
          .replaceFirst("\\.000$", "");
    } else if (format.matches("00+") && number == Math.rint(number)) {
      return String.format(Locale.ROOT, "%0" + format.length() + ".0f", number);
    }
    BigDecimal digits = BigDecimal.valueOf(number).stripTrailingZeros();
    // With a fourth decimal, no spelling takes the point for a mark between thousands.
    return Math.abs(number) < 1e18
        ? digits.setScale(digits.scale() == 3 ? 4 : digits.scale()).toPlainString()
        : digits.toString();
  }
}
