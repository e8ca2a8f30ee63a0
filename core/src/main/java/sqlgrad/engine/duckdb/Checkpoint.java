package sqlgrad.engine.duckdb;

import java.util.List;
import sqlgrad.engine.Diverged;
import sqlgrad.engine.Engine;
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
  private final Engine duckdb;
  private final Version version;
  private final Chain chain;
  private final List<String> slots;

  public Checkpoint(Engine duckdb, Version version) {
    this.duckdb = duckdb;
    this.version = version;
    this.chain = new Chain(version.network());
    this.slots = version.recipe().optimizer().slots();
  }

  /**
   * A query for the weights alone: the checkpoint's, or else the published ones.
   *
   * @param id an expression for the version's number, or that of another of the same shape
   */
  public Sql weights(Sql id, boolean inTraining) {
    return Sql.of(
        "SELECT\n  {}\nFROM {}\nWHERE version = {}",
        Tensors.pack(chain, List.of(Optimizer.VALUE)),
        inTraining ? table() : duckdb.tensors(),
        id);
  }

  /** A query for the state before a step. */
  public Sql state(long step) {
    return duckdb
        .template(Checkpoint.class, "state.sql")
        .with("step", step)
        .with("tensors", Tensors.pack(chain, slots))
        .with("version", version.id())
        .sql();
  }

  /** Stores the state that some steps led to, and returns their mean loss. */
  public double advance(Name state, long first, int steps, long startedNanos) {
    Database database = duckdb.database();
    Sql trained = Tensors.unpack(chain, slots, Sql.of("{}", state));
    Row reached =
        database.row(
            duckdb
                .template(Checkpoint.class, "reached.sql")
                .with("largest_loss", Trainer.LARGEST_LOSS)
                .with("trained", trained)
                .with("state", state)
                .sql());
    if (!reached.flag("sound")) {
      throw new Diverged(reached.count("step"));
    }
    database.execute(Sql.of("DELETE FROM {} WHERE version = {}", table(), version.id()));
    database.execute(
        Sql.of("INSERT INTO {} SELECT {}, * FROM ({})", table(), version.id(), trained));
    database.execute(
        duckdb
            .shared("advance.sql")
            .with("version", version.id())
            .with("epoch", version.epochOf(first))
            .with("steps", steps)
            .with("examples", reached.count("examples"))
            .with("loss", reached.number("mean_loss"))
            .with("lr", Double.valueOf(reached.text("last_rate")))
            .with("elapsed_ms", (System.nanoTime() - startedNanos) / 1e6)
            .sql());
    return reached.number("mean_loss");
  }

  /** A query for each {@code batch} and its {@code place} in an epoch. */
  public Sql order(int epoch) {
    return duckdb
        .shared("order.sql")
        .with("epoch", epoch)
        .with("batches", version.batches())
        .with("shuffle", version.recipe().shuffle())
        .with("seed", version.recipe().seed())
        .sql();
  }

  private Name table() {
    return duckdb.schema().child("nn_checkpoint");
  }
}
