package sqlgrad.audit;

import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sqlgrad.encode.StatementColumn;
import sqlgrad.engine.Column;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Syntax;
import sqlgrad.engine.Version;
import sqlgrad.model.option.Task;
import sqlgrad.score.Scorer;
import sqlgrad.sql.Row;
import sqlgrad.sql.Rows;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;
import sqlgrad.sql.Template;
import sqlgrad.store.ModelStore;

/** The shapes of a source's statements: the marked ones first, and then the oddest. */
public final class Audit {
  private final Engine engine;
  private final Version model;
  private final Template files;
  private final Sql runs;

  /** Reads the source, once. */
  public Audit(Scorer given, @Nullable String textColumn) {
    engine = given.engine();
    model = given.version();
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
    files =
        parts(
            new Scorer(engine, model.reading(text), given.source()).template(""), engine.syntax());
    runs =
        engine.shared(
            files
                .with(
                    "statements",
                    engine.once(files.fill("SELECT * FROM (${counted_texts}) AS counted")))
                .value("audit/runs.sql"));
  }

  /** Rows for {@code Findings}. */
  public Rows shapes(int top) {
    Template query = files.with("all_runs", Sql.of("SELECT * FROM {} AS kept", runs));
    Sql shapes = Sql.of("shapes");
    if (engine.capabilities().distributed()) {
      // There the network is a statement of its own, which cannot see a WITH clause.
      shapes = engine.shared(files.with("runs", runs).value("audit/shapes.sql"));
      query = query.with("all_shapes", Sql.of("SELECT * FROM {}", shapes));
    }
    Sql scored = engine.inference().scoreTokens(model.model(), texts(shapes));
    return engine
        .database()
        .rows(
            query
                .with("scored_tokens", scored)
                .with("top", top == 0 ? Integer.MAX_VALUE : top)
                .value("audit/audit.sql"));
  }

  /** The same rows, each with the lists {@code tokens} and {@code surprisals}. */
  public Rows shapesByToken(int top) {
    Rows shapes = shapes(top);
    Map<String, List<Row>> tokens = shapes.isEmpty() ? Map.of() : tokens(shapes.texts("shape"));
    List<String> columns =
        Stream.concat(shapes.columns().stream(), Stream.of("tokens", "surprisals")).toList();
    List<Row> rows = new ArrayList<>();
    for (Row shape : shapes) {
      List<Row> own = tokens.getOrDefault(shape.text("shape"), List.of());
      List<@Nullable Object> values = new ArrayList<>(shape.values());
      values.add(own.stream().map(token -> token.text("token")).toList());
      values.add(own.stream().map(token -> token.number("surprisal")).toList());
      rows.add(new Row(columns, values));
    }
    return new Rows(columns, rows);
  }

  private Map<String, List<Row>> tokens(List<String> shapes) {
    Sql chosen =
        engine.shared(
            Sql.of("SELECT * FROM {} AS kept WHERE shape IN ({})", runs, Sql.join(", ", shapes)));
    Sql listed = engine.shared(files.with("runs", chosen).value("audit/shapes.sql"));
    Sql scored =
        engine.inference().scoreTokens(model.model(), texts(Sql.of("{} AS listed", listed)));
    return engine
        .database()
        .rows(
            "SELECT nn_key, token, -log_p / ln(2) AS surprisal FROM ({}) AS scored ORDER BY pos",
            scored)
        .stream()
        .collect(groupingBy(token -> token.text("nn_key")));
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

  /** Each shape gets a row, and another for each of its users, so that it lets no one else in. */
  public static void accept(Engine engine, String model, Rows shapes) {
    Map<Sql, String> texts = new LinkedHashMap<>();
    for (Row row : shapes) {
      texts.put(Sql.of("{}", row.text("shape")), row.text("text"));
      if (row.get("users") instanceof String users) {
        for (String user : users.split(", ", -1)) {
          texts.put(
              Sql.of("{}.nn_sha256({})", engine.schema(), row.text("shape") + " " + user),
              row.text("text"));
        }
      }
    }
    List<Sql> rows =
        texts.entrySet().stream()
            .map(each -> Sql.of("({}, {}, {})", model, each.getKey(), each.getValue()))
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
