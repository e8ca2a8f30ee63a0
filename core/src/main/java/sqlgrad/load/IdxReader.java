package sqlgrad.load;

import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import sqlgrad.model.option.Limit;
import sqlgrad.sql.SqlgradException;

/** The records of an IDX file of unsigned bytes, the format of MNIST. */
final class IdxReader implements AutoCloseable {
  private static final int UNSIGNED_BYTES = 0x08;

  private final Path file;
  private final DataInputStream bytes;
  private long count;
  private int width = 1;
  private long done;

  private IdxReader(Path file) throws IOException {
    this.file = file;
    this.bytes = new DataInputStream(Gzip.uncompressed(file));
  }

  static IdxReader open(Path file) {
    try {
      var reader = new IdxReader(file);
      try {
        reader.readHeader();
      } catch (IOException | RuntimeException e) {
        reader.close();
        throw e;
      }
      return reader;
    } catch (IOException e) {
      throw failure(file, e, "in its header");
    }
  }

  /** Whether a file starts as no text does, or is cut off before that shows. */
  static boolean recognises(Path file) {
    try (InputStream bytes = Gzip.uncompressed(file)) {
      int first = bytes.read();
      return first < ' ' && "\t\r\n".indexOf(first) < 0;
    } catch (IOException e) {
      return e instanceof EOFException;
    }
  }

  private void readHeader() throws IOException {
    int magic = bytes.readInt();
    int dimensions = magic & 0xff;
    if (magic >>> 16 != 0 || dimensions == 0) {
      throw new SqlgradException(file + " is not an IDX file.");
    }
    if (magic >> 8 != UNSIGNED_BYTES) {
      throw new SqlgradException(file + " is an IDX file of other values than unsigned bytes.");
    }
    count = Integer.toUnsignedLong(bytes.readInt());
    for (int i = 1; i < dimensions; i++) {
      width = Limit.WIDTH.check(width * Integer.toUnsignedLong(bytes.readInt()), file.toString());
    }
    if (count == 0 || width == 0) {
      throw new SqlgradException(file + " holds no data.");
    }
  }

  long count() {
    return count;
  }

  int width() {
    return width;
  }

  short[] next() {
    try {
      byte[] record = new byte[width];
      bytes.readFully(record);
      // Reading to the end also makes gzip verify its checksum.
      if (++done == count && bytes.read() >= 0) {
        throw new SqlgradException(file + " goes on after the " + count + " records it declares.");
      }
      short[] values = new short[width];
      for (int i = 0; i < width; i++) {
        values[i] = (short) Byte.toUnsignedInt(record[i]);
      }
      return values;
    } catch (IOException e) {
      throw failure(file, e, "after " + done + " of its " + count + " records");
    }
  }

  @Override
  public void close() {
    try {
      bytes.close();
    } catch (IOException e) {
      throw failure(file, e, "at its end");
    }
  }

  private static SqlgradException failure(Path file, IOException cause, String where) {
    return new SqlgradException(
        cause instanceof EOFException
            ? file + " is cut off " + where + ". Copy or download it again."
            : file + " cannot be read " + where + ": " + cause.getMessage(),
        cause);
  }
}
