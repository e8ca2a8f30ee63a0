package sqlgrad.train;

import org.jspecify.annotations.Nullable;
import sqlgrad.engine.Lease;
import sqlgrad.engine.Plan;
import sqlgrad.engine.Trainer;
import sqlgrad.sql.Row;

/** The training loop. It only asks the engine for more steps, and says how they went. */
final class Loop {
  private final Plan plan;
  private final Trainer trainer;
  private final PhaseRunner phases;
  private final Progress progress;
  private long total;
  private final String announcement;
  private long done;

  Loop(Plan plan, Trainer trainer, PhaseRunner phases, Progress progress) {
    this.plan = plan;
    this.trainer = trainer;
    this.phases = phases;
    this.progress = progress;
    this.total = lastStep();
    this.announcement = phases.row("${train/training_notice.sql}").text("message");
    this.done = plan.version().row().count("steps");
  }

  private long lastStep() {
    return phases.row("SELECT ${train/last_step.sql} AS total").count("total");
  }

  PhaseRunner phases() {
    return phases;
  }

  /** The step of the last checkpoint. */
  long done() {
    return done;
  }

  void run(Lease lease) {
    progress.notice(announcement);
    // The first stride is short, so that progress shows at once.
    for (double seconds = 0; done < total; seconds = Trainer.SECONDS_BETWEEN_CHECKPOINTS) {
      double allowed = seconds;
      Outcome taken = lease.hold(() -> take(allowed));
      done += taken.stride.steps();
      double rows = taken.stepsPerSecond * (double) plan.examples() / (double) plan.batches();
      double left = (double) (total - done) / taken.stepsPerSecond;
      progress.stepped(done, total, taken.stride.loss(), rows, left);
      if (taken.epoch != null) {
        progress.epochEnded(taken.epoch, plan.epochOf(total - 1));
      }
    }
  }

  private record Outcome(Trainer.Stride stride, double stepsPerSecond, @Nullable Row epoch) {}

  /** An epoch is scored in the transaction of its last steps, so that no crash can part them. */
  private Outcome take(double seconds) {
    long left = Math.min(total, plan.endOf(plan.epochOf(done))) - done;
    long started = System.nanoTime();
    Trainer.Stride stride = trainer.train(done, left, seconds);
    double pace = (double) stride.steps() * 1e9 / (double) (System.nanoTime() - started);
    if (stride.steps() < left) {
      return new Outcome(stride, pace, null);
    }
    phases.run(Phase.EPOCH);
    total = lastStep(); // The run may have stopped early.
    return new Outcome(stride, pace, phases.row("${train/epoch_summary.sql}"));
  }
}
