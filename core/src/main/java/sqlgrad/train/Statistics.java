package sqlgrad.train;

import static sqlgrad.train.Step.all;
import static sqlgrad.train.Step.define;
import static sqlgrad.train.Step.scratch;
import static sqlgrad.train.Step.subquery;
import static sqlgrad.train.Step.summary;
import static sqlgrad.train.Step.update;
import static sqlgrad.train.Step.when;

/**
 * The steps that fit target statistics: inputs that say how far the target of the rows with the
 * same key lies from what was expected. A training row's statistics never include its own fold.
 */
final class Statistics {
  static final String EXIST =
      "EXISTS (SELECT 1 FROM ${schema}.nn_version_input WHERE version = ${version} AND role = 'statistic')";

  private static final String FOLDER = "encode/statistics/";

  private Statistics() {}

  /** Tries single columns and then pairs on samples, and fits the useful ones on all rows. */
  static Step fit() {
    return all(
        summary(FOLDER + "outcomes.sql"),
        summary(FOLDER + "singles.sql"),
        when(
            "EXISTS (SELECT 1 FROM ${singles} AS singles)",
            scratch(FOLDER + "located_rows.sql"),
            strengths("singles", "400000e0"),
            summary(FOLDER + "pairs.sql"),
            strengths("pairs", "200000e0"),
            update(FOLDER + "choose.sql"),
            when(EXIST, entries(), store("entries", "fold = 0"))));
  }

  /** For a resumed run, whose stored entries stay as they are. */
  static Step refold() {
    return all(summary(FOLDER + "outcomes.sql"), scratch(FOLDER + "located_rows.sql"), entries());
  }

  /** {@code budget} is how many keys may be read in all. */
  private static Step strengths(String candidates, String budget) {
    String share = budget + " / ${examples} / (SELECT count(*) + 1 FROM ${statistics} AS s)";
    return all(
        define("statistics", "${" + candidates + "}"),
        sums(candidates, share),
        summary(FOLDER + "strengths.sql").as("strengths_of_" + candidates));
  }

  /** What {@code gaps.sql} reads, from this share of the rows. */
  private static Step sums(String name, String share) {
    return all(
        scratch(FOLDER + "key_sums.sql", "share", share).as("sums_of_" + name),
        define("key_sums", "${sums_of_" + name + "}"),
        define(
            "gaps_of_a",
            FOLDER + "cell_gaps.sql",
            "cell",
            "a",
            "chosen",
            "salt IS NOT NULL OR other_raw IS NOT NULL"),
        define(
            "gaps_of_b", FOLDER + "cell_gaps.sql", "cell", "b", "chosen", "other_raw IS NOT NULL"));
  }

  private static Step entries() {
    return all(
        subquery(FOLDER + "stored.sql").as("statistics"),
        sums("chosen", "1"),
        scratch(FOLDER + "gaps.sql"),
        summary(FOLDER + "entries.sql"),
        store("fold_entries", "fold > 0"));
  }

  private static Step store(String column, String folds) {
    return update(
        FOLDER + "store.sql",
        "column",
        column,
        "chosen_entries",
        "FROM ${entries} AS e WHERE e.statistic = nn_version_input.statistic AND " + folds);
  }
}
