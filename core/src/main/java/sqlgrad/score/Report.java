package sqlgrad.score;

import sqlgrad.sql.Template;

/**
 * What can be said of a version on a source, as shared SQL that only reads. {@link Evaluation}
 * sends it, and PostgreSQL's routines are generated from the same list.
 */
public enum Report {
  METRICS("encode/row_counts.sql", "score/metrics.sql"),
  THRESHOLDS("score/threshold_errors.sql", "score/thresholds.sql"),
  DRIFT("score/drift/errors.sql", "score/drift/drift.sql");

  /**
   * It gives a {@code message} if there can be no report, and counts the {@code usable} and {@code
   * skipped} rows.
   */
  public final String check;

  /** It may read those counts. */
  public final String query;

  Report(String check, String query) {
    this.check = check;
    this.query = query;
  }

  /** Says which files the others stand for. */
  public static Template parts(Template files) {
    return files.code(
        "thresholds", "${score/threshold_grid.sql}",
        "counts", "${score/threshold_counts.sql}",
        "cells", "(\n  ${encode/cells.sql}\n)",
        "read_cells", "(\n  ${encode/read_cells.sql}\n)");
  }
}
