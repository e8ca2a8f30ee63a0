package sqlgrad.data;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import sqlgrad.engine.Column;
import sqlgrad.engine.Engine;
import sqlgrad.sql.Row;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;

/**
 * A text column as windows of tokens, each with the token that comes next.
 *
 * @param sequences whether each token of a window is predicted, and not only the one after it
 * @param minCount rarer tokens become the unknown token; null to suit the size of the text
 */
public record Tokens(
    String column, Kind kind, int context, boolean sequences, @Nullable Integer minCount)
    implements Encoding {
  private static final int SMALL_CORPUS = 20_000;
  private static final int USUAL_VOCABULARY = 4_000;
  private static final String VERBS =
      "select|with|insert|update|delete|create|alter|drop|grant|begin|set|declare|exec|call";

  /** How text is cut into tokens. */
  public enum Kind {
    SQL,
    /** With strings and numbers as they are. */
    SQL_LITERALS,
    WORD,
    CHAR;

    public Kind keeping(boolean literals) {
      return this == SQL && literals ? SQL_LITERALS : this;
    }

    /** SQL, which folds secrets away, unless there are many texts and hardly any looks like it. */
    public static Kind suiting(Engine engine, Source source, Column column) {
      Sql texts =
          Sql.of("SELECT lower({}) AS t FROM {}", text(engine, source, column), source.from());
      Row seen =
          engine
              .database()
              .row(
                  engine
                      .shared("looks_like_sql.sql")
                      .with("verbs", VERBS)
                      .with("sample", engine.syntax().first(2_000, texts))
                      .sql());
      return seen.count("texts") >= 20 && 20 * seen.count("statements") < seen.count("texts")
          ? WORD
          : SQL;
    }
  }

  public static Sql text(Engine engine, Source source, Column column) {
    if (column.type() != Column.Type.TEXT && column.type() != Column.Type.BLANK) {
      throw new SqlgradException(source.describe(column) + " is not text.");
    }
    return Values.text(engine, column);
  }

  @Override
  public Source distinct(Engine engine, Source source, @Nullable Column recency) {
    if (kind != Kind.SQL) {
      return source;
    }
    Column text = source.column(column);
    Sql shapes =
        engine
            .shared("shapes.sql")
            .with("source", source.relation())
            .with("text", text(engine, source, text))
            .with(
                "order", source.key().isEmpty() ? Values.exact(text) : Sql.join(", ", source.key()))
            .with("recency", recency == null ? Sql.of("0") : recency.value())
            .sql();
    Column moved = text.as(Sql.identifier("nn_text"));
    List<Column> columns =
        recency == null ? List.of(moved) : List.of(moved, recency.as(Sql.identifier("nn_recency")));
    return new Source(
        source.title(),
        Sql.of("{}", engine.scratch(shapes)),
        columns,
        List.of(Sql.identifier("nn_first")));
  }

  @Override
  public List<Column> columns(Source source) {
    return List.of(source.column(column));
  }

  @Override
  public Sql read(Engine engine, Source source) {
    return Sql.of(
        "{}.nn_tokens({}, {}) AS content",
        engine.schema(),
        text(engine, source, source.column(column)),
        kind);
  }

  @Override
  public Sql usable(Engine engine) {
    return Sql.of("{}.nn_width(content) > 0", engine.schema());
  }

  @Override
  public String need() {
    return "any text";
  }

  @Override
  public Fitted fit(
      Engine engine, Source source, Records records, int version, Consumer<String> warn) {
    Sql size =
        Sql.of(
            "SELECT sum({}.nn_width(content)) AS tokens FROM {}",
            engine.schema(),
            records.relation());
    int usual = engine.database().row(size).count("tokens") < SMALL_CORPUS ? 1 : 3;
    engine
        .database()
        .execute(
            engine
                .shared("count_tokens.sql")
                .with("version", version)
                .with("records", records.relation())
                .with(
                    "tokens",
                    engine.syntax().spread(Sql.of("SELECT content FROM documents"), "content"))
                .with("min_count", minCount == null ? usual : minCount)
                .with("most", minCount == null ? USUAL_VOCABULARY : Integer.MAX_VALUE)
                .sql());
    var windows =
        new Windows(
            new Tokens(column, kind, context, sequences, minCount == null ? usual : minCount),
            version);
    windows.admit(engine, source, records, warn);
    return windows;
  }

  /** With a version's vocabulary. */
  public record Windows(Tokens encoding, int version) implements Fitted {
    @Override
    public int inputs() {
      return encoding.context;
    }

    @Override
    public Map<String, Object> settings() {
      return Map.of(
          "task",
          Task.LANGUAGE,
          "input_column",
          encoding.column,
          "tokenizer",
          encoding.kind,
          "min_count",
          requireNonNull(encoding.minCount));
    }

    @Override
    public Task task() {
      return Task.LANGUAGE;
    }

    @Override
    public boolean isWide() {
      return false;
    }

    @Override
    public void admit(Engine engine, Source source, Records records, Consumer<String> warn) {
      engine
          .database()
          .execute(
              engine
                  .shared("remember_shapes.sql")
                  .with("version", version)
                  .with("records", records.relation())
                  .sql());
    }

    @Override
    public Sql examples(Engine engine, Source source, Sql records) {
      return engine
          .shared(encoding.sequences ? "sequence_examples.sql" : "window_examples.sql")
          .with("version", version)
          .with("records", records)
          .with("context", encoding.context)
          .sql();
    }
  }
}
