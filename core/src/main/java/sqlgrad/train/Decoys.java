package sqlgrad.train;

import static sqlgrad.train.Step.all;
import static sqlgrad.train.Step.define;
import static sqlgrad.train.Step.error;
import static sqlgrad.train.Step.scratch;
import static sqlgrad.train.Step.update;

/**
 * The steps that give a model of anomalies something to learn. It tells real rows from decoys that
 * are made of their values, so its log-odds for a decoy are high where real rows are rare.
 */
final class Decoys {
  static final String ANOMALY = "${task} = 'anomaly'";

  private Decoys() {}

  /** From here on the records include them. */
  static Step add() {
    return all(
        error("anomaly/errors.sql"),
        update("anomaly/target.sql"),
        scratch("anomaly/ranked_rows.sql"),
        scratch("anomaly/faults.sql"),
        scratch("anomaly/decoys.sql"),
        define("records", "${decoys}"),
        define("numbers", "anomaly/changed_numbers.sql"),
        Records.count("${encode/labelled_examples.sql}"));
  }
}
