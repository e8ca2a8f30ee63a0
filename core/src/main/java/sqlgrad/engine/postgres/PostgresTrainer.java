package sqlgrad.engine.postgres;

import sqlgrad.engine.Diverged;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Trainer;
import sqlgrad.engine.Version;
import sqlgrad.nn.Optimizer;
import sqlgrad.sql.Row;
import sqlgrad.sql.Sql;

/** Calls the primitive that {@code nn_train} also loops over. */
record PostgresTrainer(Engine engine, Version version) implements Trainer {
  /** The steps whose updates {@code deferral.sql} settles at once. */
  static final int ROUND = 3;

  @Override
  public double train(long first, int steps) {
    Row run =
        engine
            .database()
            .row(
                Sql.of(
                    "SELECT * FROM {}.nn_steps({}, {}, NULL)",
                    engine.schema(),
                    version.id(),
                    steps));
    if (run.flag("diverged")) {
      throw new Diverged(first + run.count("taken"));
    }
    return run.number("mean_loss");
  }

  @Override
  public int round() {
    return version.recipe().optimizer() == Optimizer.SGD ? ROUND : 1;
  }

  @Override
  public Sql examples(String split) {
    return engine
        .template(PostgresTrainer.class, "staged.sql")
        .with("stage", engine.schema().child("nn_stage_" + version.id()))
        .with("split", split)
        .sql();
  }
}
