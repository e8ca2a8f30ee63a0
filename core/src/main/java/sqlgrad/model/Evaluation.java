package sqlgrad.model;

import sqlgrad.data.Encoding;
import sqlgrad.data.Records;
import sqlgrad.data.Source;
import sqlgrad.data.Tokens;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Version;
import sqlgrad.sql.Rows;
import sqlgrad.sql.Sql;

/** How well a version does on examples. */
final class Evaluation {
  private Evaluation() {}

  /** A query for the number of {@code examples} with a known target, their loss and accuracy. */
  static Sql score(Engine engine, Version version, boolean inTraining, Sql examples) {
    Sql known =
        Sql.of("SELECT input, target FROM ({}) AS examples WHERE target IS NOT NULL", examples);
    return engine
        .shared("score.sql")
        .with("scored", engine.apply(version, inTraining, known))
        .sql();
  }

  static Rows metrics(Engine engine, Version version, Encoding.Fitted encoding, Source source) {
    Records records = Records.toScore(engine, source, encoding);
    return engine
        .database()
        .rows(
            engine
                .template(Evaluation.class, "metrics.sql")
                .with(
                    "score",
                    score(engine, version, false, encoding.examples(engine, records.relation())))
                .with("language", encoding instanceof Tokens.Windows)
                .with("records", records.count())
                .with("skipped", records.skipped())
                .sql());
  }
}
