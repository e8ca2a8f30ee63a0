package sqlgrad.data;

import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import sqlgrad.engine.Column;
import sqlgrad.engine.Engine;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;

/**
 * A text column as windows of tokens, each with the token that comes next.
 *
 * @param minCount rarer tokens become the unknown token; null to suit the size of the text
 */
public record Tokens(String column, boolean keepLiterals, int context, @Nullable Integer minCount)
    implements Encoding {
  private static final int SMALL_CORPUS = 20_000;
  private static final int USUAL_VOCABULARY = 4_000;

  @Override
  public List<Column> columns(Source source) {
    return List.of(source.column(column));
  }

  @Override
  public Sql read(Engine engine, Source source) {
    Column text = source.column(column);
    if (text.type() != Column.Type.TEXT) {
      throw new SqlgradException(source.describe(text) + " is not text.");
    }
    return Sql.of(
        "{}.nn_sql_tokens(CAST({} AS VARCHAR), {}) AS content",
        engine.schema(),
        text.sql(),
        keepLiterals);
  }

  @Override
  public Sql usable() {
    return Sql.of("array_length(content, 1) > 0");
  }

  @Override
  public String need() {
    return "any text";
  }

  @Override
  public Fitted fit(Engine engine, Source source, Records all, int version, Consumer<String> warn) {
    Sql records = all.relation();
    Sql size = Sql.of("SELECT sum(array_length(content, 1)) AS tokens FROM {}", records);
    int usual = engine.database().row(size).count("tokens") < SMALL_CORPUS ? 1 : 3;
    engine
        .database()
        .execute(
            engine
                .shared("count_tokens.sql")
                .with("version", version)
                .with("records", records)
                .with("min_count", minCount == null ? usual : minCount)
                .with("most", minCount == null ? USUAL_VOCABULARY : Integer.MAX_VALUE)
                .sql());
    return new Windows(this, version);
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
          "task", Task.LANGUAGE,
          "input_column", encoding.column,
          "keep_literals", encoding.keepLiterals);
    }

    @Override
    public void verify(Engine engine, Source source, Sql records) {
      // Any text can be read.
    }

    @Override
    public Sql examples(Engine engine, Source source, Sql records) {
      return engine
          .shared("window_examples.sql")
          .with("version", version)
          .with("records", records)
          .with("context", encoding.context)
          .sql();
    }
  }
}
