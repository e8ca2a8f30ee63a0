package sqlgrad.model;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sqlgrad.data.Source;
import sqlgrad.data.Tokens;
import sqlgrad.engine.Column;
import sqlgrad.engine.Engine;
import sqlgrad.sql.Rows;
import sqlgrad.sql.Sql;

/** The shapes of a source's statements, oddest first. */
final class Audit {
  private Audit() {}

  /** Columns are known by the names that {@code load} and {@code pg_stat_statements} give them. */
  static Findings of(Stored model, Source source, @Nullable String textColumn, int top) {
    Engine engine = model.engine();
    Tokens.Kind tokenizer = model.tokenizer();
    String trainedOn = model.row().text("input_column");
    Column text =
        textColumn != null
            ? source.column(textColumn)
            : first(source, trainedOn, "text", "query", "statement")
                .orElseGet(() -> source.column(trainedOn));
    Sql texts =
        engine
            .template(Audit.class, "audit_texts.sql")
            .with("source", source.relation())
            .with("text", Tokens.text(engine, source, text))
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
    Sql shapes =
        engine.template(Audit.class, "audit_shapes.sql").with("texts", engine.once(texts)).sql();
    Sql named = Sql.of("shapes");
    if (engine.isDistributed()) {
      // There the network is a statement of its own, which cannot see a WITH clause.
      named = Sql.of("{}", engine.scratch(shapes));
      shapes = Sql.of("SELECT * FROM {}", named);
    }
    Sql scored =
        engine
            .inference()
            .scoreTokens(
                model.version().model(),
                Sql.of("SELECT shape AS nn_key, tokens AS nn_tokens FROM {}", named));
    Rows oddest =
        engine
            .database()
            .rows(
                engine
                    .template(Audit.class, "audit.sql")
                    .with("shapes", shapes)
                    .with(
                        "oddness",
                        engine.versions().oddness(Sql.of("{}", model.version().id()), scored))
                    .with("model", model.version().model())
                    .with("version", model.version().id())
                    .with("tokenizer", tokenizer)
                    .with("top", top == 0 ? Integer.MAX_VALUE : top)
                    .sql());
    return new Findings(
        oddest.keep(column -> !column.startsWith("nn_")),
        total(oddest, "nn_shapes"),
        total(oddest, "nn_unusual"));
  }

  private static long total(Rows oddest, String column) {
    return oddest.isEmpty() ? 0 : oddest.list().get(0).count(column);
  }

  static void accept(Engine engine, String model, Rows shapes) {
    List<Sql> rows =
        shapes.stream()
            .map(row -> Sql.of("({}, {}, {})", model, row.text("shape"), row.text("text")))
            .distinct()
            .toList();
    if (!rows.isEmpty()) {
      engine.amend(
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
