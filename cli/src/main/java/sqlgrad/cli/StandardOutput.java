package sqlgrad.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import sqlgrad.sql.SqlgradException;

/** Stdout, whose first failure ends the command. A PrintWriter would swallow an IOException. */
final class StandardOutput extends OutputStream {
  /** The reader of a pipe wants no more. */
  static final class PipeClosed extends SqlgradException {
    PipeClosed(IOException cause) {
      super("the pipe was closed.", cause);
    }
  }

  private final FileOutputStream out = new FileOutputStream(FileDescriptor.out);
  private boolean failed;

  @Override
  public void write(int value) {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    try {
      if (!failed) {
        out.write(bytes, offset, length);
      }
    } catch (IOException e) {
      failed = true;
      throw isPipe()
          ? new PipeClosed(e)
          : new SqlgradException("cannot write the output: " + SqlgradException.reason(e), e);
    }
  }

  /** A pipe has no position. The error's text would not do, since it is in the user's language. */
  private boolean isPipe() {
    try {
      out.getChannel().position();
      return false;
    } catch (IOException e) {
      return true;
    }
  }
}
