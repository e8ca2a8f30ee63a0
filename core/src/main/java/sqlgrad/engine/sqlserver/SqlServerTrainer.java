package sqlgrad.engine.sqlserver;

import sqlgrad.engine.Diverged;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Plan;
import sqlgrad.engine.Trainer;
import sqlgrad.sql.Row;
import sqlgrad.sql.Sql;

/** Calls the primitive that {@code nn_train} also loops over. */
record SqlServerTrainer(Engine engine, Plan plan) implements Trainer {
  @Override
  public Stride train(long first, long most, double seconds) {
    Row run =
        engine
            .database()
            .row(
                """
                    DECLARE @mean_loss FLOAT, @diverged_at BIGINT;
                    EXEC {}.nn_steps {}, {}, {}, @mean_loss OUTPUT, @diverged_at OUTPUT;
                    SELECT steps, @mean_loss AS mean_loss, @diverged_at AS diverged_at FROM {}.nn_version WHERE version = {}
                    """,
                engine.schema(),
                plan.id(),
                most,
                Math.round(1_000 * seconds),
                engine.schema(),
                plan.id());
    if (run.get("diverged_at") != null) {
      throw new Diverged(run.count("diverged_at"));
    }
    return new Stride(run.count("steps") - first, run.number("mean_loss"));
  }

  @Override
  public Sql examples(String split) {
    return Sql.of("SELECT input, targets FROM #staged WHERE split = {}", split);
  }
}
