package sqlgrad.load;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.file.Path;

/** Opens users' files of text. */
final class TextFile {
  private static final char BYTE_ORDER_MARK = '\uFEFF';

  private TextFile() {}

  /** Its text, unzipped and without a byte-order mark. */
  static BufferedReader open(Path file, CharsetDecoder decoder) throws IOException {
    var text = new BufferedReader(new InputStreamReader(Gzip.uncompressed(file), decoder));
    try {
      text.mark(1);
      if (text.read() != BYTE_ORDER_MARK) {
        text.reset();
      }
      return text;
    } catch (IOException e) {
      text.close();
      throw e;
    }
  }

  static String misencoded(Path file, Charset encoding) {
    return "%s is not %s text. Name its encoding, such as --encoding windows-1252 or utf-16."
        .formatted(file, encoding);
  }
}
