package sqlgrad.cli.studio;

import io.javalin.http.ConflictResponse;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import sqlgrad.model.Listener;
import sqlgrad.model.Sqlgrad;

/** Trains models in the background, each on a connection of its own. */
final class Jobs implements AutoCloseable {
  private static final int MOST_AT_ONCE = 4;

  /** {@code progress} goes from 0 to 1; {@code message} is the last notice, or the error. */
  record Status(
      String model, String state, double progress, String message, List<String> notices) {}

  private final Supplier<Sqlgrad> opener;
  private final UnaryOperator<String> wording;
  private final Map<String, Job> jobs = new ConcurrentSkipListMap<>();

  Jobs(Supplier<Sqlgrad> opener, UnaryOperator<String> wording) {
    this.opener = opener;
    this.wording = wording;
  }

  /** The latest job of each model. */
  List<Status> statuses() {
    return jobs.values().stream().map(job -> job.status).toList();
  }

  Status status(String model) {
    Job job = jobs.get(model);
    return job == null ? new Status(model, "idle", 0, "", List.of()) : job.status;
  }

  boolean isRunning(String model) {
    return status(model).state.equals("running");
  }

  synchronized void start(String model, BiConsumer<Sqlgrad, Listener> work) {
    if (isRunning(model)) {
      throw new ConflictResponse("model \"" + model + "\" is being trained. Stop that first.");
    } else if (jobs.keySet().stream().filter(this::isRunning).count() >= MOST_AT_ONCE) {
      throw new ConflictResponse("the studio trains at most " + MOST_AT_ONCE + " models at once.");
    }
    var job = new Job(model, opener.get(), work);
    jobs.put(model, job);
    job.thread.start();
  }

  /** A run that has taken a step keeps its checkpoint. */
  void stop(String model) {
    Job job = jobs.get(model);
    if (job == null || !job.cancel()) {
      throw new ConflictResponse("this studio is not training model \"" + model + "\".");
    }
  }

  void forget(String model) {
    jobs.remove(model);
  }

  @Override
  public void close() {
    jobs.values().forEach(Job::cancel);
    try {
      for (Job job : jobs.values()) {
        job.thread.join(3_000);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private final class Job implements Listener {
    private final String model;
    private final Sqlgrad db;
    private final Thread thread;
    private final List<String> notices = new CopyOnWriteArrayList<>();
    private volatile Status status;
    private volatile boolean cancelled;
    private boolean ended;

    Job(String model, Sqlgrad db, BiConsumer<Sqlgrad, Listener> work) {
      this.model = model;
      this.db = db;
      status = new Status(model, "running", 0, "Reading the data.", notices);
      thread = new Thread(() -> run(work), "training");
    }

    private void run(BiConsumer<Sqlgrad, Listener> work) {
      try (db) {
        try {
          work.accept(db, this);
        } finally {
          end();
        }
      } catch (RuntimeException e) {
        say(
            cancelled ? "stopped" : "failed",
            0,
            cancelled ? "Stopped." : String.valueOf(e.getMessage()));
        return;
      }
      say("done", 1, "Trained.");
    }

    private synchronized void end() {
      ended = true;
    }

    /** Returns whether there was a run to cancel. */
    synchronized boolean cancel() {
      if (!ended) {
        cancelled = true;
        db.cancel();
      }
      return !ended;
    }

    @Override
    public void notice(String message) {
      notices.add(wording.apply(message));
      say("running", status.progress, message);
    }

    @Override
    public void stepped(long steps, long total, double loss, double pace, double left) {
      String message = "Step %,d of %,d, about %.0f s left.".formatted(steps, total, left);
      say("running", (double) steps / (double) total, message);
    }

    private void say(String state, double progress, String message) {
      status = new Status(model, state, progress, wording.apply(message), notices);
    }
  }
}
