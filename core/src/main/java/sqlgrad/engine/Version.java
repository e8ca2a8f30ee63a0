package sqlgrad.engine;

import sqlgrad.nn.Network;
import sqlgrad.nn.Recipe;

/**
 * One training of a model.
 *
 * @param examples how many it trains on
 */
public record Version(int id, String model, Network network, Recipe recipe, long examples) {
  /** The steps in one epoch. The last batch may be short. */
  public long batches() {
    return (examples + recipe.batch() - 1) / recipe.batch();
  }

  public long plannedSteps() {
    return batches() * recipe.epochs();
  }

  /** The epoch, from 1, to which a step belongs. */
  public int epochOf(long step) {
    return Math.toIntExact(step / batches() + 1);
  }
}
