package sqlgrad.model;

import java.util.Locale;
import java.util.function.Supplier;
import sqlgrad.data.Source;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Store;
import sqlgrad.engine.Trainer;
import sqlgrad.engine.Version;
import sqlgrad.nn.Chain;
import sqlgrad.nn.Recipe;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;

/** The training loop. It only asks the engine for more steps, and says how they went. */
final class Run {
  private static final double SECONDS_BETWEEN_CHECKPOINTS = 2;
  private static final int FIRST_STEPS = 10;

  private final Engine engine;
  private final Store store;
  private final String model;
  private final Options options;

  Run(Engine engine, String model, Options options) {
    this.engine = engine;
    this.store = new Store(engine);
    this.model = model;
    this.options = options;
  }

  void from(Supplier<Source> source) {
    if (!options.replace && store.published(model).isPresent()) {
      throw new SqlgradException(
          "model \"" + model + "\" already exists. Choose another name, or use --replace.");
    }
    store.sweep(model);
    Preparation prepared =
        engine.withScratch(() -> Preparation.of(engine, model, source.get(), options));
    try (Trainer trainer = prepared.trainer()) {
      announce(prepared.version());
      loop(prepared, trainer);
      store.publish(prepared.version());
    } catch (RuntimeException e) {
      store.sweep(model);
      throw e;
    }
  }

  private void loop(Preparation prepared, Trainer trainer) {
    Version version = prepared.version();
    long total =
        Math.min(version.plannedSteps(), options.steps == null ? Long.MAX_VALUE : options.steps);
    long stride = FIRST_STEPS;
    for (long done = 0; done < total; ) {
      int epoch = version.epochOf(done);
      long end = Math.min(total, epoch * version.batches());
      int steps = (int) Math.min(stride, end - done);
      long started = System.nanoTime();
      double loss = trainer.train(done, steps);
      double pace = steps * 1e9 / (double) (System.nanoTime() - started);
      done += steps;
      if (steps == stride) {
        stride = Math.max(1, Math.round(pace * SECONDS_BETWEEN_CHECKPOINTS));
      }
      double rows = pace * (double) version.examples() / (double) version.batches();
      options.listener.stepped(done, total, loss, rows, (double) (total - done) / pace);
      if (done == end) {
        prepared.scored().forEach(split -> score(version, epoch, split, trainer));
        Sql run = Sql.of("{} AND epoch = {}", store.rows("nn_version_epoch", version.id()), epoch);
        options.listener.epochEnded(engine.database().row(run), version.epochOf(total - 1));
      }
    }
  }

  private void score(Version version, int epoch, String split, Trainer trainer) {
    Sql weights = store.rows("nn_checkpoint", version.id());
    engine
        .database()
        .execute(
            Sql.of(
                """
                UPDATE {}.nn_version_epoch SET {} = score.loss, {} = score.accuracy
                FROM ({}) AS score
                WHERE version = {} AND epoch = {}
                """,
                engine.schema(),
                Sql.identifier(split + "_loss"),
                Sql.identifier(split + "_accuracy"),
                Evaluation.score(engine, version, weights, trainer.examples(split)),
                version.id(),
                epoch));
  }

  private void announce(Version version) {
    Recipe recipe = version.recipe();
    options.listener.notice(
        String.format(
            Locale.ROOT,
            "Training \"%s\": %,d parameters, %,d examples, batch %d, %s at a %s rate of %s.",
            model,
            new Chain(version.network()).parameters(),
            version.examples(),
            recipe.batch(),
            recipe.optimizer().name().toLowerCase(Locale.ROOT),
            recipe.schedule().name().toLowerCase(Locale.ROOT),
            recipe.rate()));
  }
}
