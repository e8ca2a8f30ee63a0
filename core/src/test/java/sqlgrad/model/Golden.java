package sqlgrad.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Compares generated SQL with a file; {@code mvn test -Dgolden} rewrites the files. */
final class Golden {
  private Golden() {}

  static void verify(String name, String actual) throws IOException {
    Path file = Path.of("src/test/resources/golden", name);
    if (System.getProperty("golden") != null) {
      Files.writeString(file, actual + "\n");
    }
    assertThat(actual + "\n").isEqualTo(Files.readString(file));
  }
}
