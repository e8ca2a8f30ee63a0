package sqlgrad.load;

import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Tells the rows that head a table from its data. Each test takes the first records, less any
 * titles.
 */
final class Header {
  static final Pattern FIGURE = Pattern.compile("[-+$€£(]?[.,]?\\d[-+\\d.,:/ eET%)]*");
  private static final Pattern WORD = Pattern.compile("(?is)(?!(na|n/a|nan|null|none)$).*\\p{L}.*");

  private Header() {}

  /**
   * A header has a word over a column of figures; a row of data has figures, or values that recur.
   */
  static boolean isPresent(List<List<String>> table) {
    List<String> first = table.get(0);
    return columns(first).anyMatch(i -> headsFigures(table, i) || headsWithYears(table, i))
        || columns(first).noneMatch(i -> isLikeData(table, i));
  }

  /** Whether the first row names groups of columns, with gaps, over a whole header. */
  static boolean hasGroups(List<List<String>> table) {
    if (table.size() < 3) {
      return false;
    }
    List<String> groups = table.get(0);
    List<String> names = table.get(1);
    List<List<String>> below = table.subList(1, table.size());
    return groups.stream().anyMatch(String::isBlank)
        && Records.filled(names) >= Records.filled(groups)
        && names.subList(0, Records.filled(names)).stream().allMatch(WORD.asMatchPredicate())
        && Set.copyOf(names).size() >= Records.filled(names)
        && columns(names)
            .anyMatch(i -> groups.size() > i && groups.get(i).isBlank() && headsFigures(below, i))
        && columns(names).noneMatch(i -> isLikeData(below, i));
  }

  /** One stray word over figures, among cells that are all filled, is more likely data. */
  static boolean hasSecondRow(List<List<String>> table) {
    if (table.size() < 5) {
      return false;
    }
    List<List<String>> below = table.subList(1, table.size());
    List<String> second = below.get(0);
    List<String> words =
        columns(second).filter(i -> headsFigures(below, i)).mapToObj(second::get).toList();
    return columns(second).noneMatch(i -> isLikeData(below, i))
        && (words.size() > 1
            || (words.size() == 1
                && (words.get(0).matches("[(\\[].*")
                    || second.stream().anyMatch(String::isBlank))));
  }

  /**
   * Whether the row under the header has only dashes and blanks: the units of columns that have
   * none.
   */
  static boolean hasEmptyUnits(List<List<String>> table) {
    return table.size() > 2
        && table.get(1).size() > 1
        && table.get(1).stream().allMatch(cell -> cell.matches("-*|[–—]"));
  }

  private static boolean headsFigures(List<List<String>> table, int column) {
    String top = table.get(0).get(column);
    List<String> below = below(table, column);
    long figures = below.stream().filter(FIGURE.asMatchPredicate()).count();
    return !FIGURE.matcher(top).matches()
        && WORD.matcher(top).matches()
        && figures > 0
        && figures >= 9 * below.stream().filter(WORD.asMatchPredicate()).count()
        && !below.contains(top);
  }

  /** Two years in a row, over columns that hold none. */
  private static boolean headsWithYears(List<List<String>> table, int column) {
    List<String> top = table.get(0);
    Predicate<String> isYear = cell -> cell.matches("(19|20)\\d\\d");
    return column > 0
        && table.size() > 3
        && isYear.test(top.get(column))
        && top.get(column - 1).equals(String.valueOf(Integer.parseInt(top.get(column)) - 1))
        && Stream.of(column - 1, column)
                .flatMap(i -> below(table, i).stream())
                .filter(isYear)
                .count()
            < table.size() / 2;
  }

  private static boolean isLikeData(List<List<String>> table, int column) {
    String top = table.get(0).get(column);
    return FIGURE.matcher(top).matches()
        || (!top.isBlank() && table.get(0).size() > 1 && below(table, column).contains(top));
  }

  private static List<String> below(List<List<String>> table, int column) {
    return table.stream()
        .filter(record -> !record.equals(table.get(0)) && column < record.size())
        .map(record -> record.get(column))
        .toList();
  }

  private static IntStream columns(List<String> record) {
    return IntStream.range(0, record.size());
  }
}
