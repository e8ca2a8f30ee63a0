package sqlgrad.engine;

import java.util.function.Supplier;
import sqlgrad.sql.SqlgradException;

/** The right to change a model, which one trainer has at a time. */
public interface Lease extends AutoCloseable {
  static SqlgradException refusal(String model) {
    return new SqlgradException("model \"" + model + "\" is being trained by someone else");
  }

  /** Does work as one transaction, during which the lease cannot be lost. */
  <T> T hold(Supplier<T> work);

  default void hold(Runnable work) {
    hold(
        () -> {
          work.run();
          return true;
        });
  }

  /** Gives the lease up, and frees the examples that were staged under it. */
  @Override
  void close();
}
