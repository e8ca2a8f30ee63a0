package sqlgrad.engine;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.util.Optional;

/** Tells one build of the library from another. */
public final class Build {
  /** A digest of the checksums of its classes and resources. Empty unless they are in a jar. */
  public static final Optional<String> ID = read();

  private Build() {}

  private static Optional<String> read() {
    try {
      if (!(requireNonNull(Build.class.getResource("Build.class")).openConnection()
          instanceof JarURLConnection jar)) {
        return Optional.empty();
      }
      return Optional.of(
          Long.toHexString(
              jar.getJarFile().stream()
                  .filter(
                      entry ->
                          entry.getName().startsWith("sqlgrad/")
                              && !entry.getName().startsWith("sqlgrad/cli/"))
                  .mapToLong(entry -> entry.getCrc() * entry.getName().hashCode())
                  .sum()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
