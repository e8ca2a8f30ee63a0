package sqlgrad.sql;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.util.Optional;

/** A failure that a user can act on. Its message is one line: the thing, the cause, the way out. */
public class SqlgradException extends RuntimeException {
  public SqlgradException(String message) {
    super(message);
  }

  public SqlgradException(String message, Throwable cause) {
    super(message, cause);
  }

  public static String oneLine(String message) {
    return message.strip().replaceAll("\\s*\n\\s*", " ");
  }

  /** Why a file could not be used, without the exception's class or the file's name. */
  public static String reason(IOException error) {
    if (error instanceof AccessDeniedException) {
      return "Permission denied.";
    }
    String reason =
        error instanceof FileSystemException system ? system.getReason() : error.getMessage();
    return (reason == null ? error : reason) + ".";
  }

  public static void raiseIf(Optional<String> objection) {
    if (objection.isPresent()) {
      throw new SqlgradException(objection.get());
    }
  }
}
