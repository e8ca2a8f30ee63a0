package sqlgrad.data;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import sqlgrad.engine.Column;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Limit;
import sqlgrad.sql.Row;
import sqlgrad.sql.Rows;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;

/**
 * The column to predict. In a record it is the {@code label}, and a class is also its {@code
 * answer} as text.
 *
 * @param type the SQL type of a prediction
 * @param positive the label whose precision and recall count, if any does
 * @param center with {@code scale}, what a regressor's target is standardised by
 */
public record Target(
    String column, Task task, Type type, @Nullable String positive, double center, double scale) {
  private static final int MOST_NUMBERED_CLASSES = 20;

  /** The types that a label comes back in. */
  public enum Type {
    VARCHAR,
    BIGINT,
    FLOAT8,
    BOOLEAN
  }

  /** Numbers are classes if they are whole and few, unless a task is given. */
  public static Target of(
      Engine engine, Source source, String name, @Nullable Task given, @Nullable String positive) {
    Column column = source.column(name);
    boolean numeric = column.type() == Column.Type.NUMBER;
    Row seen =
        engine
            .database()
            .row(
                engine
                    .shared("features/target.sql")
                    .with("label", Values.exact(column))
                    .code(
                        "fraction",
                        numeric
                            ? "label <> floor(label) OR abs(CAST(label AS DOUBLE PRECISION)) > 9e18"
                            : "0 = 1")
                    .with("source", source.relation())
                    .sql());
    boolean quantity =
        numeric
            && seen.count("classes") > 2
            && (seen.count("fractions") > 0 || seen.count("classes") > MOST_NUMBERED_CLASSES);
    Task task = given != null ? given : quantity ? Task.REGRESS : Task.CLASSIFY;
    if (task == Task.CLASSIFY) {
      Limit.CLASSES.check(seen.count("classes"), source.describe(column));
    } else if (positive != null) {
      throw new SqlgradException(
          "--positive names a class, and "
              + source.describe(column)
              + " is a quantity. Use --task classify.");
    }
    Type type =
        task == Task.REGRESS || (numeric && seen.count("fractions") > 0)
            ? Type.FLOAT8
            : numeric
                ? Type.BIGINT
                : column.type() == Column.Type.BOOLEAN ? Type.BOOLEAN : Type.VARCHAR;
    return new Target(column.name(), task, type, positive, 0, 1);
  }

  /** As a row of {@code nn_version} has it. */
  public static Target of(Row version) {
    Task task = version.constant("task", Task.class);
    return new Target(
        version.text("target_column"),
        task,
        version.constant("target_type", Type.class),
        (String) version.get("positive"),
        task == Task.REGRESS ? version.number("target_center") : 0,
        task == Task.REGRESS ? version.number("target_scale") : 1);
  }

  /** A select list of {@code label} and {@code answer}, which are NULL where there is no label. */
  Sql read(Engine engine, Source source) {
    Column labels = source.column(column);
    if (task == Task.REGRESS) {
      Sql number = Values.number(engine, labels);
      return Sql.of(
          "CASE WHEN abs({}) < 1e150 THEN {} END AS label, CAST(NULL AS VARCHAR) AS answer",
          number,
          number);
    }
    Sql text = Values.text(engine, labels);
    Sql label =
        labels.type() == Column.Type.NUMBER
            ? Sql.of("CASE WHEN lower({}) <> 'nan' THEN {} END", text, labels.value())
            : Values.unlessEmpty(text, Values.exact(labels));
    return Sql.of("{} AS label, {} AS answer", label, text);
  }

  /** Stores the classes of the training split, or measures its mean and spread. */
  Target fit(Engine engine, Source source, Sql records, int version) {
    Sql training = Sql.of("FROM {} WHERE split = 'train'", records);
    requireVariety(engine, source, records);
    if (task == Task.REGRESS) {
      Row spread =
          engine
              .database()
              .row(Sql.of("SELECT avg(label) AS center, stddev_pop(label) AS scale {}", training));
      return new Target(column, task, type, null, spread.number("center"), spread.number("scale"));
    }
    engine.insert(
        "nn_version_label",
        engine.shared("count_labels.sql").with("version", version).with("records", records));
    Rows chosen =
        engine
            .keeper()
            .database()
            .rows(
                engine
                    .shared("features/positive.sql")
                    .with("version", version)
                    .with("positive", positive)
                    .sql());
    if (chosen.isEmpty()) {
      throw new SqlgradException(
          "--positive "
              + positive
              + " is not a value of "
              + source.describe(source.column(column))
              + ".");
    }
    return new Target(
        column,
        task,
        type,
        chosen.only().flag("applies") ? chosen.only().text("label") : null,
        0,
        1);
  }

  /** Training on one label would teach a model to give that answer to everything. */
  private void requireVariety(Engine engine, Source source, Sql records) {
    Sql labels = Sql.of("SELECT count(DISTINCT label) AS n FROM {} WHERE split = 'train'", records);
    if (engine.database().row(labels).count("n") == 1) {
      throw new SqlgradException(
          source.describe(source.column(column))
              + " has only one value in the training rows, so there is nothing to learn.");
    }
  }

  /** Leaves out of training the records of a class that the version does not have. */
  void admit(Engine engine, Source source, Records records, int version, Consumer<String> warn) {
    if (task == Task.CLASSIFY) {
      skipUnseen(engine, records, version, warn);
    }
    requireVariety(engine, source, records.relation());
  }

  private void skipUnseen(Engine engine, Records records, int version, Consumer<String> warn) {
    Sql unseen =
        Sql.of(
            "split = 'train' AND answer COLLATE \"C\" NOT IN (SELECT label COLLATE \"C\" FROM {}.nn_version_label WHERE version = {})",
            engine.schema(),
            version);
    Row found =
        engine
            .database()
            .row(
                Sql.of(
                    "SELECT count(*) AS n, min(answer) AS label FROM {} WHERE {}",
                    records.relation(),
                    unseen));
    if (found.count("n") > 0) {
      engine.revise(records.relation(), engine.syntax().delete(records.relation(), unseen));
      warn.accept(
          "Skipped %d rows with a label that the model does not have, such as \"%s\"."
              .formatted(found.count("n"), found.text("label")));
    }
  }

  /** A query for the examples in records, given the expression for their input. */
  Sql examples(Engine engine, Sql records, Sql input, int version) {
    Sql target =
        task == Task.REGRESS
            ? Sql.of("(records.label - {}) / {}", center, scale)
            : Sql.of("known.id");
    return engine
        .shared("labelled_examples.sql")
        .with("records", records)
        .with("input", input)
        .with("targets", engine.syntax().array(List.of(Sql.of("CAST({} AS REAL)", target))))
        .with("version", version)
        .sql();
  }

  Map<String, Object> settings() {
    Map<String, Object> settings =
        new HashMap<>(Map.of("task", task, "target_column", column, "target_type", type));
    if (task == Task.REGRESS) {
      settings.putAll(Map.of("target_center", center, "target_scale", scale));
    } else if (positive != null) {
      settings.put("positive", positive);
    }
    return settings;
  }
}
