package sqlgrad.model;

import java.math.BigDecimal;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import sqlgrad.data.Source;
import sqlgrad.engine.Diverged;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Lease;
import sqlgrad.engine.Store;
import sqlgrad.engine.Version;
import sqlgrad.sql.Row;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;
import sqlgrad.sql.UsageException;

/**
 * One training run, from choosing what it starts from to publishing. It holds the model's lease.
 */
final class Run {
  /** A new run that diverges sooner than this leaves nothing behind. */
  private static final int MILLIS_WORTH_KEEPING = 10_000;

  private final Engine engine;
  private final Store store;
  private final Lease lease;
  private final String model;
  private final Options options;
  private final @Nullable Supplier<Source> rows;
  private boolean tookOver;

  Run(Engine engine, Lease lease, String model, Options options, @Nullable Supplier<Source> rows) {
    this.engine = engine;
    this.store = new Store(engine);
    this.lease = lease;
    this.model = model;
    this.options = options;
    this.rows = rows;
  }

  void complete() {
    lease.hold(this::prepare).ifPresent(this::train);
  }

  private Optional<Preparation> prepare() {
    Optional<Row> published = store.published(model);
    Optional<Row> unfinished = store.unfinished(model);
    if (options.resume && (unfinished.isPresent() || (published.isPresent() && !options.replace))) {
      tookOver = unfinished.isPresent();
      return resume(Stored.of(engine, unfinished.or(() -> published).orElseThrow()));
    }
    if (options.resume && options.target == null && options.text == null) {
      throw new SqlgradException("there is no run of model \"" + model + "\" to resume.");
    }
    if (!options.replace && unfinished.filter(row -> row.count("steps") > 0).isPresent()) {
      throw new SqlgradException(
          "the training of model \"%s\" was interrupted at step %d. Go on with --resume, or start again with --replace."
              .formatted(model, unfinished.orElseThrow().count("steps")));
    } else if (!options.replace && !options.onlyIfBetter && published.isPresent()) {
      throw new SqlgradException(
          "model \"" + model + "\" already exists. Choose another name, or use --replace.");
    }
    store.sweep(model);
    return Optional.of(
        Preparation.of(engine, model, new Beginning(engine, model, options), source(), options));
  }

  private Optional<Preparation> resume(Stored stored) {
    var resumption = new Resumption(stored, !tookOver, options);
    if (!resumption.isMet()) {
      return Optional.of(Preparation.of(engine, model, resumption, source(), options));
    }
    if (options.source != null && !source().address().equals(stored.row().get("source"))) {
      throw resumption.pastIt();
    }
    options.listener.notice(
        "Model \"%s\" is complete. To train it further, give --epochs above %d."
            .formatted(model, stored.version().lastEpoch()));
    return Optional.empty();
  }

  private Source source() {
    if (rows != null) {
      return rows.get();
    } else if (options.source == null) {
      throw new UsageException("say what to learn from with --from.");
    }
    return Source.open(engine, options.source, options.files);
  }

  private void train(Preparation prepared) {
    var loop = new Loop(engine, lease, prepared, options);
    try {
      loop.run();
      lease.hold(() -> publish(prepared, loop.isComplete()));
    } catch (Diverged e) {
      String rate =
          BigDecimal.valueOf(prepared.version().recipe().rate())
              .stripTrailingZeros()
              .toPlainString();
      if (tookOver || millisSpent(prepared.version()) >= MILLIS_WORTH_KEEPING) {
        throw new SqlgradException(
            kept(e, loop) + "; try --resume with an --lr below " + rate + ".", e);
      }
      lease.hold(() -> store.sweep(model));
      throw new SqlgradException(
          "%s This run of model \"%s\" stored nothing; try an --lr below %s."
              .formatted(e.getMessage(), model, rate),
          e);
    } catch (SqlgradException e) {
      throw new SqlgradException(kept(e, loop) + "; go on with --resume.", e);
    }
  }

  private void publish(Preparation prepared, boolean complete) {
    Version version = prepared.version();
    Object best = store.row(version.id()).get("kept_epoch");
    if (best == null || !complete) {
      store.keep(version, null);
    } else {
      options.listener.notice("Kept epoch " + best + ", which had the lowest validation loss.");
    }
    Contest contest = prepared.contest();
    if (options.resume && options.replace && store.repeatsPublished(version)) {
      // A retry of a command that had finished must not push out the version before.
      options.listener.notice(
          "The run ended with the weights that are published, so nothing changes.");
      store.sweep(model);
    } else if (contest == null
        || contest.isWonBy(
            Stored.of(engine, store.row(version.id())), prepared.trainer(), options.listener)) {
      store.publish(model, version.id());
      new Views(engine, model).refresh();
    } else {
      store.sweep(model);
    }
  }

  private double millisSpent(Version version) {
    Sql epochs =
        Sql.of(
            "{} AND epoch > {}",
            store.rows("nn_version_epoch", version.id()),
            version.priorEpochs());
    return engine.keeper().database().rows(epochs).stream()
        .mapToDouble(epoch -> epoch.number("elapsed_ms"))
        .sum();
  }

  private String kept(SqlgradException cause, Loop loop) {
    return "%s. Model \"%s\" keeps its checkpoint from step %d"
        .formatted(String.valueOf(cause.getMessage()).replaceFirst("\\.$", ""), model, loop.done());
  }
}
