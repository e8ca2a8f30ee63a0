package sqlgrad.engine;

import sqlgrad.sql.SqlgradException;

/** The loss or the weights grew past all use. */
public final class Diverged extends SqlgradException {
  public Diverged(long step) {
    super("the loss diverged at step " + step + ".");
  }
}
