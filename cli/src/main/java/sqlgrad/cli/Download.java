package sqlgrad.cli;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.function.Consumer;
import sqlgrad.model.IdxFile;
import sqlgrad.sql.SqlgradException;

/**
 * A file to fetch once and keep.
 *
 * @param sha256 of its uncompressed bytes, since mirrors compress differently
 */
record Download(String name, String sha256) {
  private static final int TIMEOUT_MILLIS = 30_000;

  /** Only a file that has been verified gets its name in the cache. */
  Path fetch(URI mirror, Path cache, Consumer<String> notices) {
    Path kept = cache.resolve(name);
    if (Files.exists(kept)) {
      return kept;
    }
    URI address = URI.create(mirror.toString().replaceFirst("/?$", "/") + name);
    notices.accept("Downloading " + address);
    try {
      Path partial = Files.createTempFile(Files.createDirectories(cache), name, ".part");
      try {
        copy(address, partial);
        if (!digest(partial).equals(sha256)) {
          throw new SqlgradException(
              address
                  + " does not have the checksum of "
                  + name
                  + ". Try another --mirror, or --data.");
        }
        return Files.move(partial, kept, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(partial);
      }
    } catch (IOException | IllegalArgumentException e) {
      throw new SqlgradException(
          "cannot download "
              + address
              + " ("
              + e
              + "). Try another --mirror, or put the files in a folder and use --data.",
          e);
    }
  }

  private static void copy(URI address, Path file) throws IOException {
    URLConnection connection = address.toURL().openConnection();
    connection.setConnectTimeout(TIMEOUT_MILLIS);
    connection.setReadTimeout(TIMEOUT_MILLIS);
    try (InputStream body = connection.getInputStream()) {
      Files.copy(body, file, StandardCopyOption.REPLACE_EXISTING);
    }
  }

  private static String digest(Path file) throws IOException {
    try (var bytes =
        new DigestInputStream(IdxFile.open(file), MessageDigest.getInstance("SHA-256"))) {
      bytes.transferTo(OutputStream.nullOutputStream());
      return HexFormat.of().formatHex(bytes.getMessageDigest().digest());
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
