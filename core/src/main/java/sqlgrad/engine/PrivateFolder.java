package sqlgrad.engine;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.UUID;
import java.util.stream.Stream;
import sqlgrad.sql.SqlgradException;

/**
 * A temporary folder that only its owner can look into. A file in it is locked while it is in use,
 * so that the next process can delete what a killed one left.
 */
public final class PrivateFolder implements AutoCloseable {
  private static final String PREFIX = "sqlgrad-private-";
  private static final String OWN_PREFIX = PREFIX + UUID.randomUUID() + "-";

  private final Path path;
  private final FileChannel lock;

  public PrivateFolder() {
    try {
      path = Files.createTempDirectory(OWN_PREFIX);
      // The file gets its name once it is locked, or another process might take it for abandoned.
      lock = FileChannel.open(path.resolve("new"), CREATE_NEW, WRITE);
      lock.lock();
      Files.move(path.resolve("new"), path.resolve("lock"));
      try (DirectoryStream<Path> all = Files.newDirectoryStream(path.getParent(), PREFIX + "*")) {
        all.forEach(this::deleteIfAbandoned);
      }
    } catch (IOException e) {
      throw new SqlgradException(
          "cannot make a folder in %s: %s"
              .formatted(System.getProperty("java.io.tmpdir"), SqlgradException.reason(e)),
          e);
    }
  }

  public Path resolve(String name) {
    return path.resolve(name);
  }

  @Override
  public void close() {
    try (lock) {
      delete(path);
    } catch (IOException e) {
      throw new SqlgradException("cannot delete " + path + ": " + SqlgradException.reason(e), e);
    }
  }

  private void deleteIfAbandoned(Path folder) {
    try {
      // Closing a file drops all of this process's locks on it, so its own are not opened.
      if (!folder.getFileName().toString().startsWith(OWN_PREFIX)
          && Files.getOwner(folder, NOFOLLOW_LINKS).equals(Files.getOwner(path))) {
        try (FileChannel other = FileChannel.open(folder.resolve("lock"), WRITE)) {
          if (other.tryLock() != null) {
            delete(folder);
          }
        }
      }
    } catch (IOException | UncheckedIOException | IllegalStateException e) {
      // Another process or thread is making or deleting it.
    }
  }

  private static void delete(Path folder) throws IOException {
    try (Stream<Path> entries = Files.walk(folder)) {
      for (Path entry : entries.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(entry);
      }
    }
  }
}
