package sqlgrad.sql;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/**
 * An embedded database plans by recursion on its caller's stack, and a deep network's step would
 * overflow that and end the process.
 */
final class DeepStack {
  private static final long BYTES = 256L << 20;

  private DeepStack() {}

  static void run(Runnable work) {
    try {
      CompletableFuture.runAsync(work, task -> new Thread(null, task, "sqlgrad", BYTES).start())
          .join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof RuntimeException cause) {
        throw cause;
      }
      throw e;
    }
  }
}
