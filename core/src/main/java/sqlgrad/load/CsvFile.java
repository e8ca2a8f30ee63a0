package sqlgrad.load;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import sqlgrad.sql.SqlgradException;

/** A delimited file. */
record CsvFile(Path path, Charset encoding) implements Records {
  /** As a delimiter, it stands for any run of spaces and tabs. */
  static final char SPACES = ' ';

  private static final Pattern SPACED_CELL = Pattern.compile("\"([^\"]*)\"|\\S+");

  @Override
  public List<Character> delimiters() {
    return FileFormat.CSV.names(path.toString())
        ? List.of('\t', ';', '|', ',')
        : List.of('\t', ';', '|', ',', SPACES);
  }

  @Override
  public void read(char delimiter, BiPredicate<List<String>, Long> reader) {
    CSVFormat format =
        CSVFormat.DEFAULT.builder().setDelimiter(delimiter).setIgnoreSurroundingSpaces(true).get();
    try (BufferedReader text = TextFile.open(path, encoding.newDecoder())) {
      if (delimiter == SPACES) {
        readSpaced(text, reader);
        return;
      }
      CSVParser parser = format.parse(text);
      for (CSVRecord record : parser) {
        List<String> cells = record.stream().map(Records::plain).toList();
        if (Records.filled(cells) > 0 && !reader.test(cells, parser.getCurrentLineNumber())) {
          return;
        }
      }
    } catch (UncheckedIOException e) {
      throw failure(requireNonNull(e.getCause()));
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private static void readSpaced(BufferedReader text, BiPredicate<List<String>, Long> reader)
      throws IOException {
    long number = 0;
    for (String line = text.readLine(); line != null; line = text.readLine()) {
      number++;
      List<String> cells =
          SPACED_CELL
              .matcher(line)
              .results()
              .map(cell -> Records.plain(requireNonNullElse(cell.group(1), cell.group())))
              .toList();
      if (Records.filled(cells) > 0 && !reader.test(cells, number)) {
        return;
      }
    }
  }

  private SqlgradException failure(IOException cause) {
    return new SqlgradException(
        cause instanceof CharacterCodingException
            ? TextFile.misencoded(path, encoding)
            : path + " cannot be read as CSV: " + cause.getMessage(),
        cause);
  }
}
