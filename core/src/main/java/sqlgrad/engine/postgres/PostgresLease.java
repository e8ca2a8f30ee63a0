package sqlgrad.engine.postgres;

import java.util.function.Supplier;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Lease;
import sqlgrad.sql.Sql;

/** A row of {@code nn_lease}. */
record PostgresLease(Engine engine, String trainer) implements Lease {
  static Lease claim(Engine engine, String model) {
    Sql claim = Sql.of("SELECT {}.nn_claim({}) AS trainer", engine.schema(), model);
    return new PostgresLease(
        engine, engine.database().transaction(() -> engine.database().row(claim).text("trainer")));
  }

  @Override
  public <T> T hold(Supplier<T> work) {
    Sql renew = Sql.of("SELECT {}.nn_renew({})", engine.schema(), trainer);
    return engine
        .database()
        .transaction(
            () -> {
              engine.database().execute(renew);
              T result = work.get();
              engine.database().execute(renew);
              return result;
            });
  }

  @Override
  public void close() {
    engine
        .database()
        .transaction(
            () -> engine.database().execute("SELECT {}.nn_release({})", engine.schema(), trainer));
  }
}
