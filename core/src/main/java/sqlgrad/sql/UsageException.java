package sqlgrad.sql;

/** An option or argument that could not be right for any data. */
public final class UsageException extends SqlgradException {
  public UsageException(String message) {
    super(message);
  }

  public static void unless(boolean condition, String message) {
    if (!condition) {
      throw new UsageException(message);
    }
  }
}
