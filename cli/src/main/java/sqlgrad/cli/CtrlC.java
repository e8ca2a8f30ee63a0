package sqlgrad.cli;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;
import sqlgrad.model.Sqlgrad;

/** Stops the statement on the server, and gives the command a moment to say where it stopped. */
final class CtrlC {
  private static final int GRACE_SECONDS = 5;

  private final CompletableFuture<Integer> status = new CompletableFuture<>();
  private final CompletableFuture<Boolean> pressed = new CompletableFuture<>();
  private volatile @Nullable Sqlgrad open;

  void cancels(Sqlgrad db) {
    open = db;
  }

  void await() {
    pressed.join();
  }

  int during(IntSupplier command) {
    Runtime.getRuntime().addShutdownHook(new Thread(this::interrupt));
    try {
      status.complete(command.getAsInt());
    } finally {
      status.complete(1);
    }
    return status.join();
  }

  void interrupt() {
    Sqlgrad db = open;
    boolean awaited = pressed.getNumberOfDependents() > 0;
    pressed.complete(true);
    if (db != null && !status.isDone()) {
      new Thread(db::cancel).start();
    }
    if (db != null || awaited) {
      status.completeOnTimeout(1, GRACE_SECONDS, TimeUnit.SECONDS).join();
    }
  }
}
