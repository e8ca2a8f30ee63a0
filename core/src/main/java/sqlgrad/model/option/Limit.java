package sqlgrad.model.option;

import java.util.List;
import java.util.Locale;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;

/** The largest sizes that every engine takes. 16,000 is the longest vector that pgvector holds. */
public enum Limit {
  WIDTH("inputs or units in a layer", 16_000),
  LAYERS("hidden layers", 32),
  BLOCKS("transformer blocks", 12),
  PARAMETERS("parameters", 20_000_000),
  COLUMNS("columns", 1_000),
  CLASSES("classes", 1_000),
  VOCABULARY("tokens in a vocabulary", 16_000),
  CONTEXT("tokens of context", 1_024),
  BATCH("rows in a batch", 16_000),
  DISTRIBUTED_BATCH("rows in a batch", 1_000_000),
  ACTIVATIONS("values in one layer of a batch", 50_000_000),
  WORKERS("workers", 64),
  TEXT("characters in a text", 10_000_000),
  ONNX("bytes of ONNX", 200_000_000);

  /** Up to this many classes, a result has a column for each. */
  public static final int CLASS_COLUMNS = 20;

  private final String things;
  private final int most;

  Limit(String things, int most) {
    this.things = things;
    this.most = most;
  }

  /** The rows of the view {@code nn_limit}. */
  public static Sql asRows() {
    return Sql.rows(List.of(values()), limit -> List.of(limit, limit.things, limit.most));
  }

  public int most() {
    return most;
  }

  /** Returns the count if it is within the limit. {@code asker} is whatever calls for that many. */
  public int check(long count, String asker) {
    if (count > most) {
      throw new SqlgradException(
          String.format(
              Locale.ROOT,
              "%s calls for %,d %s, and the limit is %,d.",
              asker,
              count,
              things,
              most));
    }
    return (int) count;
  }
}
