package sqlgrad.sql;

import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One connection, which runs {@link Sql} and reports failures as one line. */
public interface Database extends AutoCloseable {
  /** A statement as it was sent, and how long it took. */
  record Timed(String sql, Duration time) {
    private static final System.Logger LOG = System.getLogger("sqlgrad.sql");

    /** Logs one that has just ended. */
    public static Timed since(long nanoTime, String sql) {
      Duration time = Duration.ofNanos(System.nanoTime() - nanoTime);
      LOG.log(System.Logger.Level.DEBUG, () -> time.toMillis() + " ms: " + sql);
      return new Timed(sql, time);
    }
  }

  /** Hands a statement's columns and rows to a reader as they come, if it has a result. */
  void stream(Sql sql, BiConsumer<List<String>, Iterator<Row>> reader);

  /** Runs one statement or several. */
  default void execute(Sql sql) {
    stream(sql, (columns, rows) -> rows.forEachRemaining(unused -> {}));
  }

  default void execute(String code, @Nullable Object... arguments) {
    execute(Sql.of(code, arguments));
  }

  default void execute(Template file) {
    execute(file.sql());
  }

  default Rows rows(String code, @Nullable Object... arguments) {
    return rows(Sql.of(code, arguments));
  }

  default Rows rows(Template file) {
    return rows(file.sql());
  }

  default Rows rows(Sql query) {
    return Rows.collect(reader -> stream(query, reader));
  }

  default Row row(Sql query) {
    return rows(query).only();
  }

  default Row row(String code, @Nullable Object... arguments) {
    return rows(code, arguments).only();
  }

  default Row row(Template file) {
    return rows(file).only();
  }

  default long count(String code, @Nullable Object... arguments) {
    return count(Sql.of(code, arguments));
  }

  default long count(Sql query) {
    return row(Sql.of("SELECT count(*) AS n FROM ({}) AS counted", query)).count("n");
  }

  /** Does all of the work or none of it. Inside another transaction it is part of that one. */
  <T> T transaction(Supplier<T> work);

  default void transaction(Runnable work) {
    transaction(
        () -> {
          work.run();
          return true;
        });
  }

  /** A transaction all of whose statements see the database as it was at the first. */
  <T> T snapshot(Supplier<T> work);

  default void snapshot(Runnable work) {
    snapshot(
        () -> {
          work.run();
          return true;
        });
  }

  /** Does the work in a transaction that is then rolled back. */
  <T> T rehearse(Supplier<T> work);

  /** From another thread, makes the statement that is running fail, or else the next one. */
  void cancel();

  /** The last statement that had a result. */
  Timed lastQuery();

  boolean isAlive();

  @Override
  void close();
}
