package sqlgrad.data;

import java.util.List;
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
  /** A scratch copy to train on, whose keys are the same on every engine and in every run. */
  public static Records toTrain(Engine engine, Source source, Encoding encoding, boolean shuffle) {
    List<Sql> order = source.key();
    Sql key =
        Sql.of(
            "concat_ws(':', {})",
            Sql.join(
                ", ", order.stream().map(part -> Sql.of("CAST({} AS VARCHAR)", part)).toList()));
    if (order.isEmpty()) {
      List<Column> content = encoding.columns(source);
      order = content.stream().map(Column::value).toList();
      Sql digest =
          Sql.of(
              "concat_ws(':', {})",
              Sql.join(", ", content.stream().map(column -> digest(engine, column)).toList()));
      key =
          Sql.of(
              "{} || '#' || row_number() OVER (PARTITION BY {} ORDER BY {})",
              digest,
              digest,
              Sql.join(", ", order));
    }
    Sql ordinal =
        shuffle ? Sql.of("NULL") : Sql.of("row_number() OVER (ORDER BY {})", Sql.join(", ", order));
    Name copy = engine.scratch(select(engine, source, encoding, key, ordinal, "train"));
    return counted(engine, source, encoding, Sql.of("{}", copy));
  }

  /** A query, so that scoring writes nothing. */
  public static Records toScore(Engine engine, Source source, Encoding.Fitted fitted) {
    Encoding encoding = fitted.encoding();
    Sql key = Sql.of("CAST(row_number() OVER () AS VARCHAR)");
    Sql query = Sql.of("({})", select(engine, source, encoding, key, Sql.of("0"), "test"));
    Records records = counted(engine, source, encoding, query);
    fitted.verify(engine, source, query);
    return records;
  }

  /** Moves this many records, chosen by the seed, to the validation split. */
  public void holdOut(Engine engine, long heldOut, long seed) {
    engine
        .database()
        .execute(
            engine
                .shared("split.sql")
                .with("records", relation)
                .with("held_out", heldOut)
                .with("seed", seed)
                .sql());
  }

  private static Sql select(
      Engine engine, Source source, Encoding encoding, Sql key, Sql ordinal, String split) {
    return Sql.of(
        """
        SELECT * FROM (
          SELECT {} AS key, CAST({} AS BIGINT) AS ordinal, CAST({} AS VARCHAR) AS split, {}
          FROM {} AS source OFFSET 0
        ) AS records
        WHERE {}
        """,
        key,
        ordinal,
        split,
        encoding.read(engine, source),
        source.relation(),
        encoding.usable());
  }

  private static Sql digest(Engine engine, Column column) {
    Sql content =
        Sql.of(column.type() == Column.Type.VECTOR ? "{}" : "CAST({} AS VARCHAR)", column.value());
    return Sql.of("{}.nn_digest({})", engine.schema(), content);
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
    return engine
        .database()
        .row(Sql.of("SELECT count(*) AS n FROM {} AS counted", relation))
        .count("n");
  }
}
