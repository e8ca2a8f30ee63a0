package sqlgrad.audit;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sqlgrad.engine.Column;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Version;
import sqlgrad.load.Source;
import sqlgrad.model.option.Task;
import sqlgrad.sql.Rows;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;
import sqlgrad.store.ModelStore;

/** The shapes of a source's statements, oddest first. */
public final class Audit {
  private Audit() {}

  /**
   * Rows for {@code Findings}. Columns are known by the names that {@code load} and {@code
   * pg_stat_statements} give them.
   */
  public static Rows of(
      Engine engine, Version model, Source source, @Nullable String textColumn, int top) {
    if (model.task() != Task.LANGUAGE) {
      throw new SqlgradException("model \"" + model.model() + "\" is not a language model");
    }
    String tokenizer = model.row().text("tokenizer");
    String trainedOn = model.row().text("input_column");
    Column text =
        textColumn != null
            ? source.column(textColumn)
            : first(source, trainedOn, "text", "query", "statement")
                .orElseGet(() -> source.column(trainedOn));
    Sql texts =
        engine
            .template("audit/audit_texts.sql")
            .with("source", source.relation())
            .with("text", engine.syntax().text(source.requireText(text)))
            .with(
                "user",
                Sql.of(
                    "CAST({} AS VARCHAR)",
                    first(source, "user_name", "usename", "user", "userid")
                        .map(Column::sql)
                        .orElse(null)))
            .with("calls", first(source, "calls").map(Column::value).orElse(Sql.of("1")))
            .with(
                "time",
                first(source, "logged_at", "log_time")
                    .map(Column::value)
                    .orElse(Sql.of("CAST(NULL AS TIMESTAMP)")))
            .with("tokenizer", tokenizer)
            .sql();
    Sql shapes = engine.template("audit/audit_shapes.sql").with("texts", engine.once(texts)).sql();
    Sql named = Sql.of("shapes");
    if (engine.capabilities().distributed()) {
      // There the network is a statement of its own, which cannot see a WITH clause.
      named = Sql.of("{}", engine.scratch(shapes));
      shapes = Sql.of("SELECT * FROM {}", named);
    }
    Sql scored =
        engine
            .inference()
            .scoreTokens(
                model.model(),
                Sql.of("SELECT shape AS nn_key, tokens AS nn_tokens FROM {}", named));
    return engine
        .database()
        .rows(
            engine
                .template("audit/audit.sql")
                .with("shapes", shapes)
                .with("scored_tokens", scored)
                .with("model", model.model())
                .with("version", model.id())
                .with("tokenizer", tokenizer)
                .with("top", top == 0 ? Integer.MAX_VALUE : top));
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

  private static Optional<Column> first(Source source, String... names) {
    return Stream.of(names).flatMap(name -> source.find(name).stream()).findFirst();
  }
}
