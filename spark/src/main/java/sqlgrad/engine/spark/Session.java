package sqlgrad.engine.spark;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.spark.sql.classic.Dataset;
import org.apache.spark.sql.classic.SparkSession;
import org.jspecify.annotations.Nullable;
import sqlgrad.sql.Cancelled;
import sqlgrad.sql.Database;
import sqlgrad.sql.Name;
import sqlgrad.sql.Row;
import sqlgrad.sql.Rows;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;

/**
 * Runs statements on Spark, which starts with the first. A transaction covers the stored tables
 * alone, and ends its scratch.
 */
final class Session implements Database {
  private final Supplier<SparkSession> connect;
  private final WarehouseStore store;
  private final String schema;
  private final String jobGroup = "sqlgrad-" + UUID.randomUUID();
  private final List<Consumer<String>> mentions = new ArrayList<>();
  private final List<Consumer<String>> guards = new ArrayList<>();
  private final Scratches scratches;
  private volatile @Nullable SparkSession spark;
  private volatile boolean running;
  private volatile boolean cancelled;
  private @Nullable Timed lastQuery;

  /** The store's last query when Spark ran its own, which tells which of the two came later. */
  private @Nullable Timed storesLastThen;

  Session(Supplier<SparkSession> connect, WarehouseStore store, Warehouse warehouse, Name schema) {
    this.connect = connect;
    this.store = store;
    this.schema = SparkSpelling.INSTANCE.name(schema);
    this.scratches = new Scratches(this, warehouse);
  }

  Scratches scratches() {
    return scratches;
  }

  /** Before a statement is analysed, the listener hears each word in it, in lower case. */
  void onMention(Consumer<String> listener) {
    mentions.add(listener);
  }

  /** The listener hears each statement just before it is run. */
  void onStatement(Consumer<String> listener) {
    guards.add(listener);
  }

  /** A statement in built-in functions, as it is sent. */
  String spell(Sql statement) {
    return String.join("", tokens(statement));
  }

  private List<String> tokens(Sql statement) {
    return Macros.expand(Macros.tokens(statement.spelt(SparkSpelling.INSTANCE)), schema);
  }

  /** Works on a statement's result. A command has been carried out by then. */
  <T> T with(Sql statement, Function<Dataset<org.apache.spark.sql.Row>, T> work) {
    return with(statement, SparkSession::sql, work);
  }

  /** The same for a long chain of pipe operators. */
  <T> T withPipe(Sql query, Function<Dataset<org.apache.spark.sql.Row>, T> work) {
    return with(query, Pipes::analyse, work);
  }

  private <T> T with(
      Sql statement,
      BiFunction<SparkSession, String, Dataset<org.apache.spark.sql.Row>> analyse,
      Function<Dataset<org.apache.spark.sql.Row>, T> work) {
    long started = System.nanoTime();
    List<String> tokens = tokens(statement);
    String text = String.join("", tokens);
    T result =
        run(
            spark -> {
              tokens.stream()
                  .map(token -> token.replace("`", "").toLowerCase(Locale.ROOT))
                  .distinct()
                  .forEach(word -> mentions.forEach(listener -> listener.accept(word)));
              guards.forEach(guard -> guard.accept(text));
              return work.apply(analyse.apply(spark, text));
            });
    lastQuery = Timed.since(started, text);
    storesLastThen = store.lastSeen().database().lastQuery();
    return result;
  }

  /** Work that can be cancelled, and whose failure becomes one line. */
  <T> T run(Function<SparkSession, T> work) {
    boolean outermost = !running;
    running = true;
    try {
      if (cancelled) {
        throw new CancellationException();
      }
      SparkSession session = spark == null ? connect.get() : spark;
      spark = session;
      if (outermost) {
        Settings.reset(session.conf());
      }
      session.sparkContext().setJobGroup(jobGroup, "sqlgrad", true);
      return session.withActive(() -> work.apply(session));
    } catch (Exception e) { // Scala throws checked exceptions undeclared.
      if (cancelled) {
        cancelled = false;
        throw new Cancelled(e);
      }
      throw e instanceof SqlgradException known
          ? known
          : new SqlgradException(Results.explain(e), e);
    } finally {
      running = !outermost;
    }
  }

  /** The driver holds one partition at a time. */
  @Override
  public void stream(Sql sql, BiConsumer<List<String>, Iterator<Row>> reader) {
    with(
        sql,
        result -> {
          if (result.columns().length > 0) {
            reader.accept(
                List.of(result.columns()), Results.rows(result.schema(), result.toLocalIterator()));
          }
          return true;
        });
  }

  @Override
  public Rows rows(Sql query) {
    return with(
        query,
        result -> {
          List<Row> rows = new ArrayList<>();
          Results.rows(result.schema(), result.collectAsList().iterator())
              .forEachRemaining(rows::add);
          return new Rows(List.of(result.columns()), rows);
        });
  }

  @Override
  public <T> T transaction(Supplier<T> work) {
    return withScratch(() -> store.current().database().transaction(work));
  }

  @Override
  public <T> T snapshot(Supplier<T> work) {
    return transaction(work);
  }

  @Override
  public <T> T rehearse(Supplier<T> work) {
    return withScratch(() -> store.current().database().rehearse(work));
  }

  private <T> T withScratch(Supplier<T> work) {
    scratches.hold();
    try {
      return work.get();
    } finally {
      scratches.release();
    }
  }

  @Override
  public void cancel() {
    cancelled = true;
    // A statement is many jobs, and each must be told.
    for (SparkSession session = spark;
        cancelled && running && session != null && !session.sparkContext().isStopped(); ) {
      session.sparkContext().cancelJobGroup(jobGroup);
      LockSupport.parkNanos(50_000_000);
    }
  }

  @Override
  public Timed lastQuery() {
    Timed stores = store.lastSeen().database().lastQuery();
    return lastQuery != null && stores.equals(storesLastThen) ? lastQuery : stores;
  }

  @Override
  public boolean isAlive() {
    SparkSession session = spark;
    return session == null || !session.sparkContext().isStopped();
  }

  /** Spark itself may serve others, and stops with the process. */
  @Override
  public void close() {
    store.close();
  }
}
