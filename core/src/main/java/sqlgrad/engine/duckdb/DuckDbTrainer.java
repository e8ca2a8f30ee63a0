package sqlgrad.engine.duckdb;

import java.util.List;
import java.util.Optional;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Trainer;
import sqlgrad.engine.Version;
import sqlgrad.graph.Program;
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
  private static final Name PLACES = Name.of("temp", "nn_place");
  private static final Name ORDER = Name.of("temp", "nn_order");
  private static final Name STATE = Name.of("temp", "nn_state");

  private final Engine engine;
  private final Database database;
  private final Version version;
  private final Template steps;
  private final Checkpoint checkpoint;

  private int orderedEpoch;

  /** One whose examples are not known. */
  DuckDbTrainer(Engine engine, Version version) {
    this(engine, version, Optional.empty());
  }

  private DuckDbTrainer(Engine engine, Version version, Optional<LiveInputs> live) {
    this.engine = engine;
    this.database = engine.database();
    this.version = version;
    var chain = new Chain(version.network());
    Program program = chain.step(version.recipe(), version.priorSteps(), version.plannedSteps());
    var step =
        new Projections(live.map(inputs -> inputs.rewrite(program)).orElse(program), chain.sizes());
    Sql start =
        Sql.of(
            "SELECT * EXCLUDE (loss) FROM state JOIN batches USING (step) WHERE loss <= {}",
            LARGEST_LOSS);
    steps =
        engine
            .template(DuckDbTrainer.class, "steps.sql")
            .with("start", live.map(inputs -> inputs.start(start)).orElse(start))
            .with("largest_loss", LARGEST_LOSS)
            .with("stages", step.stagesOfOneRow())
            .with("results", step.results());
    checkpoint = new Checkpoint(engine, version);
  }

  static DuckDbTrainer stage(Engine engine, Version version, Sql examples) {
    engine
        .database()
        .execute(
            file(engine, "stage.sql")
                .with("dealt", examples)
                .with("batch", version.recipe().batch())
                .sql());
    Sql sample = batches(engine, Sql.of("SELECT range AS batch, range AS step FROM range(4)"));
    return new DuckDbTrainer(engine, version, LiveInputs.ifWorthwhile(engine, version, sample));
  }

  private static Sql batches(Engine engine, Sql steps) {
    return file(engine, "batches.sql").with("steps", steps).sql();
  }

  private static Template file(Engine engine, String name) {
    return engine
        .template(DuckDbTrainer.class, name)
        .with("examples", EXAMPLES)
        .with("places", PLACES);
  }

  static void unstage(Database database) {
    List.of(EXAMPLES, PLACES, ORDER, STATE)
        .forEach(table -> database.execute(Sql.of("DROP TABLE IF EXISTS {}", table)));
  }

  Sql query(long first, long count) {
    long last = first + count - 1;
    Sql batches =
        batches(
            engine,
            Sql.of(
                "SELECT batch, {} + place AS step FROM {} WHERE step BETWEEN {} AND {}",
                version.endOf(version.epochOf(first) - 1),
                ORDER,
                first,
                last));
    return steps
        .with("batches", batches)
        .with("state", checkpoint.state(first))
        .with("first", first)
        .with("last", last)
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
