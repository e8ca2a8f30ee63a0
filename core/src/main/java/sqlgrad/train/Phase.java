package sqlgrad.train;

import static sqlgrad.train.Columns.SINGLE;
import static sqlgrad.train.Columns.has;
import static sqlgrad.train.Decoys.ANOMALY;
import static sqlgrad.train.Step.all;
import static sqlgrad.train.Step.defaults;
import static sqlgrad.train.Step.define;
import static sqlgrad.train.Step.discard;
import static sqlgrad.train.Step.error;
import static sqlgrad.train.Step.limits;
import static sqlgrad.train.Step.notice;
import static sqlgrad.train.Step.report;
import static sqlgrad.train.Step.result;
import static sqlgrad.train.Step.scratch;
import static sqlgrad.train.Step.subquery;
import static sqlgrad.train.Step.summary;
import static sqlgrad.train.Step.update;
import static sqlgrad.train.Step.usage;
import static sqlgrad.train.Step.when;

import java.util.List;

/**
 * Every decision of a training run, in order, as shared SQL. {@link PhaseRunner} sends the
 * statements, and the servers' own routines are generated from the same lists.
 *
 * <p>A statement reads a column of its version as <code>${task}</code>, an option as <code>
 * ${option_batch}</code>, and an earlier step's result by the name of that step's file.
 *
 * <p>SQL Server's procedures leave some steps out by the text of their condition. Before rewording
 * one, see {@code PhaseProcedures.NEVER}.
 */
public enum Phase {
  /** All that can be decided before a row is read. */
  START,
  /** Names the columns. From here on there is a source. */
  OPEN,
  /** Chooses the task, and the columns to consider. */
  TASK,
  /** Reads and splits texts, and counts their tokens. */
  TEXT,
  /** Reads and splits labelled rows, and fits their labels and their vectors. */
  LABELS,
  /** Fits the other columns, after which the examples are known. */
  COLUMNS,
  /** Chooses the network and the schedule. */
  PLAN,
  /** Adds the test rows. From here on they are the source. */
  TEST,
  /** Scores the published model, if the new one is to beat it. */
  BASELINE,
  /** Writes the first checkpoint. */
  READY,
  /** Deletes what only the staging of examples needed. */
  STAGED,
  /** Scores an epoch that has ended, and may stop the run early. */
  EPOCH,
  /** Chooses the weights to keep, and whether they replace the published ones. */
  JUDGE,
  PUBLISH;

  private static final String NEW = "${parent} IS NULL";
  private static final String RESUMED = "${parent} IS NOT NULL";
  private static final String LANGUAGE = "${task} = 'language'";
  private static final String IMPORTED = "${train/is_newly_imported.sql}";
  private static final String TESTED = "${option_test} IS NOT NULL";
  private static final String TRAINED = "${option_create} = FALSE";
  private static final String EVERY_FAULT = "'unreadable', 'unseen', 'far'";

  public List<Step> steps() {
    return switch (this) {
      case START ->
          List.of(
              usage("train/option_errors.sql"),
              limits("train/option_limits.sql"),
              when("${option_resume} = TRUE", update("train/parent.sql")),
              when(
                  NEW,
                  error("train/name_errors.sql"),
                  usage("train/usage_errors.sql"),
                  defaults("train/defaults.sql"),
                  update("train/encoding.sql"),
                  network()),
              when(
                  RESUMED,
                  error("train/conflicts.sql"),
                  update("train/inherit.sql"),
                  update("${inherit}"),
                  when(
                      "${train/is_complete.sql} AND ${train/is_same_source.sql}",
                      Decisions.changeThreshold())),
              usage("train/source_errors.sql"),
              error("train/engine_errors.sql"),
              useWorkers());
      case OPEN ->
          List.of(
              when(
                  "${train/is_complete.sql}",
                  error("train/complete_errors.sql"),
                  error("train/decisions/new_interval.sql"),
                  Decisions.changeThreshold(),
                  notice("train/complete_notice.sql"),
                  discard()),
              update("train/name_columns.sql"),
              when(
                  IMPORTED + " AND ${target_column} IS NULL",
                  result("encode/only_target.sql"),
                  error("SELECT message FROM ${only_target} AS only_target"),
                  update("train/take_target.sql")),
              when(
                  "${complete} = TRUE AND "
                      + RESUMED
                      + " AND ${encode/is_fitting.sql} AND ${option_inputs} IS NOT NULL",
                  update("train/find_edits.sql")));
      case TASK ->
          List.of(
              when(
                  "${task} <> 'language' AND ${target_type} IS NULL",
                  when(
                      "NOT " + ANOMALY,
                      summary("encode/target_profile.sql"),
                      update("encode/task.sql"),
                      error("encode/task_errors.sql"),
                      when("${encoding} = 'table'", limits("encode/class_limits.sql"))),
                  when(
                      "${encoding} = 'table'",
                      subquery("encode/asked_kinds.sql"),
                      error("encode/kind_errors.sql"),
                      update("encode/choose_columns.sql"),
                      limits("encode/column_limits.sql"))),
              when("${encoding} = 'vector'", update("encode/vector_feature.sql")));
      case TEXT ->
          List.of(
              when(
                  LANGUAGE,
                  when(
                      NEW,
                      result("encode/looks_like_sql.sql"),
                      update("encode/tokenizer.sql"),
                      notice("encode/tokenizer_notice.sql")),
                  scratch("${counted_texts}").as("statements"),
                  scratch("encode/distinct_documents.sql").as("source"),
                  when(TRAINED, rememberWorkload()),
                  Records.split(),
                  when(NEW, update("encode/count_tokens.sql"), defaults("encode/min_count.sql")),
                  when(
                      TRAINED, update("audit/hold_out.sql"), Records.count("${record_examples}"))));
      case LABELS ->
          List.of(
              when(
                  "NOT " + LANGUAGE,
                  when(
                      NEW + " AND " + has("= 'vector'"),
                      result("encode/first_vectors.sql"),
                      limits("encode/vector_limits.sql")),
                  when(
                      "${encoding} = 'table' AND ${task} = 'regress' AND ${encode/is_target_text.sql}",
                      result("encode/unread_targets.sql"),
                      report("unread_targets")),
                  // The relation is counted, since the source would work out each row's key.
                  Records.split("source", "${relation}"),
                  when(
                      "${encoding} = 'table' AND ${task} = 'regress' AND ${option_keep_outliers} = FALSE",
                      Records.skipWildTargets()),
                  when(
                      "NOT " + ANOMALY,
                      summary("encode/label_counts.sql"),
                      when("${encode/is_fitting.sql}", update("encode/labels.sql")),
                      when(
                          IMPORTED,
                          update("encode/imported_labels.sql"),
                          when(
                              "${complete} = TRUE",
                              subquery("train/large_target.sql"),
                              update("train/imported_units.sql"))),
                      error("encode/label_errors.sql"),
                      notice("encode/label_notice.sql")),
                  error("train/decisions/errors.sql"),
                  when(
                      "${encode/is_fitting.sql} AND " + has("= 'vector'"),
                      summary("encode/vector_bounds.sql"),
                      summary("encode/vector_profile.sql"),
                      error("encode/vector_errors.sql"),
                      update("encode/vector_widths.sql"),
                      when("${encoding} = 'vector'", Columns.vectorInputs())),
                  Records.count("${encode/labelled_examples.sql}"),
                  when(
                      "${encoding} = 'vector'",
                      rateForImported("SELECT content AS input FROM ${vectors} AS vectors")),
                  Histograms.clear(),
                  when(has("= 'vector'"), Histograms.ofVectors())));
      case COLUMNS ->
          List.of(
              define("real_records", "${records}"),
              when(
                  RESUMED + " AND " + has(SINGLE),
                  scratch("encode/sample.sql"),
                  scratch("encode/cells.sql"),
                  scratch("encode/read_cells.sql"),
                  when(ANOMALY, Decoys.add()),
                  when(Statistics.EXIST, Statistics.refold())),
              when(
                  NEW + " AND NOT " + LANGUAGE,
                  when("${encoding} = 'table'", Columns.fit()),
                  notice("train/task_notice.sql"),
                  Step.of(Step.Kind.SHOW, "train/column_plan.sql"),
                  when(has(SINGLE), notice("encode/leak_notice.sql"))),
              when("${encoding} = 'table'", rateForImported("${record_examples}")),
              when(has(SINGLE), Histograms.ofCells()),
              // A new model's own rows have no value that it has not seen.
              when(
                  NEW + " AND ${encode/is_read_from_text.sql}",
                  Columns.fallbacks("${real_records}", "'unreadable'")),
              when(
                  RESUMED + " AND " + has(SINGLE),
                  Columns.fallbacks("${real_records}", EVERY_FAULT)),
              when(TRAINED, define("examples_to_stage", "${record_examples}")));
      case PLAN ->
          List.of(
              when(
                  NEW,
                  update("train/default_hidden.sql"),
                  defaults("train/default_optimizer.sql"),
                  defaults("train/default_rate.sql"),
                  update("train/new_schedule.sql"),
                  network()),
              when(
                  RESUMED,
                  subquery("train/resumed_schedule.sql"),
                  error("train/schedule_errors.sql"),
                  notice("train/schedule_notice.sql"),
                  update("train/store_schedule.sql"),
                  limits("train/network_limits.sql")),
              when("${complete} = TRUE", defaults("train/shares.sql")),
              when("${complete} = TRUE AND ${train/needs_few_batches.sql}", Records.keepNeeded()));
      case TEST ->
          List.of(
              define("records", "encode/scored_records.sql"),
              result("encode/row_counts.sql", "usable_rows", "${records}"),
              error("train/test_errors.sql"),
              when(has(SINGLE), Columns.fallbacks("${records}", EVERY_FAULT)),
              define("examples_to_stage", "train/with_test.sql"));
      case BASELINE ->
          List.of(
              when(
                  "${option_only_if_better} = TRUE AND ${store/published.sql} IS NOT NULL",
                  error("train/comparison_errors.sql"),
                  define("records", "train/compared_records.sql"),
                  result("train/compared_count.sql"),
                  update("train/store_compared_count.sql"),
                  result(
                      "train/cost.sql",
                      "scores",
                      "${published_scores}",
                      "of",
                      "${store/published.sql}",
                      "loss",
                      "own_loss"),
                  update("train/store_cost.sql", "column", "baseline_loss")));
      case READY ->
          List.of(
              when(NEW, update("train/initialise.sql")),
              when("EXISTS (${store/unfinished.sql})", update("${sweep}")));
      case STAGED -> List.of(when(Statistics.EXIST, update("encode/statistics/drop_folds.sql")));
      case EPOCH ->
          List.of(
              useWorkers(),
              when("${held_out} > 0", score("validation")),
              when(TESTED, score("test")),
              when(
                  "${train/is_best_epoch.sql}",
                  update("train/keep.sql", "epoch", "${train/latest_epoch.sql}")),
              when(
                  "${encoding} = 'table' AND ${train/has_stalled.sql}",
                  update("train/stop_early.sql")));
      case JUDGE ->
          List.of(
              when(
                  "${kept_epoch} IS NULL OR NOT ${train/is_at_end.sql}",
                  update("train/keep.sql", "epoch", "NULL")),
              notice("train/kept_notice.sql"),
              notice("train/constant_notice.sql"),
              when(
                  "${option_resume} = TRUE AND ${option_replace} = TRUE",
                  when("${train/is_repeat.sql}", notice("train/repeat_notice.sql"), discard())),
              when(
                  "${compared_rows} IS NOT NULL",
                  when("${option_test} IS NULL", cost("validation")),
                  when(TESTED, cost("test")),
                  notice("train/comparison_notice.sql"),
                  when("coalesce(${compared_loss} - ${baseline_loss}, 0) >= 0", discard())),
              when(
                  "${encoding} = 'table' AND ${loss} LIKE 'rectified%' AND ${train/is_at_end.sql}",
                  result("train/total_ratio.sql", "scores", "${kept_scores}", "split", "train"),
                  update("train/match_total.sql")),
              when("NOT " + LANGUAGE, Decisions.fit()));
      case PUBLISH ->
          List.of(
              update("store/publish.sql"),
              when(
                  LANGUAGE,
                  useWorkers(),
                  summary("audit/held_out_texts.sql"),
                  summary("audit/audit_thresholds.sql"),
                  update("audit/calibrate.sql")));
    };
  }

  /** Lets the engine run queries in parallel, until the transaction ends. */
  private static Step useWorkers() {
    return when("${complete} = TRUE", update("train/use_workers.sql"));
  }

  private static Step network() {
    return all(update("train/layers.sql"), limits("train/network_limits.sql"));
  }

  /** Stores what an audit compares with. */
  private static Step rememberWorkload() {
    return all(
        scratch("audit/runs.sql"),
        scratch("audit/accesses.sql"),
        define("novelty_of_shapes", "audit/novelty.sql", "singles", "singles"),
        define("novelty_of_accesses", "audit/novelty.sql", "singles", "single_accesses"),
        update("audit/remember.sql"),
        notice("audit/routine_notice.sql"));
  }

  private static Step rateForImported(String inputs) {
    return when(
        IMPORTED + " AND ${option_lr} IS NULL",
        Histograms.onSample(
            all(
                result("train/imported_rate.sql", "inputs", inputs),
                defaults("train/capped_rate.sql"))));
  }

  private static Step score(String split) {
    return all(
        result("train/score.sql", "scores", "${checkpoint_scores}", "split", split),
        update("train/record_score.sql", "split", split));
  }

  private static Step cost(String split) {
    return all(
        result(
            "train/cost.sql",
            "scores",
            "${kept_scores}",
            "of",
            "${version}",
            "split",
            split,
            "loss",
            "own_loss"),
        update("train/store_cost.sql", "column", "compared_loss"));
  }
}
