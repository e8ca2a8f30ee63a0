package sqlgrad.engine;

import sqlgrad.nn.Network;
import sqlgrad.nn.Recipe;

/**
 * The steps that a version is to take. Those before its schedule began are its prior ones.
 *
 * @param stagedBatches all of an epoch's, unless the run is to stop long before their end
 */
public record Plan(Version version, Recipe recipe, long stagedBatches) {
  public int id() {
    return version.id();
  }

  public Network network() {
    return version.network();
  }

  public long examples() {
    return version.row().count("examples");
  }

  /** The steps in one epoch. The last batch may be short. */
  public long batches() {
    return version.row().count("batches");
  }

  public long priorSteps() {
    return version.row().count("prior_steps");
  }

  /** The steps that its schedule runs over. */
  public long plannedSteps() {
    return batches() * version.row().integer("epochs");
  }

  /** The epoch, from 1, to which a step belongs. */
  public int epochOf(long step) {
    return version.row().integer("prior_epochs")
        + Math.toIntExact((step - priorSteps()) / batches() + 1);
  }

  /** How many steps have been taken in all when an epoch ends. */
  public long endOf(int epoch) {
    return priorSteps() + (epoch - version.row().integer("prior_epochs")) * batches();
  }
}
