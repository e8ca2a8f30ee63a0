package sqlgrad.model;

import java.util.Locale;
import java.util.function.Supplier;
import sqlgrad.data.Source;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Lease;
import sqlgrad.engine.Store;
import sqlgrad.engine.Version;
import sqlgrad.nn.Chain;
import sqlgrad.nn.Recipe;
import sqlgrad.sql.Row;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;

/** The training loop. It only asks the engine for more steps, and says how they went. */
final class Run {
  private static final double SECONDS_BETWEEN_CHECKPOINTS = 2;

  private final Engine engine;
  private final Store store;
  private final Lease lease;
  private final String model;
  private final Options options;
  private double bestLoss = Double.POSITIVE_INFINITY;
  private int bestEpoch;

  Run(Engine engine, Lease lease, String model, Options options) {
    this.engine = engine;
    this.store = new Store(engine);
    this.lease = lease;
    this.model = model;
    this.options = options;
  }

  void from(Supplier<Source> source) {
    Preparation prepared = lease.hold(() -> prepare(source));
    try {
      announce(prepared.version());
      loop(prepared);
      lease.hold(
          () -> {
            store.publish(prepared.version());
            new Views(engine, model).refresh();
          });
      if (bestEpoch > 0) {
        options.listener.notice(
            "Kept epoch " + bestEpoch + ", which had the lowest validation loss.");
      }
    } catch (RuntimeException e) {
      try {
        lease.hold(() -> store.sweep(model));
      } catch (SqlgradException also) {
        e.addSuppressed(also);
      }
      throw e;
    }
  }

  private Preparation prepare(Supplier<Source> source) {
    if (!options.replace && store.published(model).isPresent()) {
      throw new SqlgradException(
          "model \"" + model + "\" already exists. Choose another name, or use --replace.");
    }
    store.sweep(model);
    return Preparation.of(engine, model, source.get(), options);
  }

  private void loop(Preparation prepared) {
    Version version = prepared.version();
    long total =
        Math.min(version.plannedSteps(), options.steps == null ? Long.MAX_VALUE : options.steps);
    long stride = 5;
    for (long done = 0; done < total; ) {
      long first = done;
      int epoch = version.epochOf(first);
      long end = Math.min(total, epoch * version.batches());
      int steps = (int) Math.min(stride, end - first);
      long started = System.nanoTime();
      double loss = lease.hold(() -> prepared.trainer().train(first, steps));
      double pace = steps * 1e9 / (double) (System.nanoTime() - started);
      done += steps;
      if (steps == stride) {
        stride = Math.max(1, Math.round(pace * SECONDS_BETWEEN_CHECKPOINTS));
      }
      double rows = pace * (double) version.examples() / (double) version.batches();
      options.listener.stepped(done, total, loss, rows, (double) (total - done) / pace);
      if (done == end) {
        options.listener.epochEnded(
            lease.hold(() -> score(prepared, epoch)), version.epochOf(total - 1));
      }
    }
  }

  private Row score(Preparation prepared, int epoch) {
    Version version = prepared.version();
    for (String split : prepared.scored()) {
      engine
          .database()
          .execute(
              engine
                  .shared("record_score.sql")
                  .with("split", Sql.identifier(split))
                  .with(
                      "score",
                      Evaluation.score(engine, version, prepared.trainer().examples(split)))
                  .with("version", version.id())
                  .with("epoch", epoch)
                  .sql());
    }
    Row run =
        engine
            .database()
            .row(Sql.of("{} AND epoch = {}", store.rows("nn_version_epoch", version.id()), epoch));
    if (prepared.keepsBest()
        && run.get("validation_loss") != null
        && run.number("validation_loss") < bestLoss) {
      bestLoss = run.number("validation_loss");
      bestEpoch = epoch;
      store.keep(version, epoch);
    }
    return run;
  }

  private void announce(Version version) {
    Recipe recipe = version.recipe();
    options.listener.notice(
        String.format(
            Locale.ROOT,
            "Training \"%s\": %,d parameters, %,d examples, batch %d, %s, %s schedule, rate %s.",
            model,
            new Chain(version.network()).parameters(),
            version.examples(),
            recipe.batch(),
            recipe.optimizer().name().toLowerCase(Locale.ROOT),
            recipe.schedule().name().toLowerCase(Locale.ROOT),
            recipe.rate()));
  }
}
