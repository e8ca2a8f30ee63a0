package sqlgrad.engine;

import sqlgrad.sql.Sql;

/** A version's staged examples, and the one primitive that trains on them. */
public interface Trainer {
  /** A mean loss above this has diverged, though it is still a number. */
  double LARGEST_LOSS = 1e6;

  int SECONDS_BETWEEN_CHECKPOINTS = 2;

  /** The most rows of a spread batch that are worked on at once. */
  int BLOCK = 256;

  /** The steps between two checkpoints, and their mean loss. */
  record Stride(long steps, double loss) {}

  /**
   * Takes at least one step, and writes a checkpoint. Call it while holding the lease.
   *
   * @param first the number of steps already taken
   * @param most does not reach past the end of the epoch
   * @param seconds about how long to go on. The weights do not depend on it.
   * @throws Diverged with the checkpoint left as it was
   */
  Stride train(long first, long most, double seconds);

  /** The {@code input} and {@code targets} of a split's examples. */
  Sql examples(String split);
}
