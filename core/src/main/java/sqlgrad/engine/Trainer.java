package sqlgrad.engine;

import sqlgrad.sql.Sql;

/** A version's staged examples, and the one primitive that trains on them. */
public interface Trainer {
  /** A mean loss above this has diverged, though it is still a number. */
  double LARGEST_LOSS = 1e6;

  /** The most rows of a spread batch that are worked on at once. */
  int BLOCK = 256;

  /**
   * Runs steps of one epoch and writes a checkpoint. Call it while holding the lease.
   *
   * @param first the number of steps already taken
   * @return the mean loss of these steps
   * @throws Diverged with the checkpoint left as it was
   */
  double train(long first, int steps);

  /** The seconds that {@link #train} takes whatever its steps, where that can be long. */
  default double overhead() {
    return 0;
  }

  /** How many steps it may work together. Checkpoints are a multiple of that into an epoch. */
  default int round() {
    return 1;
  }

  /** The {@code input} and {@code targets} of a split's examples. */
  Sql examples(String split);
}
