package sqlgrad.engine.postgres;

import static sqlgrad.engine.postgres.PhaseRoutines.text;

import java.util.List;
import java.util.function.Function;
import sqlgrad.audit.Audit;
import sqlgrad.engine.Cells;
import sqlgrad.engine.Inference;
import sqlgrad.model.option.Limit;
import sqlgrad.score.Report;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;

/** The routines that give each {@link Report} and the audit from psql, and explain one row. */
final class ReportRoutines {
  private ReportRoutines() {}

  static Sql all() {
    Template statements =
        Report.parts(PhaseRoutines.statements())
            .with("most_classes", Limit.CLASS_COLUMNS)
            .code("watched_output", "nn_outputs[coalesce(${positive_id}, 0) + 1]")
            .code(
                "answered",
                "${records} AS source, ${schema}.nn_answer(${model}, NULL, ${numbers}, ${texts}, ${elements})");
    Function<String, Sql> file = path -> text(statements.value(path));
    Function<String, Sql> scored =
        outputs ->
            text(
                Inference.applied(
                    statements,
                    PhaseRoutines.SYNTAX,
                    statements.fill(outputs),
                    statements.value("positive_id")));
    return Routines.own("reports.sql")
        .with("unpinned", Sql.of("{} SET jit = off", Settings.withCallersPath()))
        .with("checks", Sql.arms(Report.values(), report -> file.apply(report.check)))
        .with("queries", Sql.arms(Report.values(), report -> file.apply(report.query)))
        .with(
            "task_metrics",
            Sql.arms(
                List.of("classify", "regress", "language"),
                task -> task,
                task -> file.apply("score/metrics_" + task + ".sql")))
        .with("interval_metrics", file.apply("score/metrics_interval.sql"))
        .with("only_target", file.apply("encode/only_target.sql"))
        .with("unknown_labels", file.apply("score/unknown_labels.sql"))
        .with("scored_records", file.apply("encode/scored_records.sql"))
        .with("scored_rows", scored.apply("${engine/postgres/score_rows.sql}"))
        .with(
            "scored_texts",
            scored.apply("SELECT * FROM ${schema}.nn_apply(${version}, ${published_examples})"))
        .with("audit", text(audit(statements)))
        .with("drift_sample", text(statements.fill("(\n  ${score/drift/sample.sql}\n)")))
        .with("encoded_row", text(encodedRow(statements)))
        .with("by_gradients", text(explainedRow(statements, "score/word_contributions.sql")))
        .with("by_alternatives", text(explainedRow(statements, "anomaly/contributions.sql")))
        .sql();
  }

  private static Sql audit(Template statements) {
    return Audit.parts(statements, PhaseRoutines.SYNTAX)
        .code(
            "statements", "(\n  ${counted_texts}\n)", "all_runs", "${audit/runs.sql}", "top", "ALL")
        .with("rows", Audit.texts(Sql.of("shapes")))
        .value("audit/audit.sql");
  }

  private static Sql encodedRow(Template statements) {
    var cells =
        new Cells(
            statements.value("numbers"), statements.value("texts"), statements.value("elements"));
    Sql row = Sql.of("SELECT CAST(1 AS BIGINT) AS nn_row, 0 AS fold");
    return Sql.of(
        "SELECT nn_row, nn_input FROM (\n  {}\n) AS encoded",
        PhaseRoutines.INFERENCE.encode(statements.value("version"), row, cells));
  }

  /** Its parameters are the JSON, the features' names, and their keys in it. */
  private static Sql explainedRow(Template statements, String contributions) {
    Sql attributed =
        statements.fill(
            "SELECT nn_row, 0 AS nn_prediction, nn_shares FROM nn_attribute(${version}, ${encoded_row})");
    return statements
        .with("all_shares", PhaseRoutines.SYNTAX.spread(attributed, "nn_shares"))
        .code("shares", "SELECT * FROM all_shares", "chosen", "SELECT 1 AS nn_row")
        .code("contributions", "${" + contributions + "}", "tried", "${engine/postgres/tried.sql}")
        .code("value", "$1 ->> ($3)[array_position($2, CAST(column_name AS text))]")
        .value("score/explain_row.sql");
  }
}
