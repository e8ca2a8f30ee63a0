package sqlgrad.engine.duckdb;

import java.util.List;
import sqlgrad.engine.Diverged;
import sqlgrad.engine.JdbcEngine;
import sqlgrad.engine.Plan;
import sqlgrad.engine.Trainer;
import sqlgrad.engine.Version;
import sqlgrad.nn.Chain;
import sqlgrad.nn.Optimizer;
import sqlgrad.sql.Database;
import sqlgrad.sql.Name;
import sqlgrad.sql.Row;
import sqlgrad.sql.Sql;

/**
 * A version's stored tensors as the one wide row that steps carry along. That state also has the
 * {@code step}, its {@code loss} and {@code last_rate}, and the {@code examples} and {@code
 * total_loss} since the checkpoint.
 */
public final class Checkpoint {
  private final JdbcEngine duckdb;
  private final Plan plan;
  private final Chain chain;
  private final List<String> slots;

  public Checkpoint(JdbcEngine duckdb, Plan plan) {
    this.duckdb = duckdb;
    this.plan = plan;
    this.chain = new Chain(plan.network());
    this.slots = plan.recipe().optimizer().slots();
  }

  /** A query for a version's weights alone: the checkpoint's, or else the published ones. */
  public static Sql weights(Name schema, Version version, boolean inTraining) {
    return Sql.of(
        "SELECT\n  {}\nFROM {}\nWHERE version = {}",
        Tensors.pack(new Chain(version.network()), List.of(Optimizer.VALUE)),
        schema.child(inTraining ? "nn_checkpoint" : "nn_version_tensor"),
        version.id());
  }

  /** A query for the state before a step. */
  public Sql state(long step) {
    return duckdb
        .template("engine/duckdb/state.sql")
        .with("step", step)
        .with("tensors", Tensors.pack(chain, slots))
        .with("version", plan.id())
        .sql();
  }

  /** Stores the state that some steps led to, and returns their mean loss. */
  public double advance(Name state, long first, int steps, long startedNanos) {
    Database database = duckdb.database();
    Sql trained = Tensors.unpack(chain, slots, Sql.of("{}", state));
    Row reached =
        database.row(
            duckdb
                .template("engine/duckdb/reached.sql")
                .with("largest_loss", Trainer.LARGEST_LOSS)
                .with("trained", trained)
                .with("state", state));
    if (!reached.flag("sound")) {
      throw new Diverged(reached.count("step"));
    }
    database.execute("DELETE FROM {} WHERE version = {}", table(), plan.id());
    database.execute("INSERT INTO {} SELECT {}, * FROM ({})", table(), plan.id(), trained);
    database.execute(
        duckdb
            .template("train/advance.sql")
            .with("version", plan.id())
            .with("epoch", plan.epochOf(first))
            .with("steps", steps)
            .with("examples", reached.count("examples"))
            .with("loss", reached.number("mean_loss"))
            .with("lr", Double.valueOf(reached.text("last_rate")))
            .with("elapsed_ms", (System.nanoTime() - startedNanos) / 1e6));
    return reached.number("mean_loss");
  }

  /** A query for each {@code batch} and its {@code place} in an epoch. */
  public Sql order(int epoch) {
    return duckdb
        .template("train/order.sql")
        .with("epoch", epoch)
        .with("batches", plan.batches())
        .with("staged_batches", plan.stagedBatches())
        .with("shuffle", plan.recipe().shuffle())
        .with("seed", plan.recipe().seed())
        .sql();
  }

  private Name table() {
    return duckdb.schema().child("nn_checkpoint");
  }
}
