package sqlgrad.engine;

import org.jspecify.annotations.Nullable;
import sqlgrad.sql.Sql;

/** The queries that run a network on many rows, having read its weights once. */
public interface Inference {
  /**
   * A query for each {@code target} that is not NULL, with its {@code loss}, the index of the
   * {@code best} output, and a {@code score}: the log-odds of the positive class, or else the first
   * output.
   *
   * @param inTraining whether to read the version's checkpoint, and not its published weights
   * @param examples a query for {@code input} and its array of {@code targets}
   */
  Sql apply(Version version, boolean inTraining, Sql examples, @Nullable Integer positive);

  /**
   * The rows of {@link #apply}, from those of each {@code target, loss} and array of {@code
   * output}.
   */
  static Sql applied(Engine engine, Sql outputs, @Nullable Integer positive) {
    return engine
        .shared("applied.sql")
        .with("outputs", outputs)
        .with("first", engine.syntax().element(Sql.of("output"), Sql.of("0")))
        .with("positive", positive)
        .sql();
  }

  /** Adds {@code nn_input} to some rows, given the expression for their array of raw numbers. */
  Sql encode(Sql version, Sql rows, Sql raw);

  /** The same for a model of one vector, which an engine may scale whole. */
  default Sql encodeVector(Sql version, Sql rows, Sql raw, Sql vector, int width) {
    return encode(version, rows, raw);
  }

  /**
   * Adds {@code nn_output}, the probabilities or the standardised value, to rows that have {@code
   * nn_input} and only columns whose names begin with {@code nn_}. A filter on those is applied
   * first.
   *
   * @param id an expression for the version's number, or that of a later one of the same shape
   */
  Sql predict(Version version, Sql id, Sql rows);

  /**
   * From rows of {@code nn_row, nn_input} to {@code nn_row, nn_output} and each input's {@code
   * nn_shares}.
   */
  Sql attribute(Version version, Sql rows);

  /**
   * From rows of {@code nn_key, nn_tokens} to each position's {@code nn_key, pos, token, known,
   * log_p, expected}, in time that grows with the tokens alone.
   */
  Sql scoreTokens(String model, Sql texts);
}
