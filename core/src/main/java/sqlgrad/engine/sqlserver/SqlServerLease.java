package sqlgrad.engine.sqlserver;

import java.util.function.Supplier;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Lease;

/** An application lock of the session, which the server frees if the trainer dies. */
record SqlServerLease(Engine engine, String model) implements Lease {
  static Lease claim(Engine engine, String model) {
    var lease = new SqlServerLease(engine, model);
    lease.set(1);
    return lease;
  }

  @Override
  public <T> T hold(Supplier<T> work) {
    return engine.database().transaction(work);
  }

  @Override
  public void close() {
    engine.database().execute("DROP TABLE IF EXISTS #staged");
    set(0);
  }

  private void set(int held) {
    engine
        .database()
        .execute(
            "DECLARE @model NVARCHAR(MAX) = {};\nEXEC {}.nn_lease @model, {}",
            model,
            engine.schema(),
            held);
  }
}
