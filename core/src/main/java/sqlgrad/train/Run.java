package sqlgrad.train;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import sqlgrad.engine.Diverged;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Lease;
import sqlgrad.engine.Plan;
import sqlgrad.engine.Trainer;
import sqlgrad.load.Expectations;
import sqlgrad.load.Source;
import sqlgrad.model.option.Option;
import sqlgrad.score.Views;
import sqlgrad.sql.Row;
import sqlgrad.sql.SqlgradException;
import sqlgrad.store.ModelStore;

/**
 * One training run, from its options to publishing. {@link Phase} has its decisions.
 *
 * @param options each one's value, or the elements of its list
 * @param sources opens a source by what the user called it
 */
public record Run(
    Engine engine,
    String model,
    Map<Option, List<String>> options,
    BiFunction<String, Expectations, Source> sources,
    Progress progress) {

  /** Until it has published, and if it fails, the model's name answers as it did. */
  public void complete() {
    try (Lease lease = engine.lease(model)) {
      lease.hold(() -> readSource().map(this::prepare)).ifPresent(loop -> train(lease, loop));
    }
  }

  /**
   * Decides all that comes before the network, which {@code progress} hears, and stores nothing.
   */
  public void preview() {
    try (Lease lease = engine.lease(model)) {
      lease.hold(() -> readSource().ifPresent(phases -> phases.take(Step.discard())));
    }
  }

  /** Empty if there is nothing to do. */
  private Optional<PhaseRunner> readSource() {
    var store = new ModelStore(engine);
    int id = engine.storage().nextVersion();
    store.begin(model, id, options);
    var phases = new PhaseRunner(engine, id, progress);
    if (!phases.run(Phase.START)) {
      return Optional.empty();
    }
    engine.capabilities().requireTrainable(phases.values().version().network());

    Source source = open(store, phases, Option.SOURCE);
    store.respell(id, name -> source.column(name).name());
    phases.read(source, false);
    return phases.run(Phase.OPEN, Phase.TASK, Phase.TEXT, Phase.LABELS, Phase.COLUMNS, Phase.PLAN)
        ? Optional.of(phases)
        : Optional.empty();
  }

  /** The rest of what comes before the first step. */
  private Loop prepare(PhaseRunner phases) {
    var store = new ModelStore(engine);
    Plan plan = store.plan(phases.values().version());
    engine.capabilities().require(plan.network());

    if (phases.values().option(Option.TEST) != null) {
      phases.read(open(store, phases, Option.TEST), true);
      phases.run(Phase.TEST);
    }
    phases.run(Phase.BASELINE, Phase.READY);
    Trainer trainer = phases.stage(plan);
    phases.run(Phase.STAGED);
    return new Loop(plan, trainer, phases, progress);
  }

  /** Opens an option's source, and stores the address by which a later run can find it. */
  private Source open(ModelStore store, PhaseRunner phases, Option option) {
    Source source =
        sources.apply(
            Objects.requireNonNull(phases.values().option(option)), phases.values().expectations());
    source.notices().forEach(progress::notice);
    store.set(phases.values().version().id(), option, source.address());
    return source;
  }

  private void train(Lease lease, Loop loop) {
    PhaseRunner phases = loop.phases();
    try {
      loop.run(lease);
      lease.hold(() -> publish(phases));
    } catch (Diverged e) {
      throw new SqlgradException(e.getMessage() + " " + lease.hold(() -> giveUp(phases)), e);
    } catch (SqlgradException e) {
      throw new SqlgradException(
          "%s. Model \"%s\" keeps its checkpoint from step %d; go on with --resume."
              .formatted(
                  String.valueOf(e.getMessage()).replaceFirst("\\.$", ""), model, loop.done()),
          e);
    }
  }

  private void publish(PhaseRunner phases) {
    if (phases.run(Phase.JUDGE)) {
      engine.storage().engine().admit(phases.values().version().network());
      phases.run(Phase.PUBLISH);
      Views.of(engine).refresh(model);
    }
  }

  /** Returns what to try next. */
  private String giveUp(PhaseRunner phases) {
    phases.reload();
    Row verdict = phases.row("${train/diverged.sql}");
    if (verdict.count("discarded") == 1) {
      phases.take(Step.discard());
    }
    return verdict.text("advice");
  }
}
