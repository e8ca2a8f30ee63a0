package sqlgrad.train;

import static sqlgrad.train.Columns.SINGLE;
import static sqlgrad.train.Columns.has;
import static sqlgrad.train.Step.all;
import static sqlgrad.train.Step.defaults;
import static sqlgrad.train.Step.define;
import static sqlgrad.train.Step.error;
import static sqlgrad.train.Step.notice;
import static sqlgrad.train.Step.report;
import static sqlgrad.train.Step.result;
import static sqlgrad.train.Step.scratch;
import static sqlgrad.train.Step.subquery;
import static sqlgrad.train.Step.summary;
import static sqlgrad.train.Step.update;
import static sqlgrad.train.Step.when;

/** The steps that make the records: a source's usable rows, each with its split. */
final class Records {
  private Records() {}

  /**
   * Copies the usable rows, and holds some out. With their split they are the records.
   *
   * @param toCount placeholders for {@code row_counts.sql}, as names and code by turns
   */
  static Step split(String... toCount) {
    return all(
        scratch("train/usable_rows.sql"),
        summary("encode/row_counts.sql", toCount),
        update("train/held_out.sql"),
        error("train/row_errors.sql"),
        notice("train/row_notice.sql"),
        define("are_distinctive", "1 = 1"),
        when(
            "${encoding} = 'table' AND ${train/has_few_columns.sql} AND " + has(SINGLE),
            define("sample", "(SELECT *, 0 AS place FROM ${usable_rows} AS r) AS all_rows"),
            define("are_distinctive", "train/are_distinctive.sql")),
        scratch("train/copies.sql"),
        subquery("train/drawn_rows.sql"),
        scratch("train/cutoff.sql"),
        scratch("train/untrained.sql"),
        subquery("train/records.sql"));
  }

  static Step keepNeeded() {
    return all(
        defaults("train/staged_batches.sql"),
        scratch(
            "train/needed_keys.sql",
            "epoch",
            "1",
            "seed",
            "${option_seed}",
            "shuffle",
            "${option_no_shuffle} = FALSE"),
        subquery("train/needed_records.sql").as("records"),
        define("examples_to_stage", "${record_examples}"));
  }

  static Step skipWildTargets() {
    return all(
        scratch("train/target_range.sql"),
        result("train/wild_targets.sql"),
        report("wild_targets"),
        subquery("train/tame_records.sql").as("records"));
  }

  static Step count(String examples) {
    return all(
        result("train/example_count.sql", "rows", examples), update("train/count_examples.sql"));
  }
}
