package sqlgrad.engine.sqlserver;

import sqlgrad.engine.Diverged;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Trainer;
import sqlgrad.engine.Version;
import sqlgrad.sql.Row;
import sqlgrad.sql.Sql;

/** Calls the primitive that {@code nn_train} also loops over. */
record SqlServerTrainer(Engine engine, Version version) implements Trainer {
  @Override
  public double train(long first, int steps) {
    Row run =
        engine
            .database()
            .row(
                Sql.of(
                    """
            DECLARE @mean_loss FLOAT, @diverged_at BIGINT;
            EXEC {}.nn_steps {}, {}, NULL, @mean_loss OUTPUT, @diverged_at OUTPUT;
            SELECT @mean_loss AS mean_loss, @diverged_at AS diverged_at
            """,
                    engine.schema(),
                    version.id(),
                    steps));
    if (run.get("diverged_at") != null) {
      throw new Diverged(run.count("diverged_at"));
    }
    return run.number("mean_loss");
  }

  @Override
  public Sql examples(String split) {
    return Sql.of("SELECT input, targets FROM #staged WHERE split = {}", split);
  }
}
