package sqlgrad.model;

import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Inference;
import sqlgrad.engine.Version;
import sqlgrad.model.option.Option;
import sqlgrad.score.Explanation;
import sqlgrad.score.GivenRow;
import sqlgrad.score.OwnRows;
import sqlgrad.score.Prediction;
import sqlgrad.score.Scorer;
import sqlgrad.sql.Row;
import sqlgrad.sql.Rows;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;
import sqlgrad.sql.Template;
import sqlgrad.store.ModelStore;

/** Looks inside a model. Each answer is one query, on the version that is published at the time. */
public final class Inspection {
  /** A trace has a row for each. */
  private static final int MOST_TRACED_PARAMETERS = 50_000;

  private final Engine engine;
  private final ModelStore store;
  private final String model;

  Inspection(Engine engine, String model) {
    this.engine = engine;
    this.store = new ModelStore(engine);
    this.model = model;
  }

  /** Each {@code version}, the newest first, with its {@code status} and how far it has come. */
  public Rows versions() {
    return rows(
        file("versions.sql")
            .with("in_training", engine.storage().inTraining())
            .code(
                "option_steps",
                "CAST(value AS BIGINT)",
                "steps",
                "steps",
                "prior_steps",
                "prior_steps",
                "batches",
                "batches",
                "epochs",
                "epochs"));
  }

  /** One of those. */
  public StoredVersion version(int number) {
    if (versions().stream().noneMatch(row -> row.integer("version") == number)) {
      throw new SqlgradException("model \"%s\" has no version %d.".formatted(model, number));
    }
    return new StoredVersion(store, store.version(number));
  }

  public StoredVersion published() {
    return new StoredVersion(store, store.published(model));
  }

  /** The epochs of its newest version, even while that is in training. */
  public Rows history() {
    Row newest =
        versions().stream()
            .filter(row -> !row.text("status").equals("previous"))
            .findFirst()
            .orElseThrow(() -> ModelStore.missing(model));
    return new StoredVersion(store, store.version(newest.integer("version"))).history();
  }

  /** The table or view that it learnt from, as {@link Sqlgrad#tables} lists it. */
  public Optional<String> trainingTable() {
    return Optional.ofNullable(store.options(store.published(model).id()).get(Option.SOURCE))
        .flatMap(address -> engine.catalog().listed(address));
  }

  /** Each column that it reads, with its {@code categories} or its usual range. */
  public Rows fields() {
    return rows(file("fields.sql"));
  }

  /** The {@code column} and the {@code role} of each input {@code j} of its network. */
  public Rows inputs() {
    return rows(file("inputs.sql"));
  }

  /** The {@code label} of each output. */
  public Rows labels() {
    return rows(file("labels.sql"));
  }

  /** The {@code weights} of the first neurons of its first layer. */
  public Rows neurons(int count) {
    return rows(file("neurons.sql").with("count", count));
  }

  /** Each unit's {@code value} for one vector, by {@code layer}. */
  public Rows activations(double... input) {
    return rows(file("activations.sql").with("input", store.engine().syntax().vector(input)));
  }

  /**
   * The rows of {@code nn_trace}, with each parameter as plain gradient descent has it {@code
   * updated}.
   */
  public Rows trace(double[] input, String label, double rate) {
    return trace(store.engine().syntax().vector(input), label, rate);
  }

  /** The same for a table's row, as JSON. */
  public Rows trace(String row, String label, double rate) {
    return trace(Sql.of("{}", row), label, rate);
  }

  private Rows trace(Sql input, String label, double rate) {
    long parameters = published().card().only().count("parameters");
    if (parameters > MOST_TRACED_PARAMETERS) {
      throw new SqlgradException(
          "model \"%s\" has %,d parameters, and a step is shown for at most %,d. Select what you need from nn_trace."
              .formatted(model, parameters, MOST_TRACED_PARAMETERS));
    }
    return rows(file("trace.sql").with("input", input).with("label", label).with("rate", rate));
  }

  /** As {@link Model#predict(String, BiConsumer)}, for one row whose values are text or null. */
  public Rows predict(Map<String, @Nullable String> row) {
    return on(row, scorer -> engine.database().rows(Prediction.of(scorer, Inference.Use.FEW_ROWS)));
  }

  /** Each {@code label} with its {@code probability} for such a row, and the {@code prediction}. */
  public Rows classes(Map<String, @Nullable String> row) {
    return on(row, Prediction::classes);
  }

  /** As {@link Model#explain}, for such a row. */
  public Rows explain(Map<String, @Nullable String> row) {
    return on(row, scorer -> Explanation.ofConstants(scorer).byRow(Integer.MAX_VALUE));
  }

  /**
   * As {@link StoredVersion#confusion}. Without validation results it scores its test rows, or else
   * its training rows, and {@code split} says which.
   */
  public Rows confusion() {
    StoredVersion stored = published();
    return stored.isValidated()
        ? stored.confusion()
        : on(version -> new OwnRows(engine, version).confusion());
  }

  /** For a classifier of vectors, the wrong answers on those rows of which it was surest. */
  public Rows mistakes(int count) {
    return on(version -> new OwnRows(engine, version).mistakes(count));
  }

  private Rows on(Map<String, @Nullable String> row, Function<Scorer, Rows> work) {
    return on(version -> work.apply(GivenRow.of(engine, version, row)));
  }

  private Rows on(Function<Version, Rows> work) {
    return engine.database().snapshot(() -> work.apply(store.published(model)));
  }

  private Template file(String name) {
    return store.template("model/inspection/" + name).with("model", model);
  }

  private Rows rows(Template query) {
    return store.snapshot(query.sql());
  }
}
