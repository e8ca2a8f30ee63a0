package sqlgrad.score;

import sqlgrad.engine.Version;
import sqlgrad.model.option.Limit;
import sqlgrad.sql.Database;
import sqlgrad.sql.Row;
import sqlgrad.sql.Rows;
import sqlgrad.sql.SqlgradException;
import sqlgrad.sql.Template;

/** How well a version does on a source. */
public final class Evaluation {
  private Evaluation() {}

  /** Rows of {@code metric, value}. */
  public static Rows metrics(Scorer scorer) {
    Version version = scorer.version();
    Database database = scorer.engine().database();
    Template files = scorer.template("score/metrics.sql");
    Row counts = database.row(files.value("encode/row_counts.sql"));
    if (counts.get("message") instanceof String fault) {
      throw new SqlgradException(fault);
    }
    Integer positive =
        version.row().get("positive") instanceof String label
            ? scorer.store().labels(version).indexOf(label)
            : null;
    Rows metrics =
        database.rows(
            files
                .code("of_task", "${score/metrics_" + version.row().text("task") + ".sql}")
                .with("scored", scorer.scores(positive))
                .with("positive", positive)
                .with("usable", counts.count("usable"))
                .with("skipped", counts.count("skipped"))
                .with("most_classes", Limit.CLASS_COLUMNS));
    if (metrics.where("metric", "rows").only().count("value") == 0) {
      throw new SqlgradException(
          database
              .row(
                  files.fill(
                      "SELECT ${encode/no_label_known.sql} AS message FROM (SELECT min(answer) AS unseen FROM ${records} AS records) AS labels"))
              .text("message"));
    }
    return metrics;
  }
}
