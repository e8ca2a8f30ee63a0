package sqlgrad.engine.spark;

import java.util.function.Supplier;
import sqlgrad.engine.Lease;
import sqlgrad.sql.SqlgradException;

/** A claim on a model's folder. Each transaction under it ends in a commit to the warehouse. */
final class SparkLease implements Lease {
  private final Spark engine;
  private final WarehouseStore store;
  private final String model;
  private final Claim claim;

  SparkLease(Spark engine, WarehouseStore store, Warehouse warehouse, String model) {
    this.engine = engine;
    this.store = store;
    this.model = model;
    this.claim = new Claim(warehouse, store.folder(model));
    if (!claim.isAlone()) {
      claim.close();
      throw Lease.refusal(model);
    }
    engine.scratches().hold();
  }

  @Override
  public <T> T hold(Supplier<T> work) {
    return engine
        .database()
        .transaction(
            () -> {
              T result = work.get();
              store
                  .current()
                  .database()
                  .beforeCommit(() -> store.commit(model, this::requireClaim));
              return result;
            });
  }

  private void requireClaim() {
    if (!claim.stands()) {
      throw new SqlgradException(
          "another process took this one for dead, and took over model \"" + model + "\".");
    }
  }

  @Override
  public void close() {
    claim.close();
    store.tidy(model);
    engine.scratches().release();
  }
}
