package sqlgrad.engine;

import org.jspecify.annotations.Nullable;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;
import sqlgrad.sql.Template;

/** The queries that run a network on many rows, having read its weights once. */
public interface Inference {
  /**
   * A query for each {@code target} that is not NULL, with its {@code loss}, the index of the
   * {@code best} output, and a {@code score}: the log-odds of the positive class, or else the first
   * output. Where intervals run, three outputs are also given whole, as {@code quantiles}.
   *
   * @param inTraining whether to read the version's checkpoint, and not its published weights
   * @param examples a query for {@code input} and its array of {@code targets}
   */
  Sql apply(Version version, boolean inTraining, Sql examples, @Nullable Integer positive);

  /** The same for a published version's {@code records}, which these files read. */
  default Sql score(Version version, Template records, @Nullable Integer positive) {
    return apply(version, false, records.value("record_examples"), positive);
  }

  /**
   * The rows of {@link #apply}, from those of each {@code target, loss} and array of {@code
   * output}.
   */
  static Sql applied(Template files, Syntax syntax, Sql outputs, @Nullable Object positive) {
    return files
        .reading("score/applied.sql")
        .with("outputs", outputs)
        .with("first", syntax.element(Sql.of("output"), Sql.of("0")))
        .with("positive_id", positive)
        .sql();
  }

  /**
   * Adds the network's input, {@code nn_input}, to a query's rows. Each has the {@code fold} that
   * its target statistics leave out, or 0.
   */
  Sql encode(Sql version, Sql rows, Cells cells);

  /** Adds the arrays {@code nn_raw}, of raw numbers, and {@code nn_cell}, of the cell of each. */
  Sql locate(Sql version, Sql rows, Cells cells);

  /**
   * A FROM clause for a relation's rows, each with its predicted {@code nn_label} and that one's
   * {@code nn_probability}, or else its {@code nn_value}; all its {@code nn_outputs}; the model's
   * {@code nn_threshold}; and, where intervals run, {@code nn_low} and {@code nn_high}. It finds
   * the model by name, and suits any later version with the same signature.
   */
  Sql answer(Version version, Sql relation, Cells cells, Use use);

  /** What an answer is for. An engine may write it differently for each. */
  enum Use {
    FEW_ROWS,
    MANY_ROWS,
    VIEW
  }

  /** Adds the last hidden layer, {@code nn_embedding}, to the clause of {@link #answer}. */
  default Sql embed(Version version, Sql answered, Cells cells) {
    throw new SqlgradException(
        "--embedding needs DuckDB or PostgreSQL. Export the model to one of those.");
  }

  /** Makes what a model's views call ready for this version. */
  default void serveViews(Version version) {}

  /** Takes a dropped model out of what its views call, which goes too unless a view remains. */
  default void forget(String model, boolean viewsRemain) {}

  /** The clause of {@link #answer}, from an engine's template for it. */
  static Sql answering(Template clause, Version version, Sql relation, Cells cells) {
    return cells
        .fill(clause)
        .with("relation", relation)
        .with("model", version.model())
        .with("signature", version.row().count("signature"))
        .sql();
  }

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
