package sqlgrad.engine.duckdb;

import java.util.List;
import java.util.Optional;
import sqlgrad.engine.JdbcEngine;
import sqlgrad.engine.Plan;
import sqlgrad.engine.Trainer;
import sqlgrad.sql.Database;
import sqlgrad.sql.JdbcDatabase;
import sqlgrad.sql.Name;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;

/**
 * Trains with one recursive query for many steps, because planning one costs as much as running
 * one. Examples wait in a temporary table, which no crash can leave behind.
 */
final class DuckDbTrainer implements Trainer {
  private static final int FIRST_STRIDE = 5;
  private static final Name EXAMPLES = Name.of("temp", "nn_example");
  private static final Name PLACES = Name.of("temp", "nn_place");
  private static final Name ORDER = Name.of("temp", "nn_order");
  private static final Name STATE = Name.of("temp", "nn_state");

  private final JdbcEngine engine;
  private final JdbcDatabase database;
  private final Plan plan;
  private final Template steps;
  private final Checkpoint checkpoint;
  private final List<TouchedRows> touched;

  private int orderedEpoch;

  // What the last query took, from which the length of the next is chosen.
  private int lastSteps;
  private double lastSeconds;
  private double overhead = Double.NaN;

  /** One whose examples are not known. */
  DuckDbTrainer(JdbcEngine engine, Plan plan) {
    this(engine, plan, Optional.empty());
  }

  private DuckDbTrainer(JdbcEngine engine, Plan plan, Optional<LiveInputs> live) {
    this.engine = engine;
    this.database = engine.database();
    this.plan = plan;
    touched = TouchedRows.of(engine, plan);
    Template files = engine.template("engine/duckdb/steps.sql").with("largest_loss", LARGEST_LOSS);
    steps = files.with("round", new Round(files, plan, touched).sql(live));
    checkpoint = new Checkpoint(engine, plan);
  }

  static DuckDbTrainer stage(JdbcEngine engine, Plan plan, Sql examples) {
    engine
        .database()
        .execute(
            file(engine, "stage.sql")
                .with("shuffled", examples)
                .with("batch", plan.recipe().batch()));
    Sql sample = batches(engine, Sql.of("SELECT range AS batch, range AS step FROM range(4)"));
    return new DuckDbTrainer(engine, plan, LiveInputs.ifWorthwhile(engine, plan, sample));
  }

  private static Sql batches(JdbcEngine engine, Sql steps) {
    return file(engine, "batches.sql").with("steps", steps).sql();
  }

  private static Template file(JdbcEngine engine, String name) {
    return engine
        .template("engine/duckdb/" + name)
        .with("examples", EXAMPLES)
        .with("places", PLACES);
  }

  static void unstage(Database database) {
    List.of(EXAMPLES, PLACES, ORDER, STATE)
        .forEach(table -> database.execute("DROP TABLE IF EXISTS {}", table));
  }

  Sql query(long first, long count) {
    long last = first + count - 1;
    Sql batches =
        batches(
            engine,
            Sql.of(
                "SELECT batch, {} + place AS step FROM {} WHERE step BETWEEN {} AND {}",
                plan.endOf(plan.epochOf(first) - 1),
                ORDER,
                first,
                last));
    for (TouchedRows rows : touched) {
      batches = rows.batches(batches);
    }
    return steps
        .with("batches", batches)
        .with("state", checkpoint.state(first))
        .with("first", first)
        .with("last", last)
        .sql();
  }

  @Override
  public Stride train(long first, long most, double seconds) {
    int count = (int) Math.min(most, stride(most, seconds));
    long started = System.nanoTime();
    int epoch = plan.epochOf(first);
    if (epoch != orderedEpoch) {
      keep(ORDER, checkpoint.order(epoch));
      orderedEpoch = epoch;
    }
    keep(STATE, query(first, count));
    double loss = checkpoint.advance(STATE, first, count, started);
    // The few steps that end an epoch say little of the pace.
    if (count < most || count > lastSteps) {
      lastSteps = count;
      lastSeconds = (System.nanoTime() - started) / 1e9;
    }
    return new Stride(count, loss);
  }

  /** Enough steps to fill the time, and for planning the query to be small beside them. */
  private long stride(long most, double seconds) {
    if (lastSteps == 0) {
      return most <= 3 * FIRST_STRIDE ? most : FIRST_STRIDE;
    } else if ((double) most * lastSeconds / lastSteps <= seconds) {
      return most;
    } else if (Double.isNaN(overhead)) {
      long started = System.nanoTime();
      keep(STATE, query(0, 0));
      overhead = (System.nanoTime() - started) / 1e9;
    }
    double each = Math.max(lastSeconds - overhead, lastSeconds / 4) / lastSteps;
    return Math.max(1, Math.round(Math.max(seconds, 12 * overhead) / each));
  }

  @Override
  public Sql examples(String split) {
    return Sql.of("SELECT input, targets FROM {} WHERE split = {}", EXAMPLES, split);
  }

  /** DuckDB 2.0 can deadlock if a recursive query is interrupted, and these are short. */
  private void keep(Name table, Sql query) {
    database.executeToEnd(Sql.of("CREATE OR REPLACE TEMP TABLE {} AS\n{}", table, query));
  }
}
