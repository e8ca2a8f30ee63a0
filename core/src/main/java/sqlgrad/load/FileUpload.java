package sqlgrad.load;

import static java.util.stream.Collectors.groupingBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sqlgrad.engine.Upload;
import sqlgrad.model.option.FileOptions;
import sqlgrad.sql.Name;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;
import sqlgrad.sql.UsageException;

/** Chooses the reader for a user's files. */
public final class FileUpload {
  private FileUpload() {}

  /** Files of one format, or folders of them; {@code labels} goes with a file of IDX images. */
  public static Upload of(
      List<Path> given, @Nullable Path labels, FileOptions options, Expectations expectations) {
    List<Path> files = given.stream().flatMap(path -> filesIn(path, options.encoding())).toList();
    files.forEach(FileUpload::requireFile);
    List<FileFormat> formats =
        files.stream().map(file -> formatOf(file, options, expectations)).distinct().toList();
    if (formats.size() != 1) {
      throw new UsageException("give files of one format, not " + formats + ".");
    }
    FileFormat format = formats.get(0);
    UsageException.unless(
        options.sheet() == null || format == FileFormat.EXCEL,
        "--sheet goes with an .xlsx workbook.");
    if (labels != null) {
      requireFile(labels);
      if (format != FileFormat.IDX) {
        throw new UsageException("--labels goes with a file of IDX images.");
      }
    }
    if (format == FileFormat.IDX && files.size() > 1) {
      throw new UsageException("give one file of IDX images, and its labels with --labels.");
    }
    Sql paths = Sql.of("[{}]", Sql.join(", ", files, FileUpload::literally));
    return switch (format) {
      case IDX -> new IdxUpload(files.get(0), labels);
      case CSV ->
          new CsvUpload(
              files.stream().map(file -> new CsvFile(file, options.encoding())).toList(),
              options,
              expectations);
      case EXCEL ->
          new CsvUpload(
              files.stream().map(file -> new ExcelSheet(file, options.sheet())).toList(),
              options,
              expectations);
      case JSON ->
          new JsonUpload(paths, files.get(0).toString(), options, expectations, new HashMap<>());
      case PARQUET -> table(Sql.of("read_parquet({}, union_by_name = TRUE)", paths));
      case LOG -> new LogUpload(files, options.encoding(), expectations.counted());
      case SCRIPT ->
          options.lines()
              ? TextUpload.lines(files, options.encoding())
              : TextUpload.statements(files, options.encoding());
      case TEXT -> TextUpload.lines(files, options.encoding());
    };
  }

  private static FileFormat formatOf(Path file, FileOptions options, Expectations expectations) {
    FileFormat format =
        options.lines() && FileFormat.TEXT.names(file.toString())
            ? FileFormat.TEXT
            : formatOf(file, options.encoding());
    boolean wantsColumns =
        expectations.wantsTable() || options.delimiter() != null || options.header() != null;
    return format == FileFormat.TEXT && wantsColumns ? FileFormat.CSV : format;
  }

  /** A file whose name says nothing is delimited text, unless it starts as IDX does. */
  private static FileFormat formatOf(Path file, Charset encoding) {
    return LogFormat.of(file, encoding).isPresent()
        ? FileFormat.LOG
        : FileFormat.of(file.toString())
            .orElseGet(() -> IdxReader.recognises(file) ? FileFormat.IDX : FileFormat.CSV);
  }

  /** A folder stands for its scripts or, if it has none, its logs. */
  private static Stream<Path> filesIn(Path path, Charset encoding) {
    if (!Files.isDirectory(path)) {
      return Stream.of(path);
    }
    try (Stream<Path> tree = Files.walk(path)) {
      Map<FileFormat, List<Path>> found =
          tree.filter(Files::isRegularFile)
              .sorted()
              .collect(groupingBy(file -> formatOf(file, encoding)));
      List<Path> files =
          found.getOrDefault(
              FileFormat.SCRIPT, onceEach(found.getOrDefault(FileFormat.LOG, List.of())));
      if (files.isEmpty()) {
        throw new SqlgradException("the folder " + path + " holds no .sql script and no log.");
      }
      return files.stream();
    } catch (IOException | UncheckedIOException e) {
      throw new SqlgradException("the folder " + path + " cannot be read: " + e.getMessage(), e);
    }
  }

  /** A server with several destinations writes the same log as .csv, as .json and as .log. */
  private static List<Path> onceEach(List<Path> sorted) {
    Set<String> stems = new HashSet<>();
    return sorted.stream()
        .filter(log -> stems.add(log.toString().replaceFirst("\\.(csv|json|log)(\\.gz)?$", "")))
        .toList();
  }

  private static Upload table(Sql reader) {
    return duckdb ->
        duckdb.scratch(
            Sql.of("SELECT row_number() OVER () AS {}, * FROM {}", Name.of(Upload.ROW), reader));
  }

  /** DuckDB reads a path as a pattern. */
  private static String literally(Path file) {
    return file.toAbsolutePath().toString().replaceAll("[*?\\[]", "[$0]");
  }

  private static void requireFile(Path file) {
    if (!Files.isRegularFile(file)) {
      throw new SqlgradException(
          Files.exists(file) ? file + " is not a file." : "there is no file " + file + ".");
    } else if (file.toString().matches("(?is).*\\.(bz2|xz|zst|lz4|zip)")) {
      throw new SqlgradException(file + " is compressed, but not with gzip. Unpack it first.");
    }
  }
}
