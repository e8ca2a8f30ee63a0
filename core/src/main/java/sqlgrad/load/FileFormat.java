package sqlgrad.load;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** The kinds of file that can be read, known by their names. */
public enum FileFormat {
  CSV(".*\\.(csv|tsv)(\\.gz)?"),
  JSON(".*\\.(json|jsonl|ndjson)(\\.gz)?"),
  EXCEL(".*\\.xls[xm]?"),
  PARQUET(".*\\.parquet"),
  SCRIPT(".*\\.sql(\\.gz)?"),
  TEXT(".*\\.txt(\\.gz)?"),
  LOG(".*\\.log([-.][-\\d._]+)?(\\.(gz|bz2|xz|zst|lz4|zip))?"),
  IDX(".*(idx\\d?-ubyte|\\.idx\\d?)(\\.gz)?");

  private final Pattern names;

  FileFormat(String names) {
    this.names = Pattern.compile(names, Pattern.DOTALL);
  }

  public boolean names(String file) {
    return of(file).equals(Optional.of(this));
  }

  static Optional<FileFormat> of(String file) {
    String name = file.toLowerCase(Locale.ROOT);
    return Arrays.stream(values())
        .filter(format -> format.names.matcher(name).matches())
        .findFirst();
  }
}
