package sqlgrad.load;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;

/** Opens a file that may be compressed. */
public final class Gzip {
  private Gzip() {}

  /** By the first bytes, since browsers unpack these files and keep the {@code .gz}. */
  public static InputStream uncompressed(Path file) throws IOException {
    var raw = new BufferedInputStream(Files.newInputStream(file));
    raw.mark(2);
    boolean gzipped = (raw.read() | raw.read() << 8) == GZIPInputStream.GZIP_MAGIC;
    raw.reset();
    return gzipped ? new BufferedInputStream(new GZIPInputStream(raw, 1 << 16)) : raw;
  }
}
