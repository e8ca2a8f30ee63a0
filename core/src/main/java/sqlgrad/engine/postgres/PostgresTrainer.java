package sqlgrad.engine.postgres;

import sqlgrad.engine.Diverged;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Plan;
import sqlgrad.engine.Trainer;
import sqlgrad.sql.Row;
import sqlgrad.sql.Sql;

/** Calls the primitive that {@code nn_fit} also loops over. */
record PostgresTrainer(Engine engine, Plan plan) implements Trainer {
  @Override
  public Stride train(long first, long most, double seconds) {
    Row run =
        engine
            .database()
            .row(
                "SELECT * FROM {}.nn_steps({}, {}, {})", engine.schema(), plan.id(), most, seconds);
    if (run.flag("diverged")) {
      throw new Diverged(first + run.count("taken"));
    }
    return new Stride(run.count("taken"), run.number("mean_loss"));
  }

  @Override
  public Sql examples(String split) {
    return engine
        .template("engine/postgres/staged.sql")
        .with("stage", engine.schema().child("nn_stage_" + plan.id()))
        .with("split", split)
        .with("version", plan.id())
        .sql();
  }
}
