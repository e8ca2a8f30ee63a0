package sqlgrad.train;

import sqlgrad.sql.Row;
import sqlgrad.sql.Rows;

/** Hears how a training run is going. */
public interface Progress {
  /** Something that the user should know, such as what was chosen for them. */
  default void notice(String message) {}

  /** A row for what was made of each column. */
  default void planned(Rows columns) {}

  /** A checkpoint was written; {@code loss} is the mean since the one before. */
  default void stepped(
      long steps, long totalSteps, double loss, double rowsPerSecond, double secondsLeft) {}

  /** An epoch ended. Its row is that of {@code nn_run}, with a {@code message} that sums it up. */
  default void epochEnded(Row run, int epochs) {}
}
