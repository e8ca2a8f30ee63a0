package sqlgrad.model;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import sqlgrad.load.Gzip;

/** A file in the format of MNIST's images and labels. */
public final class IdxFile {
  private IdxFile() {}

  /** Its bytes, whether or not it is compressed. */
  public static InputStream open(Path file) throws IOException {
    return Gzip.uncompressed(file);
  }
}
