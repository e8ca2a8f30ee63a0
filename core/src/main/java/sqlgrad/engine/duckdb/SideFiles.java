package sqlgrad.engine.duckdb;

import static java.nio.file.attribute.PosixFilePermissions.asFileAttribute;
import static java.nio.file.attribute.PosixFilePermissions.fromString;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Set;

/**
 * The write-ahead log and the spill folder beside a database file. Both hold rows, and DuckDB would
 * make them with whatever mode the umask allows. It takes over empty ones, so they are made first.
 */
record SideFiles(Path database) {
  /** Needed before each statement, since a checkpoint deletes the log. */
  void makePrivate() {
    try {
      Set<PosixFilePermission> mode = Files.getPosixFilePermissions(database);
      if (!Files.exists(spill())) {
        Files.createDirectory(spill(), asFileAttribute(fromString("rwx------")));
      }
      if (!Files.exists(log())) {
        Files.createFile(log(), asFileAttribute(mode));
      }
      Files.setPosixFilePermissions(log(), mode);
    } catch (IOException | UnsupportedOperationException e) {
      // Another connection was quicker, the folder is read-only, or the system has no such modes.
    }
  }

  /** For the last connection only: another may have opened the log, and not yet written to it. */
  void deleteIfEmpty() {
    File log = log().toFile();
    if (log.length() == 0) {
      log.delete();
    }
    spill().toFile().delete();
  }

  private Path log() {
    return Path.of(database + ".wal");
  }

  private Path spill() {
    return Path.of(database + ".tmp");
  }
}
