package sqlgrad.engine;

import java.math.BigDecimal;
import sqlgrad.sql.SqlgradException;

/** The loss or the weights grew past all use. */
public final class Diverged extends SqlgradException {
  public Diverged(Version version, long step) {
    super(
        "the loss diverged at step %d, so nothing was stored for model \"%s\". Try an --lr below %s."
            .formatted(step, version.model(), plain(version.recipe().rate())));
  }

  private static String plain(double number) {
    return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
  }
}
