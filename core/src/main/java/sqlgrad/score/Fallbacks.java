package sqlgrad.score;

import java.util.List;
import java.util.stream.Stream;
import sqlgrad.encode.CellReader;
import sqlgrad.encode.Encoder;
import sqlgrad.encode.Encoding;
import sqlgrad.encode.Feature;
import sqlgrad.engine.Column;
import sqlgrad.model.option.Task;
import sqlgrad.sql.Database;
import sqlgrad.sql.Row;
import sqlgrad.sql.Rows;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;

/** Counts the cells of a source that a version cannot take as they are. */
public final class Fallbacks {
  private Fallbacks() {}

  /** A message for each column that has unreadable, unseen or far values. */
  public static List<String> of(Scorer scorer) {
    return Stream.concat(unexpectedGaps(scorer).stream(), faults(scorer).stream()).toList();
  }

  /** An imported network without an imputer has no value of its own for a missing one. */
  private static List<String> unexpectedGaps(Scorer scorer) {
    List<Feature> features =
        scorer.version().isImported()
            ? scorer.reader().used().stream().filter(Feature::isImported).toList()
            : List.of();
    if (features.isEmpty()) {
      return List.of();
    }
    Row counts =
        scorer
            .engine()
            .database()
            .row(
                "SELECT {} FROM {}",
                Sql.join(
                    ", ",
                    features,
                    feature ->
                        Sql.of(
                            "count(*) - count({}) AS c{}",
                            feature.in(scorer.source()).place(),
                            feature.number())),
                scorer.source().from());
    return features.stream()
        .filter(feature -> counts.count("c" + feature.number()) > 0)
        .map(
            feature ->
                "Column \"%s\": %d missing; taken as the network's mean, or else as 0."
                    .formatted(feature.column(), counts.count("c" + feature.number())))
        .toList();
  }

  private static List<String> faults(Scorer scorer) {
    if (Encoding.of(scorer.version()) != Encoding.TABLE) {
      return List.of();
    }
    Rows bounds =
        scorer
            .store()
            .rows(
                scorer
                    .store()
                    .engine()
                    .template("encode/bounds.sql")
                    .with("version", scorer.version().id())
                    .sql());
    if (bounds.isEmpty()) {
      return List.of();
    }
    // Most rows are plainly in order, and these tests spare reading their cells one by one.
    Sql suspects =
        Sql.of(
            "(SELECT 0 AS place, 0 AS answer, 0 AS quantity, {} FROM {} WHERE {})",
            scorer.reader().numberedColumns(),
            scorer.source().from(),
            Sql.join("\nOR ", bounds.list(), row -> isSuspect(scorer, row)));
    Database database = scorer.engine().database();
    if (database
        .rows(
            scorer.engine().syntax().first(1, Sql.of("SELECT place FROM {} AS suspects", suspects)))
        .isEmpty()) {
      return List.of();
    }
    Template files = scorer.template("encode/fallbacks.sql");
    return messages(
        scorer,
        files
            .with("read_text", Encoder.read(files, "t"))
            .with("sample", Sql.of("{} AS suspects", suspects))
            .code("faults", "'unreadable', 'unseen', 'far'"));
  }

  /** The same for the target of a regressor. */
  public static List<String> ofTarget(Scorer scorer) {
    return scorer.version().task() == Task.REGRESS
            && scorer.source().column(scorer.version().row().text("target_column")).type()
                != Column.Type.NUMBER
        ? messages(scorer, scorer.template("encode/unread_targets.sql"))
        : List.of();
  }

  private static List<String> messages(Scorer scorer, Template query) {
    return scorer.engine().database().rows(query).stream()
        .map(row -> row.text("message"))
        .sorted()
        .toList();
  }

  private static Sql isSuspect(Scorer scorer, Row bounds) {
    Column column = scorer.source().column(bounds.text("column_name"));
    var reader = new CellReader(scorer.engine().syntax());
    Encoder encoder = bounds.constant("kind", Encoder.class);
    if (encoder.isNative(column)) {
      return bounds.get("far_below") == null
          ? Sql.of("1 = 0")
          : Sql.of(
              "{} NOT BETWEEN {} AND {}",
              reader.number(column),
              bounds.number("far_below"),
              bounds.number("far_above"));
    } else if (column.type() == Column.Type.BOOLEAN && "boolean".equals(bounds.get("spelling"))) {
      return Sql.of("1 = 0");
    }
    return bounds.get("categories") == null || bounds.texts("categories").isEmpty()
        ? Sql.of("{} IS NOT NULL", column.place())
        : Sql.of("{} NOT IN ({})", reader.text(column), Sql.join(", ", bounds.texts("categories")));
  }
}
