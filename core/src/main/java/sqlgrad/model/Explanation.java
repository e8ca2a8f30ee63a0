package sqlgrad.model;

import java.util.List;
import java.util.function.UnaryOperator;
import sqlgrad.data.Source;
import sqlgrad.engine.Column;
import sqlgrad.engine.Engine;
import sqlgrad.sql.Rows;
import sqlgrad.sql.Sql;

/** Which of a source's columns drove its predictions. */
final class Explanation {
  private static final int ROWS_FOR_IMPORTANCE = 1_000;

  private final Engine engine;
  private final Stored model;
  private final Source source;
  private final Prediction prediction;
  private final Sql rows;

  /** Reads the source once, into scratch. */
  static Explanation of(Stored model, Source source) {
    return new Explanation(model, source, rows -> Sql.of("{}", model.engine().scratch(rows)));
  }

  /** For a source that reads the same each time. */
  static Explanation ofConstants(Stored model, Source source) {
    return new Explanation(model, source, rows -> Sql.of("({})", rows));
  }

  private Explanation(Stored model, Source source, UnaryOperator<Sql> keep) {
    this.engine = model.engine();
    this.model = model;
    this.source = source;
    this.prediction = new Prediction(model, source);
    Sql order =
        source.key().isEmpty() ? Sql.EMPTY : Sql.of("ORDER BY {}", Sql.join(", ", source.key()));
    this.rows = keep.apply(prediction.rows(Sql.of("row_number() OVER ({})", order)));
  }

  /** Each row's {@code top} columns, under the row's key or else its number. */
  Rows byRow(int top) {
    List<Sql> key =
        source.columns().stream()
            .filter(Column::key)
            .map(column -> Sql.of("{} AS {}", prediction.hidden(column), column.sql()))
            .toList();
    Sql values =
        Sql.arms(
            model.features(),
            feature -> feature.column(),
            feature ->
                engine
                    .syntax()
                    .printed(prediction.hidden(feature.in(source)), feature.in(source).type()));
    return engine
        .database()
        .rows(
            engine
                .template(Explanation.class, "explain.sql")
                .with(
                    "identity",
                    key.isEmpty() ? Sql.of("ranked.nn_row AS \"row\"") : Sql.join(", ", key))
                .with("value", Sql.of("left(CASE column_name {} END, 100)", values))
                .with("contributions", contributions(Sql.of("SELECT * FROM {} AS nn_rows", rows)))
                .with("rows", rows)
                .with("top", top)
                .sql());
  }

  /** Each column's mean absolute contribution, over a sample of the rows. */
  Rows overall() {
    Sql sample =
        Sql.of(
            "SELECT * FROM {} ORDER BY {}.nn_random(0, CAST(nn_row AS VARCHAR)) LIMIT {}",
            rows,
            engine.schema(),
            ROWS_FOR_IMPORTANCE);
    return engine
        .database()
        .rows(
            engine
                .template(Explanation.class, "importance.sql")
                .with("contributions", contributions(sample))
                .sql());
  }

  private Sql contributions(Sql chosen) {
    Sql encoded =
        Sql.of("SELECT nn_row, nn_input FROM (\n  {}\n) AS encoded", prediction.encoded(chosen));
    Sql attributed =
        Sql.of(
            "SELECT nn_row, {} AS nn_prediction, nn_shares FROM (\n  {}\n) AS attributed",
            prediction.prediction(),
            engine.inference().attribute(model.version(), encoded));
    return engine
        .template(Explanation.class, "contributions.sql")
        .with("shares", engine.syntax().spread(attributed, "nn_shares"))
        .with("scale", model.target().scale())
        .with("version", model.version().id())
        .sql();
  }
}
