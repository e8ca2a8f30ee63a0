package sqlgrad.load;

import java.nio.file.Path;
import java.text.Normalizer;
import java.util.List;
import java.util.function.BiPredicate;

/** The rows of text cells in a delimited file or a sheet, less those that hold nothing. */
interface Records {
  Path path();

  /** The delimiters that may stand between its cells. A sheet has none to choose from. */
  List<Character> delimiters();

  /** Gives a reader each record with the number of its last line, until it returns false. */
  void read(char delimiter, BiPredicate<List<String>, Long> reader);

  /**
   * One spelling for what looks the same: composed accents, ordinary spaces and ordinary digits.
   */
  static String plain(String cell) {
    if (cell.chars().allMatch(character -> character > 0 && character < 0x80)) {
      return cell.strip();
    }
    String wide = Normalizer.normalize(cell, Normalizer.Form.NFKC);
    return (wide.matches("[-+\\d.,:/ ]+") ? wide : Normalizer.normalize(cell, Normalizer.Form.NFC))
        .replace('\u00A0', ' ')
        .replace("\0", "")
        .strip();
  }

  /** The number of cells up to the last that is not empty. */
  static int filled(List<String> cells) {
    int count = cells.size();
    while (count > 0 && cells.get(count - 1).isBlank()) {
      count--;
    }
    return count;
  }
}
