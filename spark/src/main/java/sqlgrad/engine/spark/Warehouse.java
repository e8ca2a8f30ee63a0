package sqlgrad.engine.spark;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;

import java.io.ByteArrayInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.EnumSet;
import java.util.List;
import java.util.function.Function;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CreateFlag;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import sqlgrad.engine.PrivateFolder;
import sqlgrad.sql.Database;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;

/** The folder that the driver and every worker can reach, on any of Hadoop's file systems. */
record Warehouse(FileSystem files, Path root) {
  /** Work on files. */
  interface Work<T> {
    T run() throws IOException;
  }

  static Warehouse at(String folder, Configuration settings) {
    try {
      var path = new Path(folder);
      FileSystem files = path.getFileSystem(settings);
      // The local one would keep a checksum beside each file.
      return new Warehouse(
          files instanceof LocalFileSystem local ? local.getRaw() : files,
          files.makeQualified(path));
    } catch (IOException | RuntimeException e) {
      throw new SqlgradException("cannot open " + folder + ": " + e.getMessage(), e);
    }
  }

  <T> T attempt(Work<T> work) {
    try {
      return work.run();
    } catch (IOException e) {
      throw new SqlgradException("cannot use the warehouse " + root + ": " + e.getMessage(), e);
    }
  }

  boolean has(Path path) {
    return attempt(() -> files.exists(path));
  }

  /** Empty if there is no such folder. */
  List<FileStatus> list(Path folder) {
    return attempt(
        () -> {
          try {
            return List.of(files.listStatus(folder));
          } catch (FileNotFoundException e) {
            return List.of();
          }
        });
  }

  /** It is on the disk when this returns. */
  void write(Path file, Work<InputStream> content) {
    attempt(
        () -> {
          try (InputStream in = content.run();
              OutputStream out = create(file)) {
            return in.transferTo(out);
          }
        });
  }

  /** Hadoop's own local file system would start a process for each file, to set its permissions. */
  private OutputStream create(Path file) throws IOException {
    if (files instanceof RawLocalFileSystem local) {
      Files.createDirectories(local.pathToFile(file.getParent()).toPath());
      return Files.newOutputStream(
          local.pathToFile(file).toPath(), CREATE, TRUNCATE_EXISTING, SYNC);
    }
    return files.create(
        file,
        FsPermission.getFileDefault(),
        EnumSet.of(CreateFlag.CREATE, CreateFlag.OVERWRITE, CreateFlag.SYNC_BLOCK),
        1 << 16,
        files.getDefaultReplication(file),
        files.getDefaultBlockSize(file),
        null);
  }

  void touch(Path file) {
    write(file, () -> new ByteArrayInputStream(new byte[] {'\n'}));
  }

  void delete(Path path) {
    attempt(() -> files.delete(path, true));
  }

  void rename(Path from, Path to) {
    if (has(to) || !attempt(() -> files.rename(from, to))) {
      throw new SqlgradException("cannot rename " + from + " to " + to + ".");
    }
  }

  /** Has DuckDB write a query's rows, which it can do only on this machine. */
  void upload(Database duckdb, Sql query, Path file) {
    withLocalFile(
        local -> {
          duckdb.execute("COPY ({}) TO {} (FORMAT parquet)", query, local.toString());
          write(file, () -> Files.newInputStream(local));
          return file;
        });
  }

  /** Gives a reader the first bytes of a file as one on this machine. */
  <T> T download(Path file, long bytes, Function<java.nio.file.Path, T> reader) {
    return withLocalFile(
        local -> {
          attempt(
              () -> {
                try (InputStream in = files.open(file)) {
                  return Files.copy(
                      BoundedInputStream.builder().setInputStream(in).setMaxCount(bytes).get(),
                      local);
                }
              });
          return reader.apply(local);
        });
  }

  private static <T> T withLocalFile(Function<java.nio.file.Path, T> work) {
    try (var folder = new PrivateFolder()) {
      return work.apply(folder.resolve("rows"));
    }
  }
}
