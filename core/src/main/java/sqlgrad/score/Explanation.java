package sqlgrad.score;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import sqlgrad.encode.Feature;
import sqlgrad.encode.SourceReader;
import sqlgrad.engine.Cells;
import sqlgrad.engine.Column;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Inference;
import sqlgrad.engine.Syntax;
import sqlgrad.engine.Version;
import sqlgrad.load.Source;
import sqlgrad.model.option.Task;
import sqlgrad.sql.Rows;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;

/** Which of a source's columns drove its predictions. */
public final class Explanation {
  private static final int ROWS_FOR_IMPORTANCE = 1_000;

  private final Engine engine;
  private final Version version;
  private final Source source;
  private final SourceReader reader;
  private final Template files;
  private final Sql rows;

  /** Reads the source once, into scratch. */
  public static Explanation of(Scorer scorer) {
    return new Explanation(scorer, rows -> Sql.of("{}", scorer.engine().scratch(rows)));
  }

  /** For a source that reads the same each time. */
  public static Explanation ofConstants(Scorer scorer) {
    return new Explanation(scorer, rows -> Sql.of("({})", rows));
  }

  private Explanation(Scorer scorer, UnaryOperator<Sql> keep) {
    engine = scorer.engine();
    version = scorer.version().requireColumns();
    engine.capabilities().requireMoreThanScoring(version.network(), "explained");
    source = scorer.source();
    reader = scorer.reader();
    files = scorer.template("");
    List<Sql> key = source.key().stream().map(Column::value).toList();
    List<Sql> columns =
        Stream.concat(keyColumns(), reader.used().stream().map(feature -> feature.in(source)))
            .distinct()
            .map(column -> Sql.of("{} AS {}", column.place(), reader.numbered(column).place()))
            .toList();
    rows =
        keep.apply(
            Sql.of(
                "SELECT row_number() OVER ({}) AS nn_row, {} FROM {}",
                key.isEmpty() ? Sql.EMPTY : Sql.of("ORDER BY {}", Sql.join(", ", key)),
                Sql.join(", ", columns),
                source.from()));
  }

  /** Each row's {@code top} columns, under the row's key or else its number. */
  public Rows byRow(int top) {
    List<Sql> key =
        keyColumns()
            .map(column -> Sql.of("{} AS {}", reader.numbered(column).place(), column.sql()))
            .toList();
    Sql values =
        Sql.arms(
            reader.used(),
            Feature::column,
            feature -> {
              Column column = reader.numbered(feature.in(source));
              return engine.syntax().printed(column.place(), column.type());
            });
    return engine
        .database()
        .rows(
            files
                .with(
                    "identity",
                    key.isEmpty() ? Sql.of("ranked.nn_row AS \"row\"") : Sql.join(", ", key))
                .with("value", Sql.of("left(CASE column_name {} END, 100)", values))
                .with("contributions", contributions(Sql.of("SELECT * FROM {} AS nn_rows", rows)))
                .with("rows", rows)
                .with("top", top)
                .code("outcome", version.task() == Task.ANOMALY ? "anomaly_score" : "prediction")
                .value("score/explain.sql"));
  }

  /** Each column's mean absolute contribution, over a sample of the rows. */
  public Rows overall() {
    Sql sample =
        Sql.of(
            "SELECT * FROM {} ORDER BY {}.nn_random(0, CAST(nn_row AS VARCHAR)) LIMIT {}",
            rows,
            engine.schema(),
            ROWS_FOR_IMPORTANCE);
    return engine
        .database()
        .rows(files.with("contributions", contributions(sample)).value("score/importance.sql"));
  }

  private Stream<Column> keyColumns() {
    return source.columns().stream().filter(Column::key);
  }

  private Sql contributions(Sql chosen) {
    return version.task() == Task.ANOMALY ? byAlternatives(chosen) : byGradients(chosen);
  }

  private Sql byAlternatives(Sql chosen) {
    Cells own = reader.cells(reader::numbered);
    var changed =
        new Cells(
            own.fill(files).value("anomaly/changed_numbers.sql"), own.texts(), own.elements());
    Sql copies =
        Sql.of(
            "(SELECT * FROM ({}) AS chosen, (\n  {}\n) AS alternatives)",
            chosen,
            files.value("anomaly/alternatives.sql"));
    return files
        .with("tried", engine.inference().answer(version, copies, changed, Inference.Use.MANY_ROWS))
        .value("anomaly/contributions.sql");
  }

  private Sql byGradients(Sql chosen) {
    Inference inference = engine.inference();
    Sql encoded =
        Sql.of(
            "SELECT nn_row, nn_input FROM (\n  {}\n) AS encoded",
            inference.encode(
                files.value("version"),
                Sql.of("SELECT *, 0 AS fold FROM ({}) AS chosen", chosen),
                reader.cells(reader::numbered)));
    Sql attributed =
        Sql.of(
            "SELECT nn_row, {} AS nn_prediction, nn_shares FROM (\n  {}\n) AS attributed",
            prediction(),
            inference.attribute(version, encoded));
    Sql shares = engine.syntax().spread(attributed, "nn_shares");
    if (!version.network().readsText()) {
      return files.with("shares", shares).value("score/contributions.sql");
    }
    return files
        .with("all_shares", shares)
        .code("shares", "SELECT * FROM all_shares")
        .with("chosen", chosen)
        .value("score/word_contributions.sql");
  }

  /** In the target's own type and units, from {@code nn_output}. */
  private Sql prediction() {
    Syntax syntax = engine.syntax();
    if (version.task() == Task.REGRESS) {
      return files
          .with("output", syntax.element(Sql.of("nn_output"), Sql.of("0")))
          .fill("${target_center} + ${target_scale} * CAST(${output} AS DOUBLE PRECISION)");
    }
    return Prediction.typed(
        version,
        syntax.label(
            files.fill("FROM ${schema}.nn_version_label WHERE version = ${version}"),
            files.fill("${schema}.nn_decide(nn_output, ${threshold_class}, ${threshold})")));
  }
}
