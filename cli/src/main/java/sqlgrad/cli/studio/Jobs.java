package sqlgrad.cli.studio;

import static java.util.Objects.requireNonNull;

import io.javalin.http.NotFoundResponse;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import sqlgrad.model.Listener;
import sqlgrad.model.Sqlgrad;

/** Trains the demos in the background, each on a connection of its own. */
final class Jobs implements AutoCloseable {
  /** {@code progress} goes from 0 to 1; {@code message} is the last notice, or the error. */
  record Status(String model, String state, double progress, String message) {}

  private final Supplier<Sqlgrad> opener;
  private final Map<String, BiConsumer<Sqlgrad, Listener>> demos;
  private final Map<String, Status> statuses = new ConcurrentSkipListMap<>();
  private final Map<Sqlgrad, Thread> running = new ConcurrentHashMap<>();

  Jobs(Supplier<Sqlgrad> opener, Map<String, BiConsumer<Sqlgrad, Listener>> demos) {
    this.opener = opener;
    this.demos = demos;
    demos.keySet().forEach(model -> statuses.put(model, new Status(model, "idle", 0, "")));
  }

  Collection<Status> statuses() {
    return statuses.values();
  }

  /** Does nothing if that demo is running. */
  synchronized void start(String model) {
    BiConsumer<Sqlgrad, Listener> demo = demos.get(model);
    if (demo == null) {
      throw new NotFoundResponse("there is no demo \"" + model + "\".");
    } else if (!requireNonNull(statuses.get(model)).state.equals("running")) {
      Sqlgrad db = opener.get();
      statuses.put(model, new Status(model, "running", 0, "Reading the data."));
      var thread = new Thread(() -> run(model, db, demo), model);
      running.put(db, thread);
      thread.start();
    }
  }

  private void run(String model, Sqlgrad db, BiConsumer<Sqlgrad, Listener> demo) {
    try (db) {
      demo.accept(
          db,
          new Listener() {
            @Override
            public void notice(String message) {
              statuses.put(model, new Status(model, "running", 0, message));
            }

            @Override
            public void stepped(long steps, long total, double loss, double pace, double left) {
              String message = "Step %,d of %,d, about %.0f s left.".formatted(steps, total, left);
              statuses.put(
                  model, new Status(model, "running", (double) steps / (double) total, message));
            }
          });
      statuses.put(model, new Status(model, "done", 1, "Trained."));
    } catch (RuntimeException e) {
      statuses.put(model, new Status(model, "failed", 0, String.valueOf(e.getMessage())));
    } finally {
      running.remove(db);
    }
  }

  /** A run that is cancelled keeps its checkpoint. */
  @Override
  public void close() {
    running.keySet().forEach(Sqlgrad::cancel);
    try {
      for (Thread thread : running.values()) {
        thread.join(3_000);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
