package sqlgrad.load;

import static java.util.Objects.requireNonNull;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.List;
import java.util.function.BiPredicate;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import sqlgrad.sql.SqlgradException;

/** The records of a delimited file that hold anything. */
record CsvFile(Path path, Charset encoding) {
  private static final char BYTE_ORDER_MARK = '\uFEFF';

  /** Gives a reader each record with the number of its last line, until it returns false. */
  void read(char delimiter, BiPredicate<List<String>, Long> reader) {
    CSVFormat format =
        CSVFormat.DEFAULT.builder().setDelimiter(delimiter).setIgnoreSurroundingSpaces(true).get();
    try (var text =
        new BufferedReader(
            new InputStreamReader(IdxReader.uncompressed(path), encoding.newDecoder()))) {
      text.mark(1);
      if (text.read() != BYTE_ORDER_MARK) {
        text.reset();
      }
      CSVParser parser = format.parse(text);
      for (CSVRecord record : parser) {
        List<String> cells = record.stream().map(CsvFile::plain).toList();
        if (filled(cells) > 0 && !reader.test(cells, parser.getCurrentLineNumber())) {
          return;
        }
      }
    } catch (UncheckedIOException e) {
      throw failure(requireNonNull(e.getCause()));
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /**
   * One spelling for what looks the same: composed accents, ordinary spaces and ordinary digits.
   */
  private static String plain(String cell) {
    if (cell.chars().allMatch(character -> character > 0 && character < 0x80)) {
      return cell;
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

  private SqlgradException failure(IOException cause) {
    return new SqlgradException(
        cause instanceof CharacterCodingException
            ? path
                + " is not "
                + encoding
                + " text. Name its encoding, such as --encoding windows-1252 or utf-16."
            : path + " cannot be read as CSV: " + cause.getMessage(),
        cause);
  }
}
