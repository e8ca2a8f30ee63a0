package sqlgrad.engine.spark;

import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.classic.Dataset;
import org.apache.spark.sql.classic.SparkSession;
import sqlgrad.engine.Column;
import sqlgrad.load.Expectations;
import sqlgrad.load.FileFormat;
import sqlgrad.load.Source;
import sqlgrad.model.option.FileOptions;
import sqlgrad.sql.Name;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;

/** Parquet and CSV files that the workers read where they lie: one, a folder or a pattern. */
record Paths(Spark engine, Tables tables) {
  /** Up to this size, one CSV file on this machine goes to the reader that every engine uses. */
  private static final long SMALL_BYTES = 32L << 20;

  Optional<Source> read(String text, FileOptions options, Expectations expectations) {
    var local = new File(text);
    boolean parquet = FileFormat.PARQUET.names(text);
    if (local.isFile()
        && !parquet
        && !(FileFormat.CSV.names(text) && local.length() > SMALL_BYTES)) {
      return Optional.empty();
    }
    // A name that exists is no pattern.
    String path =
        local.exists()
            ? local.getAbsolutePath().replaceAll("[*?\\[\\]{}\\\\]", "\\\\$0")
            : text.matches("\\w+:/.*") ? text : local.getAbsolutePath();
    String address = local.exists() ? local.toPath().toAbsolutePath().normalize().toString() : path;
    Session session = engine.database();
    Optional<FileStatus> first = session.run(spark -> firstFile(spark, path, text));
    if (first.isEmpty()) {
      if (local.isDirectory()) {
        return Optional.empty();
      }
      throw new SqlgradException(
          text + " holds no .parquet, .csv or .tsv file, which are all that Spark's workers read.");
    } else if (FileFormat.CSV.names(first.get().getPath().getName())) {
      Name rows = new CsvPaths(engine, text, options, expectations).read(path, first.get());
      return Optional.of(
          new Source(text, Sql.of("{}", rows), tables.columns(rows), List.of(), address));
    }
    Dataset<Row> files =
        session.run(spark -> spark.read().option("mergeSchema", true).parquet(path));
    List<Column> columns = tables.columns(session.scratches().view(files));
    // As on every engine, the rows of one file are known by their numbers.
    Name rows =
        session
            .scratches()
            .view(
                local.isFile()
                    ? files.selectExpr("*", "_metadata.row_index + 1 AS nn_line")
                    : files);
    return Optional.of(
        new Source(
            text,
            Sql.of("{}", rows),
            columns,
            local.isFile() ? List.of(Column.of("nn_line", Column.Type.TEXT, true)) : List.of(),
            address));
  }

  private static Optional<FileStatus> firstFile(SparkSession spark, String pattern, String title) {
    try {
      var path = new Path(pattern);
      FileSystem files = path.getFileSystem(spark.sessionState().newHadoopConf());
      FileStatus[] found = files.globStatus(path);
      if (found == null || found.length == 0) {
        throw new SqlgradException("there is no file " + title + ".");
      }
      return firstFile(files, found.length == 1 && found[0].isDirectory() ? found : visible(found));
    } catch (IOException e) {
      throw new SqlgradException(title + " cannot be read: " + e.getMessage(), e);
    }
  }

  private static Optional<FileStatus> firstFile(FileSystem files, FileStatus[] among)
      throws IOException {
    for (FileStatus entry : among) {
      String name = entry.getPath().getName();

      Optional<FileStatus> first =
          entry.isDirectory()
              ? firstFile(files, visible(files.listStatus(entry.getPath())))
              : Optional.of(entry).filter(file -> holdsRows(name));
      if (first.isPresent()) {
        return first;
      }
    }
    return Optional.empty();
  }

  /**
   * Spark skips hidden entries, such as those of a write that is under way, and would not say so.
   */
  private static FileStatus[] visible(FileStatus[] entries) {
    for (FileStatus entry : entries) {
      if (entry.isFile()
          && entry.getPath().getName().startsWith("_")
          && holdsRows(entry.getPath().getName())) {
        throw new SqlgradException(
            "Spark would skip "
                + entry.getPath()
                + ", since its name begins with an underscore. Rename it.");
      }
    }
    return Stream.of(entries)
        .filter(entry -> !entry.getPath().getName().matches("[_.][^=]*"))
        .toArray(FileStatus[]::new);
  }

  private static boolean holdsRows(String name) {
    return FileFormat.CSV.names(name) || FileFormat.PARQUET.names(name);
  }
}
