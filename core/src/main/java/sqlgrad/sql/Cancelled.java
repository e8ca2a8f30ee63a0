package sqlgrad.sql;

/** The failure of a call that another thread has cancelled. */
public final class Cancelled extends SqlgradException {
  public Cancelled(Throwable cause) {
    super("interrupted.", cause);
  }
}
