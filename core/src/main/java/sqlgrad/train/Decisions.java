package sqlgrad.train;

import static sqlgrad.train.Step.all;
import static sqlgrad.train.Step.discard;
import static sqlgrad.train.Step.error;
import static sqlgrad.train.Step.notice;
import static sqlgrad.train.Step.result;
import static sqlgrad.train.Step.scratch;
import static sqlgrad.train.Step.update;
import static sqlgrad.train.Step.when;

/** The steps that turn a model's outputs into decisions, by how it does on the validation rows. */
final class Decisions {
  private static final String FOLDER = "train/decisions/";

  private Decisions() {}

  /** For the weights that are about to be published. */
  static Step fit() {
    return all(
        update("DELETE FROM ${schema}.nn_version_score WHERE version = ${version};"),
        when(
            "${held_out} > 0",
            scratch("${kept_scores}", "split", "validation").as("validation_scores"),
            result(FOLDER + "score_counts.sql"),
            update(FOLDER + "store_scores.sql"),
            when("${complete} = TRUE AND ${task} = 'anomaly'", update("anomaly/threshold.sql")),
            when(
                "${complete} = TRUE AND ${option_interval} IS NOT NULL",
                update(FOLDER + "bands.sql"))),
        when("${option_threshold} IS NOT NULL", setThreshold("${version}")),
        notice(FOLDER + "lost_threshold.sql"));
  }

  /** A complete model needs no new version for another threshold, and no source. */
  static Step changeThreshold() {
    return when(
        "${train/has_new_threshold.sql}",
        error(FOLDER + "errors.sql"),
        error(FOLDER + "unscored.sql"),
        setThreshold("${parent}"),
        update(FOLDER + "keep_option.sql"),
        discard());
  }

  private static Step setThreshold(String version) {
    return all(
        update(
            FOLDER + "threshold.sql",
            "of",
            version,
            "thresholds",
            "${" + FOLDER + "candidates.sql}",
            "counts",
            "${" + FOLDER + "stored_counts.sql}"),
        notice(FOLDER + "threshold_notice.sql", "of", version));
  }
}
