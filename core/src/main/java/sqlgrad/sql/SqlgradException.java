package sqlgrad.sql;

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

  public static void raiseIf(Optional<String> objection) {
    if (objection.isPresent()) {
      throw new SqlgradException(objection.get());
    }
  }
}
