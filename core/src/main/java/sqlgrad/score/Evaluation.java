package sqlgrad.score;

import sqlgrad.encode.Encoder;
import sqlgrad.encode.SourceReader;
import sqlgrad.engine.Inference;
import sqlgrad.engine.Version;
import sqlgrad.model.option.Limit;
import sqlgrad.sql.Row;
import sqlgrad.sql.Rows;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;
import sqlgrad.sql.Template;

/** Runs each {@link Report} of a version on a source. */
public record Evaluation(Scorer scorer) {
  /** Rows of {@code metric, value}. */
  public Rows metrics() {
    Version version = scorer.version();
    Template files =
        checked(Report.METRICS)
            .code("of_task", "${score/metrics_" + version.row().text("task") + ".sql}")
            .code(
                "of_interval",
                version.network().objective().hasInterval() ? "${score/metrics_interval.sql}" : "")
            .with("scores", scorer.scores())
            .with("most_classes", Limit.CLASS_COLUMNS);
    Rows metrics = rows(files.value(Report.METRICS.query));
    requireKnownLabel(metrics.where("metric", "rows").only().count("value") > 0, files);
    return metrics;
  }

  /** Rows of {@code threshold, precision, recall, f1, flagged}. */
  public Rows thresholds() {
    Template files = checked(Report.THRESHOLDS).with("scores", scorer.scores());
    Rows thresholds = rows(files.value(Report.THRESHOLDS.query));
    requireKnownLabel(!thresholds.isEmpty(), files);
    return thresholds;
  }

  /** Rows of {@code column_name, shift, missing, unseen, unreadable, drifted}. */
  public Rows drift() {
    scorer.version().requireColumns();
    Template files = checked(Report.DRIFT);
    Sql sample = scorer.engine().shared(files.value("score/drift/sample.sql"));
    SourceReader reader = scorer.reader();
    Sql answered =
        scorer
            .engine()
            .inference()
            .answer(
                scorer.version(), sample, reader.cells(reader::numbered), Inference.Use.MANY_ROWS);
    Sql watched = Sql.of("{}", scorer.positive().orElse(0));
    return rows(
        files
            .with("records", sample)
            .with("sample", Sql.of("{} AS sample", sample))
            .with("read_text", Encoder.read(files, "t"))
            .with("answered", answered)
            .with("watched_output", scorer.engine().syntax().element(Sql.of("nn_outputs"), watched))
            .value(Report.DRIFT.query));
  }

  private Template checked(Report report) {
    Template files =
        Report.parts(scorer.template("")).with("positive_id", scorer.positive().orElse(null));
    Row counts = rows(files.value(report.check)).only();
    if (counts.get("message") instanceof String fault) {
      throw new SqlgradException(fault);
    }
    return files.with("usable", counts.count("usable")).with("skipped", counts.count("skipped"));
  }

  private void requireKnownLabel(boolean holds, Template files) {
    if (!holds) {
      throw new SqlgradException(
          rows(files.value("score/unknown_labels.sql")).only().text("message"));
    }
  }

  private Rows rows(Sql query) {
    return scorer.engine().database().rows(query);
  }
}
