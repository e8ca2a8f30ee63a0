package sqlgrad.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import sqlgrad.sql.SqlgradException;

/** The MNIST digits of LeCun, Cortes and Burges. */
final class MnistFiles {
  static final Download TRAIN_IMAGES =
      new Download(
          "train-images-idx3-ubyte.gz",
          "ba891046e6505d7aadcbbe25680a0738ad16aec93bde7f9b65e87a2fc25776db");
  static final Download TRAIN_LABELS =
      new Download(
          "train-labels-idx1-ubyte.gz",
          "65a50cbbf4e906d70832878ad85ccda5333a97f0f4c3dd2ef09a8a9eef7101c5");
  static final Download TEST_IMAGES =
      new Download(
          "t10k-images-idx3-ubyte.gz",
          "0fa7898d509279e482958e8ce81c8e77db3f2f8254e26661ceb7762c4d494ce7");
  static final Download TEST_LABELS =
      new Download(
          "t10k-labels-idx1-ubyte.gz",
          "ff7bcfd416de33731a308c3f266cc351222c34898ecbeaf847f06e48f7ec33f2");

  private MnistFiles() {}

  static Path cache() {
    String usual = Path.of(System.getProperty("user.home"), ".cache").toString();
    return Path.of(System.getenv().getOrDefault("XDG_CACHE_HOME", usual), "sqlgrad", "mnist");
  }

  /** Finds a file under any of the names that unpacking gives it. */
  static Path in(Path folder, Download file) {
    String unpacked = file.name().replace(".gz", "");
    return Stream.of(file.name(), unpacked, unpacked.replace("-idx", ".idx"))
        .map(folder::resolve)
        .filter(Files::isRegularFile)
        .findFirst()
        .orElseThrow(() -> new SqlgradException(folder + " has no file " + file.name() + "."));
  }
}
