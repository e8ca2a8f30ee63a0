package sqlgrad.train;

import static sqlgrad.train.Step.all;
import static sqlgrad.train.Step.define;
import static sqlgrad.train.Step.result;
import static sqlgrad.train.Step.update;
import static sqlgrad.train.Step.when;

/** The steps that record what the training rows were like, for {@code drift} to compare with. */
final class Histograms {
  private Histograms() {}

  static Step clear() {
    return update("DELETE FROM ${schema}.nn_version_histogram WHERE version = ${version};");
  }

  /** A vector is costly to read, so a sample stands for all. */
  static Step ofVectors() {
    return onSample(store("vector_counts"));
  }

  /** Takes a step on about 1,000 of the training records. */
  static Step onSample(Step step) {
    return all(
        define("all_records", "${records}"),
        define(
            "records",
            "(SELECT * FROM ${records} AS records WHERE split = 'train' AND (4096 * draw - floor(4096 * draw)) * ${examples} < 1000)"),
        step,
        define("records", "${all_records}"));
  }

  /** From the sample's {@code read_cells}, once the statistics are fitted. */
  static Step ofCells() {
    return all(
        store("cell_counts"), store("rare_values"), when(Statistics.EXIST, store("rare_keys")));
  }

  private static Step store(String counts) {
    return all(
        result("score/drift/" + counts + ".sql").as("counts"), update("score/drift/store.sql"));
  }
}
