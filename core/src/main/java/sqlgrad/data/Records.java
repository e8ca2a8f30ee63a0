package sqlgrad.data;

import org.jspecify.annotations.Nullable;
import sqlgrad.engine.Column;
import sqlgrad.engine.Engine;
import sqlgrad.sql.Name;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;

/**
 * The usable rows of a source, as an {@link Encoding} reads them.
 *
 * @param skipped how many other rows there were
 */
public record Records(Sql relation, long count, long skipped) {
  /** A scratch copy to train on. {@code recency} is the column to split by, if there is one. */
  public static Records toTrain(
      Engine engine, Source source, Encoding encoding, boolean shuffle, @Nullable Column recency) {
    Keys keys = Keys.of(engine, source, encoding.columns(source));
    Sql ordinal =
        shuffle ? Sql.of("NULL") : Sql.of("row_number() OVER (ORDER BY {})", keys.order());
    Sql read = encoding.read(engine, source);
    Sql columns = recency == null ? read : Sql.of("{}, {} AS recency", read, recency.value());
    Name copy =
        engine.scratch(select(engine, source, encoding, columns, keys.key(), ordinal, "train"));
    return counted(engine, source, encoding, Sql.of("{}", copy));
  }

  /** A query, so that scoring writes nothing. */
  public static Records toScore(Engine engine, Source source, Encoding encoding) {
    Sql key = Sql.of("CAST(row_number() OVER () AS VARCHAR)");
    Sql query =
        Sql.of(
            "({})",
            select(
                engine, source, encoding, encoding.read(engine, source), key, Sql.of("0"), "test"));
    return counted(engine, source, encoding, query);
  }

  /** Moves this many records, the latest or as the seed chooses, to the validation split. */
  public void holdOut(Engine engine, long heldOut, long seed, boolean latest) {
    engine.revise(
        relation,
        engine
            .shared(latest ? "split_latest.sql" : "split.sql")
            .with("records", relation)
            .with("held_out", heldOut)
            .with("seed", seed)
            .sql());
  }

  /** The source's own rows, with all their columns, that are in the validation split. */
  public Source heldOut(Engine engine, Source source, Encoding encoding) {
    Sql rows =
        Sql.of(
            "(SELECT * FROM (SELECT *, {} AS nn_key FROM {} AS source) AS keyed WHERE nn_key IN (SELECT key FROM {} WHERE split = 'validation'))",
            Keys.of(engine, source, encoding.columns(source)).key(),
            source.relation(),
            relation);
    return new Source(source.title(), rows, source.columns(), source.key());
  }

  private static Sql select(
      Engine engine,
      Source source,
      Encoding encoding,
      Sql columns,
      Sql key,
      Sql ordinal,
      String split) {
    Sql all =
        Sql.of(
            "SELECT {} AS key, CAST({} AS BIGINT) AS ordinal, CAST({} AS VARCHAR) AS split, {}\nFROM {}",
            key,
            ordinal,
            split,
            columns,
            source.from());
    return Sql.of(
        "SELECT * FROM {} AS records\nWHERE {}", engine.once(all), encoding.usable(engine));
  }

  private static Records counted(Engine engine, Source source, Encoding encoding, Sql relation) {
    long all = count(engine, source.relation());
    long usable = count(engine, relation);
    if (usable == 0) {
      throw new SqlgradException(
          source.title() + (all == 0 ? " is empty." : " has no row with " + encoding.need() + "."));
    }
    return new Records(relation, usable, all - usable);
  }

  private static long count(Engine engine, Sql relation) {
    return engine.database().count(Sql.of("SELECT 1 AS one FROM {} AS source", relation));
  }
}
