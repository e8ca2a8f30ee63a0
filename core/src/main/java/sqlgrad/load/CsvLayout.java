package sqlgrad.load;

import static java.util.Comparator.comparing;
import static java.util.function.Function.identity;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVException;
import sqlgrad.model.option.FileOptions;
import sqlgrad.sql.SqlgradException;

/**
 * Where the table is in a delimited file, judged by its first records.
 *
 * @param skipped how many records come before the data: titles and the header
 */
public record CsvLayout(char delimiter, int skipped, List<String> names) {
  private static final int SAMPLE = 200;
  private static final int MOST_TITLES = 20;
  private static final Pattern LINED_UP = Pattern.compile("[-\\d.?]+ +[-\\d.? ]+");
  private static final char NO_DELIMITER = '\u001F';

  /** The first records as one delimiter cuts them, and the usual number of cells in one. */
  private record Cut(char delimiter, List<List<String>> records, List<Long> lines, int width) {
    int titles() {
      int titles = 0;
      while (width > 1
          && titles < Math.min(MOST_TITLES, records.size() - 1)
          && isTitle(records.get(titles))) {
        titles++;
      }
      return titles;
    }

    private boolean isTitle(List<String> record) {
      return Records.filled(record) == 1
          || record.size() < (width + 1) / 2
          || (width > 4 && Records.filled(record) == 2);
    }

    List<List<String>> table() {
      return records.subList(titles(), records.size());
    }

    /** Under a title, a few lines with a comma each are more likely one column of text. */
    boolean isTable() {
      List<List<String>> table = table();
      boolean figures =
          table.stream().flatMap(List::stream).anyMatch(Header.FIGURE.asMatchPredicate());
      return Records.filled(table.get(0)) > 1
          && ((titles() == 0 && delimiter != CsvFile.SPACES)
              || (!isRagged() && (figures || table.size() >= 20)));
    }

    /** Whether a cell holds figures that are lined up with spaces, and so is really several. */
    boolean joinsColumns() {
      return table().stream().flatMap(List::stream).filter(LINED_UP.asMatchPredicate()).count()
          > records.size() / 2;
    }

    boolean isRagged() {
      List<List<String>> table = table();
      return width == 1
          || 10
                  * table.stream()
                      .filter(record -> record.size() != width && Records.filled(record) != width)
                      .count()
              > table.size();
    }
  }

  public static CsvLayout of(Path file, FileOptions options) {
    return of(new CsvFile(file, options.encoding()), options);
  }

  static CsvLayout of(Records file, FileOptions options) {
    Character given =
        file.delimiters().isEmpty() ? Character.valueOf(NO_DELIMITER) : options.delimiter();
    Cut cut =
        given != null
            ? cut(file, given)
            : file.delimiters().stream()
                .flatMap(delimiter -> tryCut(file, delimiter).stream())
                .filter(Cut::isTable)
                .min(
                    comparing(Cut::isRagged)
                        .thenComparing(Cut::joinsColumns)
                        .thenComparing(Cut::titles))
                .orElseGet(() -> oneColumn(file));
    if (options.header() == null && cut.records.get(0).get(0).startsWith("```")) {
      throw new SqlgradException(
          file.path() + " begins with a Markdown code fence. Remove the lines of backticks.");
    }
    int titles = cut.titles() + (options.header() == null && Header.hasGroups(cut.table()) ? 1 : 0);
    List<List<String>> table = cut.records.subList(titles, cut.records.size());
    boolean header = options.header() == null ? Header.isPresent(table) : options.header();
    if (header && options.header() == null && Header.hasSecondRow(table)) {
      throw new SqlgradException(
          "line %d of %s looks like units or a second header. Remove it or, if it is data, use --header."
              .formatted(cut.lines.get(titles + 1), file.path()));
    }
    int units = header && Header.hasEmptyUnits(table) ? 1 : 0;
    int width = Math.max(header ? table.get(0).size() : cut.width, Records.filled(table.get(0)));
    Set<String> taken = new HashSet<>();
    List<String> names = new ArrayList<>();
    for (int i = 0; i < width; i++) {
      String name =
          header && !table.get(0).get(i).isBlank() ? table.get(0).get(i).strip() : unnamed(i);
      if (!taken.add(name.toLowerCase(Locale.ROOT))) {
        throw new SqlgradException(
            file.path()
                + " has two columns named \""
                + name
                + "\". If it has no header, use --no-header.");
      }
      names.add(name);
    }
    return new CsvLayout(cut.delimiter, titles + (header ? 1 : 0) + units, names);
  }

  /** The cells that a record must have: up to the last column with a name. */
  int needed() {
    int count = names.size();
    return names.get(count - 1).equals(unnamed(count - 1)) && skipped > 0 ? count - 1 : count;
  }

  static String unnamed(int column) {
    return "column" + (column + 1);
  }

  /** A spreadsheet may leave a delimiter at the end of each line. */
  private static Cut oneColumn(Records file) {
    return Stream.of(',', ';', '\t')
        .flatMap(delimiter -> tryCut(file, delimiter).stream())
        .filter(
            cut ->
                cut.records.stream()
                    .allMatch(record -> record.size() > 1 && Records.filled(record) == 1))
        .map(cut -> new Cut(cut.delimiter, cut.records, cut.lines, 1))
        .findFirst()
        .orElseGet(() -> cut(file, NO_DELIMITER));
  }

  private static Optional<Cut> tryCut(Records file, char delimiter) {
    try {
      return Optional.of(cut(file, delimiter));
    } catch (SqlgradException e) {
      if (e.getCause() instanceof CSVException) {
        return Optional.empty();
      }
      throw e;
    }
  }

  private static Cut cut(Records file, char delimiter) {
    List<List<String>> records = new ArrayList<>();
    List<Long> lines = new ArrayList<>();
    file.read(
        delimiter,
        (cells, line) -> records.add(cells) && lines.add(line) && records.size() < SAMPLE);
    int width =
        records.stream()
            .map(List::size)
            .collect(groupingBy(identity(), counting()))
            .entrySet()
            .stream()
            .max(
                Map.Entry.<Integer, Long>comparingByValue()
                    .thenComparing(Map.Entry.comparingByKey()))
            .orElseThrow(() -> new SqlgradException(file.path() + " is empty."))
            .getKey();
    return new Cut(delimiter, records, lines, width);
  }
}
