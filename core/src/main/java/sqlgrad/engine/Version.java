package sqlgrad.engine;

import sqlgrad.nn.Network;
import sqlgrad.nn.Recipe;

/**
 * One training of a model.
 *
 * @param examples how many it trains on
 * @param priorSteps with {@code priorEpochs}, what the model had behind it when the recipe's epochs
 *     began
 */
public record Version(
    int id,
    String model,
    Network network,
    Recipe recipe,
    long examples,
    long priorSteps,
    int priorEpochs) {
  /** The steps in one epoch. The last batch may be short. */
  public long batches() {
    return (examples + recipe.batch() - 1) / recipe.batch();
  }

  /** The steps that its schedule runs over. */
  public long plannedSteps() {
    return batches() * recipe.epochs();
  }

  public int lastEpoch() {
    return priorEpochs + recipe.epochs();
  }

  /** The epoch, from 1, to which a step belongs. */
  public int epochOf(long step) {
    return priorEpochs + Math.toIntExact((step - priorSteps) / batches() + 1);
  }

  /** How many steps have been taken in all when an epoch ends. */
  public long endOf(int epoch) {
    return priorSteps + (epoch - priorEpochs) * batches();
  }
}
