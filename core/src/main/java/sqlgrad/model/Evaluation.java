package sqlgrad.model;

import sqlgrad.data.Encoding;
import sqlgrad.data.Records;
import sqlgrad.data.Source;
import sqlgrad.data.Task;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Version;
import sqlgrad.sql.Rows;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;

/** How well a version does on examples. */
final class Evaluation {
  private Evaluation() {}

  /** A query for the number of {@code examples} with a known target, their loss and accuracy. */
  static Sql score(Engine engine, Version version, Sql examples) {
    return engine
        .shared("score.sql")
        .with("scored", engine.inference().apply(version, true, examples, null))
        .with("version", version.id())
        .sql();
  }

  static Rows metrics(Engine engine, Stored model, Encoding.Fitted encoding, Source source) {
    Records records = Records.toScore(engine, source, encoding.encoding());
    Integer positive =
        model.row().get("positive") instanceof String label ? model.labels().indexOf(label) : null;
    Sql scored =
        engine
            .inference()
            .apply(
                model.version(),
                false,
                encoding.examples(engine, source, records.relation()),
                positive);
    Sql ofTask =
        engine
            .template(Evaluation.class, "metrics_" + model.row().text("task") + ".sql")
            .with("version", model.version().id())
            .with("positive", positive)
            .with("records", records.count())
            .with("scale", model.row().get("target_scale"))
            .with("most_classes", Prediction.MOST_CLASS_COLUMNS)
            .sql();
    Rows metrics =
        engine
            .database()
            .rows(
                engine
                    .template(Evaluation.class, "metrics.sql")
                    .with("scored", scored)
                    .with("of_task", ofTask)
                    .with(
                        "rows",
                        model.task() == Task.LANGUAGE
                            ? records.count()
                            : Sql.of("(SELECT count(*) FROM scored)"))
                    .with("skipped", records.skipped())
                    .sql());
    if (metrics.where("metric", "rows").only().count("value") == 0) {
      throw new SqlgradException(
          "model \""
              + model.version().model()
              + "\" has seen none of the labels in "
              + source.title()
              + ".");
    }
    return metrics;
  }

  static void verify(Engine engine, Encoding.Fitted encoding, Source source) {
    encoding.verify(
        engine, source, Records.toScore(engine, source, encoding.encoding()).relation());
  }
}
