package sqlgrad.audit;

import java.util.List;
import org.jspecify.annotations.Nullable;
import sqlgrad.encode.StatementColumn;
import sqlgrad.engine.Column;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Syntax;
import sqlgrad.engine.Version;
import sqlgrad.model.option.Task;
import sqlgrad.score.Scorer;
import sqlgrad.sql.Rows;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;
import sqlgrad.sql.Template;
import sqlgrad.store.ModelStore;

/** The shapes of a source's statements: the marked ones first, and then the oddest. */
public final class Audit {
  private Audit() {}

  /** Rows for {@code Findings}. */
  public static Rows of(Scorer given, @Nullable String textColumn, int top) {
    Engine engine = given.engine();
    Version model = given.version();
    if (model.task() != Task.LANGUAGE) {
      throw new SqlgradException("model \"" + model.model() + "\" is not a language model");
    }
    String trainedOn = model.row().text("input_column");
    String text =
        textColumn != null
            ? textColumn
            : given
                .source()
                .find(trainedOn)
                .or(() -> StatementColumn.TEXT.in(given.source()))
                .map(Column::name)
                .orElse(trainedOn);
    Template files =
        parts(
            new Scorer(engine, model.reading(text), given.source()).template(""), engine.syntax());
    Sql runs =
        engine.shared(
            files
                .with(
                    "statements",
                    engine.once(files.fill("SELECT * FROM (${counted_texts}) AS counted")))
                .value("audit/runs.sql"));
    files = files.with("all_runs", Sql.of("SELECT * FROM {} AS kept", runs));
    Sql shapes = Sql.of("shapes");
    if (engine.capabilities().distributed()) {
      // There the network is a statement of its own, which cannot see a WITH clause.
      shapes = engine.shared(files.with("runs", runs).value("audit/shapes.sql"));
      files = files.with("all_shapes", Sql.of("SELECT * FROM {}", shapes));
    }
    Sql scored = engine.inference().scoreTokens(model.model(), texts(shapes));
    return engine
        .database()
        .rows(
            files
                .with("scored_tokens", scored)
                .with("top", top == 0 ? Integer.MAX_VALUE : top)
                .value("audit/audit.sql"));
  }

  /** What the user should know of such rows. */
  public static List<String> notices(Rows audit) {
    return audit.stream().anyMatch(row -> row.count("nn_unchecked_users") > 0)
        ? List.of(
            "This source names no users, so none was checked. A stderr log needs %u@%d in log_line_prefix.")
        : List.of();
  }

  /** Says which files the others stand for. */
  public static Template parts(Template files, Syntax syntax) {
    return files
        .code("runs", "runs", "all_shapes", "${audit/shapes.sql}")
        .orElse(
            (name, asker) ->
                name.equals("run_tokens")
                    ? syntax.spread(asker.value("audit/tokens_of_users.sql"), "tokens")
                    : null);
  }

  /** The shapes as the network takes them. */
  public static Sql texts(Sql shapes) {
    return Sql.of("SELECT shape AS nn_key, tokens AS nn_tokens FROM {}", shapes);
  }

  public static void accept(Engine engine, String model, Rows shapes) {
    List<Sql> rows =
        shapes.stream()
            .map(row -> Sql.of("({}, {}, {})", model, row.text("shape"), row.text("text")))
            .distinct()
            .toList();
    if (!rows.isEmpty()) {
      new ModelStore(engine)
          .change(
              model,
              Sql.of(
                  """
                  INSERT INTO {}.nn_accepted
                  SELECT * FROM (VALUES {}) AS given (model, shape, text)
                  WHERE shape NOT IN (SELECT shape FROM {}.nn_accepted WHERE model = {})
                  """,
                  engine.schema(),
                  Sql.join(",\n", rows),
                  engine.schema(),
                  model));
    }
  }
}
