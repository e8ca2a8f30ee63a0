package sqlgrad.train;

import static sqlgrad.train.Decoys.ANOMALY;
import static sqlgrad.train.Step.all;
import static sqlgrad.train.Step.define;
import static sqlgrad.train.Step.error;
import static sqlgrad.train.Step.limits;
import static sqlgrad.train.Step.report;
import static sqlgrad.train.Step.result;
import static sqlgrad.train.Step.scratch;
import static sqlgrad.train.Step.subquery;
import static sqlgrad.train.Step.summary;
import static sqlgrad.train.Step.update;
import static sqlgrad.train.Step.when;

/** The steps that choose a kind for each column, and fit the network's inputs to it. */
final class Columns {
  /** Of a feature's kind, that it reads one value. */
  static final String SINGLE = "NOT IN ('unused', 'vector')";

  private Columns() {}

  static Step fit() {
    return all(
        scratch("encode/sample.sql"),
        when(
            has(SINGLE),
            scratch("encode/cells.sql"),
            summary("encode/profile.sql"),
            update("encode/kinds.sql"),
            when(
                "${encode/has_coded_category.sql}",
                scratch("encode/cells.sql").as("recoded_cells"),
                define("cells", "${recoded_cells}")),
            // A weak tie may not show in a sample, so only a table that is sampled whole is judged.
            when(
                "${examples} <= ${encode/sample_size.sql} AND NOT ${encode/are_named.sql} AND NOT "
                    + ANOMALY
                    + " AND "
                    + has("= 'text'")
                    + " AND "
                    + has("NOT IN ('text', 'unused')"),
                update("encode/idle_text.sql"))),
        update("encode/layout.sql"),
        when(
            has(SINGLE),
            subquery("encode/budget.sql"),
            summary("encode/common.sql"),
            update("encode/categories.sql"),
            scratch("encode/read_cells.sql"),
            scratch("encode/raw_values.sql"),
            scratch("encode/ranked_values.sql"),
            summary("encode/inputs.sql"),
            update("encode/store_inputs.sql")),
        when(has("= 'vector'"), update("encode/vector_inputs.sql")),
        limits("encode/input_limits.sql"),
        when(
            "EXISTS (SELECT 1 FROM ${schema}.nn_version_input WHERE version = ${version})",
            summary("encode/means.sql"),
            update("encode/typical.sql")),
        when(ANOMALY, Decoys.add()),
        when(has(SINGLE), Statistics.fit()),
        when(has("= 'text'"), update("encode/vocabulary.sql")),
        error("encode/feature_errors.sql"));
  }

  static Step vectorInputs() {
    return all(update("encode/vector_inputs.sql"), limits("encode/input_limits.sql"));
  }

  /** Tells the user how many of the records' cells have these faults. */
  static Step fallbacks(String records, String faults) {
    return all(
        define("sample", "(SELECT *, 0 AS place FROM " + records + " AS records) AS all_records"),
        result("encode/fallbacks.sql", "faults", faults),
        report("fallbacks"));
  }

  /** Whether the kind of any of the version's features passes a test. */
  static String has(String test) {
    return "EXISTS (SELECT 1 FROM ${schema}.nn_version_feature WHERE version = ${version} AND kind "
        + test
        + ")";
  }
}
