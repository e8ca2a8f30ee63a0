package sqlgrad.model;

import static java.util.Objects.requireNonNullElse;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import sqlgrad.data.Encoding;
import sqlgrad.data.Records;
import sqlgrad.data.Source;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Store;
import sqlgrad.engine.Version;
import sqlgrad.nn.Recipe;
import sqlgrad.sql.Row;
import sqlgrad.sql.SqlgradException;

/** A stored version that goes on, with its layers, its encoding and its optimiser's state. */
final class Resumption implements Start {
  private final Engine engine;
  private final Store store;
  private final Options options;
  private final boolean finished;
  private final long done;
  private Stored stored;

  /** Fills in the options that were left out with those that the version was trained with. */
  Resumption(Stored stored, boolean finished, Options options) {
    this.engine = stored.engine();
    this.store = new Store(engine);
    this.stored = stored;
    this.options = options;
    this.finished = finished;
    Row row = stored.row();
    this.done = row.count("steps");
    SqlgradException.raiseIf(engine.objectionToTraining(stored.version().network()));
    Conflicts.refuse(stored, options);
    options.seed = row.count("seed");
    options.shuffle = or(options.shuffle, row.flag("shuffle"));
    options.source = or(options.source, (String) row.get("source"));
    options.validation = or(options.validation, (Double) row.get("validation"));
    options.splitBy = or(options.splitBy, (String) row.get("split_by"));
    if (!finished) {
      options.test = or(options.test, (String) row.get("test_source"));
      options.steps = or(options.steps, (Long) row.get("step_limit"));
      options.onlyIfBetter |= Boolean.TRUE.equals(row.get("only_if_better"));
    }
  }

  /** Whether the published model is already all that is asked for. */
  boolean isMet() {
    Version old = stored.version();
    boolean enoughEpochs =
        isComplete()
            && (options.epochs == null ? options.steps == null : options.epochs == old.lastEpoch());
    return finished && (enoughEpochs || Objects.equals(options.steps, done));
  }

  @Override
  public Encoding encoding(Source source) {
    return stored
        .encoding(options.text)
        .encoding()
        .keyedAsInTraining(engine, source, stored.version().id());
  }

  @Override
  public Encoding.Fitted fitted(Encoding encoding, Source source, Records records) {
    if (finished) {
      stored = Stored.of(engine, store.row(store.fork(stored.version().id())));
    }
    Encoding.Fitted fitted = stored.encoding(options.text);
    fitted.verify(engine, source, records.relation());
    fitted.admit(engine, source, records, options.listener::notice);
    return fitted;
  }

  @Override
  public Version version(Encoding.Fitted fitted, long examples) {
    Version old = stored.version();
    if (examples == 0) {
      throw new SqlgradException(
          "model \"" + old.model() + "\" has none of the labels in these rows.");
    }
    int batch = requireNonNullElse(options.batch, old.recipe().batch());
    Start.requireRoom(engine, old.network(), batch);
    long batches = (examples + batch - 1) / batch;
    // New epochs get a schedule of their own. Old ones go on from the same point in theirs.
    boolean afresh = finished && isComplete();
    int priorEpochs = afresh ? old.lastEpoch() : old.priorEpochs();
    long position = afresh ? 0 : (done - old.priorSteps()) * batches / old.batches();
    long asked =
        options.steps == null ? 0 : (options.steps - done + position + batches - 1) / batches;
    int epochs =
        options.epochs != null
            ? options.epochs - priorEpochs
            : (int) Math.min(Integer.MAX_VALUE / 2, Math.max(old.lastEpoch() - priorEpochs, asked));
    if (epochs < 1
        || position > batches * epochs
        || (options.steps != null && options.steps < done)) {
      throw pastIt();
    }
    if (!afresh && examples != old.examples()) {
      options.listener.notice(
          "The source now gives %d examples where it gave %d, so the batches differ."
              .formatted(examples, old.examples()));
      store.forgetBest(old.id());
    }
    var version =
        new Version(
            old.id(),
            old.model(),
            old.network(),
            recipe(batch, epochs),
            examples,
            done - position,
            priorEpochs);
    store.replan(version);
    return version;
  }

  SqlgradException pastIt() {
    return new SqlgradException(
        "model \"%s\" has had %d steps in %d epochs. With --resume, --epochs and --steps count those too, so ask for more."
            .formatted(
                stored.version().model(),
                done,
                engine
                    .keeper()
                    .database()
                    .count(store.rows("nn_version_epoch", stored.version().id()))));
  }

  private boolean isComplete() {
    return done >= stored.version().endOf(stored.version().lastEpoch());
  }

  private Recipe recipe(int batch, int epochs) {
    Recipe old = stored.version().recipe();
    return new Recipe(
        old.optimizer(),
        requireNonNullElse(options.rate, old.rate()),
        requireNonNullElse(options.schedule, old.schedule()),
        requireNonNullElse(options.weightDecay, old.weightDecay()),
        batch,
        epochs,
        old.seed(),
        options.shuffle());
  }

  private static <T> @Nullable T or(@Nullable T given, @Nullable T otherwise) {
    return given == null ? otherwise : given;
  }
}
