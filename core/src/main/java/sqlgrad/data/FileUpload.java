package sqlgrad.data;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import sqlgrad.engine.Upload;
import sqlgrad.sql.Name;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;
import sqlgrad.sql.UsageException;

/** Chooses the reader for a user's files. */
public final class FileUpload {
  private FileUpload() {}

  /** Files of one format; {@code labels} goes with a file of IDX images. */
  public static Upload of(List<Path> files, @Nullable Path labels, FileOptions options) {
    files.forEach(FileUpload::requireFile);
    List<FileFormat> formats =
        files.stream()
            .map(file -> FileFormat.of(file.toString()).orElse(FileFormat.IDX))
            .distinct()
            .toList();
    if (formats.size() != 1) {
      throw new UsageException("give files of one format, not " + formats + ".");
    }
    FileFormat format = formats.get(0);
    if (labels != null) {
      requireFile(labels);
      if (format != FileFormat.IDX) {
        throw new UsageException("--labels goes with a file of IDX images.");
      }
    }
    if (format == FileFormat.IDX && files.size() > 1) {
      throw new UsageException("give one file of IDX images, and its labels with --labels.");
    }
    Sql paths = Sql.of("[{}]", Sql.join(", ", files.stream().map(FileUpload::literally).toList()));
    return switch (format) {
      case IDX -> new IdxUpload(files.get(0), labels);
      case CSV -> new CsvUpload(files, options);
      case JSON ->
          table(
              Sql.of(
                  "read_json({}, union_by_name = TRUE, sample_size = -1, dateformat = 'iso')",
                  paths));
      case PARQUET -> table(Sql.of("read_parquet({}, union_by_name = TRUE)", paths));
      case SCRIPT -> TextUpload.statements(texts(files));
      case TEXT -> TextUpload.lines(texts(files));
    };
  }

  private static Upload table(Sql reader) {
    return duckdb ->
        duckdb.scratch(
            Sql.of("SELECT row_number() OVER () AS {}, * FROM {}", Name.of(Upload.ROW), reader));
  }

  private static Sql texts(List<Path> files) {
    return Sql.join(
        "\nUNION ALL ",
        IntStream.range(0, files.size())
            .mapToObj(
                i ->
                    Sql.of(
                        "SELECT {} AS file, {} AS source, content FROM read_text({})",
                        i,
                        String.valueOf(files.get(i).getFileName()),
                        literally(files.get(i))))
            .toList());
  }

  /** DuckDB reads a path as a pattern. */
  private static String literally(Path file) {
    return file.toAbsolutePath().toString().replaceAll("[*?\\[]", "[$0]");
  }

  private static void requireFile(Path file) {
    if (!Files.isRegularFile(file)) {
      throw new SqlgradException(
          Files.exists(file) ? file + " is not a file." : "there is no file " + file + ".");
    }
  }
}
