package sqlgrad.sql;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A database that a JDBC driver reaches. */
public final class JdbcDatabase implements Database {
  /** Work with the driver. */
  public interface Jdbc<T extends @Nullable Object> {
    T apply(Connection connection) throws SQLException;
  }

  private static final int LONG_STATEMENT = 400;
  private static final int FETCH_SIZE = 1_000;
  private static final int ALL_ROWS = 0;

  private final Connection connection;
  private final Spelling spelling;
  private final Function<SQLException, String> explain;
  private final Sql onWrite;
  private final Sql onRead;
  private final List<Runnable> beforeCommit = new ArrayList<>();
  private Supplier<Runnable> setUp = () -> () -> {};
  private Runnable beforeStatement = () -> {};
  private boolean inTransaction;
  private Timed lastQuery = new Timed("", Duration.ZERO);
  private volatile @Nullable Statement running;
  private volatile boolean cancelled;
  private boolean shielded;

  /**
   * Takes over a connection.
   *
   * @param explain turns its driver's errors into messages
   * @param onWrite what a transaction starts with; may be empty
   * @param onRead the same for a {@link #snapshot}
   */
  public JdbcDatabase(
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

  /** Runs statements, and returns what the database warned of. */
  public List<String> warningsOf(Sql sql) {
    return send(sql, ALL_ROWS, null);
  }

  @Override
  public void stream(Sql sql, BiConsumer<List<String>, Iterator<Row>> reader) {
    send(sql, FETCH_SIZE, reader);
  }

  /** PostgreSQL gives no parallel worker to a query whose rows are fetched a few at a time. */
  @Override
  public Rows rows(Sql query) {
    return Rows.collect(reader -> send(query, ALL_ROWS, reader));
  }

  @Override
  public void execute(Sql sql) {
    warningsOf(sql);
  }

  private List<String> send(
      Sql sql, int fetchSize, @Nullable BiConsumer<List<String>, Iterator<Row>> reader) {
    List<String> warnings = new ArrayList<>();
    for (String batch : spelling.batches(sql.spelt(spelling))) {
      Runnable work =
          () ->
              Stream.iterate(
                      run(batch, fetchSize, reader), Objects::nonNull, SQLWarning::getNextWarning)
                  .forEach(warning -> warnings.add(warning.getMessage()));
      if (batch.lines().skip(LONG_STATEMENT).findAny().isEmpty()) {
        work.run();
      } else {
        DeepStack.run(work);
      }
    }
    return warnings;
  }

  /** The reader gets the first result. An error may come only after all of them. */
  private @Nullable SQLWarning run(
      String sql, int fetchSize, @Nullable BiConsumer<List<String>, Iterator<Row>> reader) {
    long started = System.nanoTime();
    beforeStatement.run();
    try (Statement statement = createStatement()) {
      statement.setFetchSize(fetchSize);
      boolean unread = true;
      for (boolean hasRows = interruptibly(statement, () -> statement.execute(sql));
          hasRows || statement.getUpdateCount() >= 0;
          hasRows = interruptibly(statement, statement::getMoreResults)) {
        if (hasRows) {
          var wanted = unread ? reader : null;
          unread = false;
          interruptibly(
              statement, () -> wanted == null ? skip(statement) : read(statement, wanted));
        }
      }
      Timed timed = Timed.since(started, sql);
      lastQuery = unread ? lastQuery : timed;
      return statement.getWarnings();
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  /** SQL Server's driver would drop an error among rows that were never fetched. */
  private static boolean skip(Statement statement) throws SQLException {
    ResultSet rows = statement.getResultSet();
    while (rows.next()) {
      // Fetching is enough.
    }
    return true;
  }

  private boolean read(Statement statement, BiConsumer<List<String>, Iterator<Row>> reader)
      throws SQLException {
    try {
      new Cursor(statement.getResultSet(), this::failure).handTo(reader);
      return true;
    } catch (RuntimeException e) {
      // To close a statement, SQL Server's driver would read the rest of its rows.
      try {
        statement.cancel();
      } catch (SQLException ended) {
        e.addSuppressed(ended);
      }
      throw e;
    }
  }

  /** Streams in a transaction that changes no setting, for a driver whose cursors need one. */
  public void streamInTransaction(Sql query, BiConsumer<List<String>, Iterator<Row>> reader) {
    if (inTransaction) {
      stream(query, reader);
    } else {
      begin(Sql.EMPTY, () -> send(query, FETCH_SIZE, reader), true);
    }
  }

  /** The exact type of each of a query's columns, by name and in order. */
  public Map<String, String> types(Sql query) {
    try (Statement statement = createStatement()) {
      ResultSetMetaData columns = statement.executeQuery(query.spelt(spelling)).getMetaData();
      Map<String, String> types = new LinkedHashMap<>();
      for (int i = 1; i <= columns.getColumnCount(); i++) {
        types.put(
            columns.getColumnLabel(i),
            "%s(%d, %d)"
                .formatted(
                    columns.getColumnTypeName(i), columns.getPrecision(i), columns.getScale(i)));
      }
      return types;
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  @Override
  public Timed lastQuery() {
    return lastQuery;
  }

  @Override
  public boolean isAlive() {
    return withConnection(open -> open.isValid(5));
  }

  @Override
  public <T> T transaction(Supplier<T> work) {
    return inTransaction ? work.get() : begin(onWrite, work, true);
  }

  @Override
  public <T> T snapshot(Supplier<T> work) {
    return inTransaction ? work.get() : begin(onRead, work, true);
  }

  @Override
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

  /** Runs a statement that {@link #cancel} does not stop. It is then the next one that fails. */
  public void executeToEnd(Sql sql) {
    shielded = true;
    try {
      execute(sql);
    } finally {
      shielded = false;
    }
  }

  public boolean isInTransaction() {
    return inTransaction;
  }

  /** Runs something before each transaction, and what that returns once it has ended. */
  public void aroundTransactions(Supplier<Runnable> setUp) {
    this.setUp = setUp;
  }

  /** Runs something before each statement. */
  public void beforeStatements(Runnable work) {
    beforeStatement = work;
  }

  /** Puts work off until the end of the current transaction. */
  public void beforeCommit(Runnable work) {
    beforeCommit.add(work);
  }

  @Override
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
    return statement;
  }

  private interface Wait {
    boolean forResult() throws SQLException;
  }

  private boolean interruptibly(Statement statement, Wait wait) throws SQLException {
    running = shielded ? null : statement;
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
    Runnable tearDown = setUp.get();
    inTransaction = true;
    try {
      setAutoCommit(false);
      if (!onBegin.equals(Sql.EMPTY)) {
        execute(onBegin);
      }
      T result = work.get();
      if (commit) {
        beforeCommit.forEach(Runnable::run);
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
      tearDown.run();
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
