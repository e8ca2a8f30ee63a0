package sqlgrad.sql;

import java.lang.System.Logger.Level;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One connection, which runs {@link Sql} and reports failures as one line. */
public final class Database implements AutoCloseable {
  /** Work with the driver. */
  public interface Jdbc<T extends @Nullable Object> {
    T apply(Connection connection) throws SQLException;
  }

  /** A statement as it was sent, and how long it took. */
  public record Timed(String sql, Duration time) {}

  private static final System.Logger LOG = System.getLogger("sqlgrad.sql");

  private static final int LONG_STATEMENT = 400;

  private final Connection connection;
  private final Spelling spelling;
  private final Function<SQLException, String> explain;
  private final Sql onWrite;
  private final Sql onRead;
  private final List<Sql> beforeCommit = new ArrayList<>();
  private boolean inTransaction;
  private Timed lastQuery = new Timed("", Duration.ZERO);
  private volatile @Nullable Statement running;
  private volatile boolean cancelled;

  /**
   * Takes over a connection.
   *
   * @param explain turns its driver's errors into messages
   * @param onWrite what a transaction starts with; may be empty
   * @param onRead the same for a {@link #snapshot}
   */
  public Database(
      Connection connection,
      Spelling spelling,
      Function<SQLException, String> explain,
      Sql onWrite,
      Sql onRead) {
    this.spelling = spelling;
    this.connection = connection;
    this.explain = explain;
    this.onWrite = onWrite;
    this.onRead = onRead;
    setAutoCommit(true);
  }

  /** Runs one statement or several. */
  public void execute(Sql sql) {
    stream(sql, (columns, rows) -> rows.forEachRemaining(unused -> {}));
  }

  /** Runs statements, and returns what the database warned of. */
  public List<String> warningsOf(Sql sql) {
    List<String> warnings = new ArrayList<>();
    for (String batch : spelling.batches(sql.spelt(spelling))) {
      Stream.iterate(
              run(batch, (columns, rows) -> {}), Objects::nonNull, SQLWarning::getNextWarning)
          .forEach(warning -> warnings.add(warning.getMessage()));
    }
    return warnings;
  }

  public Rows rows(Sql query) {
    List<String> names = new ArrayList<>();
    List<Row> all = new ArrayList<>();
    stream(
        query,
        (columns, rows) -> {
          names.addAll(columns);
          rows.forEachRemaining(all::add);
        });
    return new Rows(List.copyOf(names), List.copyOf(all));
  }

  public Row row(Sql query) {
    return rows(query).only();
  }

  public long count(Sql query) {
    return row(Sql.of("SELECT count(*) AS n FROM ({}) AS counted", query)).count("n");
  }

  /** Hands a statement's columns and rows to a reader as they come, if it has a result. */
  public void stream(Sql sql, BiConsumer<List<String>, Iterator<Row>> reader) {
    for (String batch : spelling.batches(sql.spelt(spelling))) {
      if (batch.lines().skip(LONG_STATEMENT).findAny().isEmpty()) {
        run(batch, reader);
      } else {
        DeepStack.run(() -> run(batch, reader));
      }
    }
  }

  /** The reader gets the first result. An error may come only after all of them. */
  private @Nullable SQLWarning run(String sql, BiConsumer<List<String>, Iterator<Row>> reader) {
    long started = System.nanoTime();
    try (Statement statement = createStatement()) {
      boolean unread = true;
      for (boolean hasRows = interruptibly(statement, () -> statement.execute(sql));
          hasRows || statement.getUpdateCount() >= 0;
          hasRows = interruptibly(statement, statement::getMoreResults)) {
        if (hasRows && unread) {
          unread = false;
          new Cursor(statement.getResultSet(), this::failure).handTo(reader);
        }
      }
      Duration time = Duration.ofNanos(System.nanoTime() - started);
      lastQuery = unread ? lastQuery : new Timed(sql, time);
      LOG.log(Level.DEBUG, () -> time.toMillis() + " ms: " + sql);
      return statement.getWarnings();
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  /** The last statement that had a result. */
  public Timed lastQuery() {
    return lastQuery;
  }

  public boolean isAlive() {
    return withConnection(open -> open.isValid(5));
  }

  /** Does all of the work or none of it. Inside another transaction it is part of that one. */
  public <T> T transaction(Supplier<T> work) {
    return inTransaction ? work.get() : begin(onWrite, work, true);
  }

  public void transaction(Runnable work) {
    transaction(
        () -> {
          work.run();
          return true;
        });
  }

  /** A transaction all of whose statements see the database as it was at the first. */
  public <T> T snapshot(Supplier<T> work) {
    return inTransaction ? work.get() : begin(onRead, work, true);
  }

  public void snapshot(Runnable work) {
    snapshot(
        () -> {
          work.run();
          return true;
        });
  }

  /** From another thread, makes the statement that is running fail, or else the next one. */
  public void cancel() {
    cancelled = true;
    // A request that overtakes its statement is lost, so it is repeated.
    for (Statement statement = running; cancelled && statement != null; statement = running) {
      try {
        statement.cancel();
      } catch (SQLException e) {
        return; // It has ended by itself.
      }
      LockSupport.parkNanos(50_000_000);
    }
  }

  /** Puts a statement off until the end of the current transaction. */
  public void beforeCommit(Sql statement) {
    beforeCommit.add(statement);
  }

  /** Does the work in a transaction that is then rolled back. */
  public <T> T rehearse(Supplier<T> work) {
    return begin(onWrite, work, false);
  }

  /** For what only the driver can do, such as loading in bulk. */
  public <T> T withConnection(Jdbc<T> work) {
    try {
      return work.apply(connection);
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  private Statement createStatement() throws SQLException {
    Statement statement = connection.createStatement();
    statement.setEscapeProcessing(false);
    statement.setFetchSize(1_000);
    return statement;
  }

  private interface Wait {
    boolean forResult() throws SQLException;
  }

  private boolean interruptibly(Statement statement, Wait wait) throws SQLException {
    running = statement;
    try {
      if (cancelled) {
        throw new SQLException("cancelled");
      }
      return wait.forResult();
    } finally {
      running = null;
    }
  }

  private <T> T begin(Sql onBegin, Supplier<T> work, boolean commit) {
    inTransaction = true;
    try {
      setAutoCommit(false);
      if (!onBegin.equals(Sql.EMPTY)) {
        execute(onBegin);
      }
      T result = work.get();
      if (commit) {
        beforeCommit.forEach(this::execute);
        connection.commit();
      } else {
        connection.rollback();
      }
      return result;
    } catch (SQLException e) {
      throw rollBack(failure(e));
    } catch (RuntimeException | Error e) {
      rollBack(e);
      throw e;
    } finally {
      inTransaction = false;
      beforeCommit.clear();
      setAutoCommit(true);
    }
  }

  private <E extends Throwable> E rollBack(E cause) {
    try {
      connection.rollback();
    } catch (SQLException e) {
      cause.addSuppressed(e);
    }
    return cause;
  }

  private void setAutoCommit(boolean on) {
    try {
      if (!connection.isClosed()) {
        connection.setAutoCommit(on);
      }
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  private SqlgradException failure(SQLException cause) {
    if (cancelled) {
      cancelled = false;
      return new Cancelled(cause);
    }
    return new SqlgradException(explain.apply(cause), cause);
  }
}
