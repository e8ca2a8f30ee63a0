package sqlgrad.engine.duckdb;

import java.util.List;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Trainer;
import sqlgrad.engine.Version;
import sqlgrad.nn.Chain;
import sqlgrad.sql.Database;
import sqlgrad.sql.Name;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;

/**
 * Trains with one recursive query for many steps, because planning one costs as much as running
 * one. Examples wait in a temporary table, which no crash can leave behind.
 */
final class DuckDbTrainer implements Trainer {
  private static final Name EXAMPLES = Name.of("temp", "nn_example");
  private static final Name ORDER = Name.of("temp", "nn_order");
  private static final Name STATE = Name.of("temp", "nn_state");

  private final Engine engine;
  private final Database database;
  private final Version version;
  private final Template steps;
  private final Checkpoint checkpoint;
  private int orderedEpoch;

  DuckDbTrainer(Engine engine, Version version) {
    this.engine = engine;
    this.database = engine.database();
    this.version = version;
    var chain = new Chain(version.network());

    var step =
        new Projections(
            chain.step(version.recipe(), version.priorSteps(), version.plannedSteps()),
            chain.sizes());
    steps =
        engine
            .template(DuckDbTrainer.class, "steps.sql")
            .with("examples", EXAMPLES)
            .with("order", ORDER)
            .with("largest_loss", LARGEST_LOSS)
            .with("stages", step.stagesOfOneRow())
            .with("results", step.results());
    checkpoint = new Checkpoint(engine, version);
  }

  void stage(Sql examples) {
    keep(
        EXAMPLES,
        engine
            .template(DuckDbTrainer.class, "stage.sql")
            .with("examples", examples)
            .with("batch", version.recipe().batch())
            .sql());
  }

  static void unstage(Database database) {
    List.of(EXAMPLES, ORDER, STATE)
        .forEach(table -> database.execute(Sql.of("DROP TABLE IF EXISTS {}", table)));
  }

  Sql query(long first, long count) {
    return steps
        .with("state", checkpoint.state(first))
        .with("first", first)
        .with("last", first + count - 1)
        .with("offset", version.endOf(version.epochOf(first) - 1))
        .sql();
  }

  @Override
  public double train(long first, int count) {
    long started = System.nanoTime();
    int epoch = version.epochOf(first);
    if (epoch != orderedEpoch) {
      keep(ORDER, checkpoint.order(epoch));
      orderedEpoch = epoch;
    }
    keep(STATE, query(first, count));
    return checkpoint.advance(STATE, first, count, started);
  }

  @Override
  public double overhead() {
    long started = System.nanoTime();
    keep(STATE, query(0, 0));
    return (System.nanoTime() - started) / 1e9;
  }

  @Override
  public Sql examples(String split) {
    return Sql.of("SELECT input, targets FROM {} WHERE split = {}", EXAMPLES, split);
  }

  private void keep(Name table, Sql query) {
    database.execute(Sql.of("CREATE OR REPLACE TEMP TABLE {} AS\n{}", table, query));
  }
}
