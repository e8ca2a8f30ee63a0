package sqlgrad.model;

import sqlgrad.data.Task;
import sqlgrad.sql.Row;
import sqlgrad.sql.Rows;

/** Hears how a training run is going. */
public interface Listener {
  /** Something that the user should know, such as what was chosen for them. */
  default void notice(String message) {}

  /** What will be learnt, and a row for what was made of each column. */
  default void planned(Task task, int classes, Rows columns) {}

  /** The steps are about to begin. */
  default void started(boolean languageModel) {}

  /** A checkpoint was written; {@code loss} is the mean since the one before. */
  default void stepped(
      long steps, long totalSteps, double loss, double rowsPerSecond, double secondsLeft) {}

  /** An epoch ended, with this row of {@code nn_run}. */
  default void epochEnded(Row run, int epochs) {}
}
