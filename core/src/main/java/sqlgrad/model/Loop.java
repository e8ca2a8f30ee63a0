package sqlgrad.model;

import static java.util.Objects.requireNonNullElse;

import java.util.Locale;
import org.jspecify.annotations.Nullable;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Lease;
import sqlgrad.engine.Store;
import sqlgrad.engine.Version;
import sqlgrad.nn.Chain;
import sqlgrad.nn.Recipe;
import sqlgrad.sql.Row;
import sqlgrad.sql.Sql;

/** The training loop. It only asks the engine for more steps, and says how they went. */
final class Loop {
  private static final double SECONDS_BETWEEN_CHECKPOINTS = 2;

  private static final int FIRST_STRIDE = 5;

  private final Engine engine;
  private final Store store;
  private final Lease lease;
  private final Preparation prepared;
  private final Version version;
  private final Listener listener;
  private final long total;
  private final boolean keepsBest;
  private long done;

  Loop(Engine engine, Lease lease, Preparation prepared, Options options) {
    this.engine = engine;
    this.store = new Store(engine);
    this.lease = lease;
    this.prepared = prepared;
    this.version = prepared.version();
    this.listener = options.listener;
    this.total =
        Math.min(
            version.endOf(version.lastEpoch()), requireNonNullElse(options.steps, Long.MAX_VALUE));
    Row row = store.row(version.id());
    this.done = row.count("steps");
    this.keepsBest = row.get("input_column") == null;
  }

  /** The step of the last checkpoint. */
  long done() {
    return done;
  }

  boolean isComplete() {
    return done == version.endOf(version.lastEpoch());
  }

  void run() {
    announce();
    long stride = FIRST_STRIDE;
    double overhead = Double.NaN;
    while (done < total) {
      int epoch = version.epochOf(done);
      long end = Math.min(total, version.endOf(epoch));
      long wanted = toRound(done + stride, version.endOf(epoch - 1)) - done;
      int steps = (int) Math.min(wanted, end - done);
      Stride taken = lease.hold(() -> take(steps, done + steps == end));
      done += steps;
      if (steps == wanted && done < total) {
        overhead = Double.isNaN(overhead) ? prepared.trainer().overhead() : overhead;
        stride = stride(steps, steps / taken.pace, overhead);
      }
      double rows = taken.pace * (double) version.examples() / (double) version.batches();
      listener.stepped(done, total, taken.loss, rows, (double) (total - done) / taken.pace);
      if (taken.epoch != null) {
        listener.epochEnded(taken.epoch, version.epochOf(total - 1));
      }
    }
  }

  /** The next step at which a round ends, so that the weights do not depend on the clock. */
  private long toRound(long step, long epochStart) {
    return step + Math.floorMod(epochStart - step, prepared.trainer().round());
  }

  /** Enough steps for two seconds, and for the overhead to be small beside them. */
  private static long stride(int steps, double seconds, double overhead) {
    double each = Math.max(seconds - overhead, seconds / 4) / steps;
    return Math.max(1, Math.round(Math.max(SECONDS_BETWEEN_CHECKPOINTS, 12 * overhead) / each));
  }

  private record Stride(double loss, double pace, @Nullable Row epoch) {}

  /** An epoch is scored in the transaction of its last steps, so that no crash can part them. */
  private Stride take(int steps, boolean endsEpoch) {
    long started = System.nanoTime();
    double loss = prepared.trainer().train(done, steps);
    double pace = steps * 1e9 / (double) (System.nanoTime() - started);
    return new Stride(loss, pace, endsEpoch ? score(version.epochOf(done)) : null);
  }

  private Row score(int epoch) {
    for (String split : prepared.scored()) {
      engine
          .keeper()
          .database()
          .execute(
              engine
                  .shared("record_score.sql")
                  .with("split", Sql.identifier(split))
                  .with(
                      "score",
                      engine.handOver(
                          Evaluation.score(engine, version, prepared.trainer().examples(split))))
                  .with("version", version.id())
                  .with("epoch", epoch)
                  .sql());
    }
    Row run = epoch(epoch);
    if (keepsBest && run.get("validation_loss") != null) {
      Object best = store.row(version.id()).get("kept_epoch");
      if (best == null
          || run.number("validation_loss") < epoch((Integer) best).number("validation_loss")) {
        store.keep(version, epoch);
      }
    }
    return run;
  }

  private Row epoch(int number) {
    return engine
        .keeper()
        .database()
        .row(Sql.of("{} AND epoch = {}", store.rows("nn_version_epoch", version.id()), number));
  }

  private void announce() {
    Recipe recipe = version.recipe();
    listener.started(version.network().isLanguageModel());
    listener.notice(
        String.format(
            Locale.ROOT,
            "Training \"%s\"%s: %,d parameters, %,d examples, batch %d, %s, %s schedule, rate %s.",
            version.model(),
            done == 0 ? "" : " on from step " + done,
            new Chain(version.network()).parameters(),
            version.examples(),
            recipe.batch(),
            recipe.optimizer().name().toLowerCase(Locale.ROOT),
            recipe.schedule().name().toLowerCase(Locale.ROOT),
            recipe.rate()));
  }
}
