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
import java.util.stream.IntStream;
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
  private static final char NO_DELIMITER = '\u001F';
  private static final Pattern FIGURE = Pattern.compile("[-+$€£(]?[.,]?\\d[-+\\d.,:/ eET%)]*");
  private static final Pattern WORD = Pattern.compile("(?is)(?!(na|n/a|nan|null|none)$).*\\p{L}.*");

  /** The first records as one delimiter cuts them, and the usual number of cells in one. */
  private record Cut(char delimiter, List<List<String>> records, int width) {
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
      return CsvFile.filled(record) == 1
          || record.size() < (width + 1) / 2
          || (width > 4 && CsvFile.filled(record) == 2);
    }

    List<List<String>> table() {
      return records.subList(titles(), records.size());
    }

    /** Under a title, a few lines with a comma each are more likely one column of text. */
    boolean isTable() {
      List<List<String>> table = table();
      boolean figures = table.stream().flatMap(List::stream).anyMatch(FIGURE.asMatchPredicate());
      return CsvFile.filled(table.get(0)) > 1
          && (titles() == 0 || (!isRagged() && (figures || table.size() >= 20)));
    }

    boolean isRagged() {
      List<List<String>> table = table();
      return width == 1
          || 10
                  * table.stream()
                      .filter(record -> record.size() != width && CsvFile.filled(record) != width)
                      .count()
              > table.size();
    }
  }

  public static CsvLayout of(Path file, FileOptions options) {
    return of(new CsvFile(file, options.encoding()), options);
  }

  static CsvLayout of(CsvFile file, FileOptions options) {
    Character given = options.delimiter();
    Cut cut =
        given != null
            ? cut(file, given)
            : Stream.of('\t', ';', '|', ',')
                .flatMap(delimiter -> tryCut(file, delimiter).stream())
                .filter(Cut::isTable)
                .min(comparing(Cut::isRagged).thenComparing(Cut::titles))
                .orElseGet(() -> oneColumn(file));
    List<List<String>> table = cut.table();
    boolean header = options.header() == null ? hasHeader(table) : options.header();
    int width = Math.max(header ? table.get(0).size() : cut.width, CsvFile.filled(table.get(0)));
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
    return new CsvLayout(cut.delimiter, cut.titles() + (header ? 1 : 0), names);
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
  private static Cut oneColumn(CsvFile file) {
    return Stream.of(',', ';', '\t')
        .flatMap(delimiter -> tryCut(file, delimiter).stream())
        .filter(
            cut ->
                cut.records.stream()
                    .allMatch(record -> record.size() > 1 && CsvFile.filled(record) == 1))
        .map(cut -> new Cut(cut.delimiter, cut.records, 1))
        .findFirst()
        .orElseGet(() -> cut(file, NO_DELIMITER));
  }

  private static Optional<Cut> tryCut(CsvFile file, char delimiter) {
    try {
      return Optional.of(cut(file, delimiter));
    } catch (SqlgradException e) {
      if (e.getCause() instanceof CSVException) {
        return Optional.empty();
      }
      throw e;
    }
  }

  private static Cut cut(CsvFile file, char delimiter) {
    List<List<String>> records = new ArrayList<>();
    file.read(delimiter, (cells, line) -> records.add(cells) && records.size() < SAMPLE);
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
    return new Cut(delimiter, records, width);
  }

  /**
   * A header has a word over a column of figures; a row of data has figures, or values that recur.
   */
  private static boolean hasHeader(List<List<String>> table) {
    List<String> first = table.get(0);
    boolean likeData = false;
    for (int i : IntStream.range(0, first.size()).toArray()) {
      List<String> below =
          table.stream()
              .skip(1)
              .filter(record -> i < record.size())
              .map(record -> record.get(i))
              .toList();
      long figures = below.stream().filter(FIGURE.asMatchPredicate()).count();
      boolean figure = FIGURE.matcher(first.get(i)).matches();
      if (!figure
          && WORD.matcher(first.get(i)).matches()
          && figures > 0
          && figures >= 9 * below.stream().filter(WORD.asMatchPredicate()).count()
          && !below.contains(first.get(i))) {
        return true;
      }
      likeData |=
          figure || (!first.get(i).isBlank() && first.size() > 1 && below.contains(first.get(i)));
    }
    return !likeData;
  }
}
