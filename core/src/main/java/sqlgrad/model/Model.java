package sqlgrad.model;

import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import sqlgrad.audit.Audit;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Inference;
import sqlgrad.engine.Lease;
import sqlgrad.engine.Version;
import sqlgrad.load.Expectations;
import sqlgrad.load.Loader;
import sqlgrad.load.Source;
import sqlgrad.model.option.FileOptions;
import sqlgrad.model.option.IfExists;
import sqlgrad.model.option.Task;
import sqlgrad.score.Evaluation;
import sqlgrad.score.Explanation;
import sqlgrad.score.Fallbacks;
import sqlgrad.score.GivenRow;
import sqlgrad.score.Prediction;
import sqlgrad.score.Scorer;
import sqlgrad.score.Target;
import sqlgrad.score.Views;
import sqlgrad.sql.Row;
import sqlgrad.sql.Rows;
import sqlgrad.sql.Sql;
import sqlgrad.sql.UsageException;
import sqlgrad.store.Export;
import sqlgrad.store.Inserts;
import sqlgrad.store.ModelFile;
import sqlgrad.store.ModelStore;
import sqlgrad.store.VersionValues;

/** A model's name. Each call is a query, answered by the version that is published at the time. */
public final class Model {
  private final Engine engine;
  private final FileOptions files;
  private final ModelStore store;
  private final String name;
  private final LanguageQueries language;
  private @Nullable Listener listener;
  private @Nullable String target;
  private boolean embedding;

  Model(Engine engine, String name, FileOptions files) {
    this.files = files;
    this.engine = engine;
    this.store = new ModelStore(engine);
    this.name = name;
    this.language = new LanguageQueries(engine, name);
    if (!store.names().contains(name)) {
      throw ModelStore.missing(name);
    }
  }

  public String name() {
    return name;
  }

  /** Its row of {@code nn_model} or, until it has one, that of its unfinished version. */
  public Row card() {
    return own("nn_model_version", "state").stream()
        .filter(row -> !row.text("state").equals("previous"))
        .findFirst()
        .orElseThrow(() -> ModelStore.missing(name));
  }

  /**
   * Hears how many values of each source that it scores were unreadable, unseen or far out of
   * range, and how many entries of a log were not understood.
   */
  public Model listener(Listener listener) {
    this.listener = listener;
    return this;
  }

  /** Names the column by which it is evaluated from now on, if not the one that it learnt. */
  public Model target(@Nullable String column) {
    target = column;
    return this;
  }

  /** Says whether scored rows have its last hidden layer from now on, as {@code embedding}. */
  public Model embedding(boolean wanted) {
    embedding = wanted;
    return this;
  }

  public Inspection inspect() {
    return new Inspection(engine, name);
  }

  /** Its rows of {@code nn_layer}. */
  public Rows layers() {
    return own("nn_layer", "layer");
  }

  /** Its rows of {@code nn_run}. */
  public Rows epochs() {
    return own("nn_run", "epoch");
  }

  /** Its classes or tokens, in the order of the network's outputs. */
  public List<String> labels() {
    return engine.database().snapshot(() -> store.labels(published()));
  }

  /** Its rows of {@code nn_feature}. */
  public Rows features() {
    return own("nn_feature", "feature");
  }

  /** Rows of {@code metric, value} for a table, a view or a file. */
  public Rows evaluate(String source) {
    return evaluate(source, null);
  }

  /** The same, naming the column that a language model is to read. */
  public Rows evaluate(String source, @Nullable String text) {
    return on(
        source,
        scorer -> {
          Version version = scorer.version();
          Scorer judged =
              version.task() != Task.LANGUAGE
                  ? Target.of(scorer, target)
                  : new Scorer(
                      engine, text == null ? version : version.reading(text), scorer.source());
          report(() -> Fallbacks.ofTarget(judged));
          return new Evaluation(judged).metrics();
        });
  }

  /** Rows of {@code threshold, precision, recall, f1, flagged}, for the positive class. */
  public Rows thresholds(String source) {
    return on(source, scorer -> new Evaluation(Target.of(scorer, target)).thresholds());
  }

  /**
   * Rows of {@code column_name, shift, missing, unseen, unreadable, drifted}: how each column of a
   * source, and the prediction, differs from what training saw.
   */
  public Rows drift(String source) {
    return engine.database().snapshot(() -> new Evaluation(quietScorer(source)).drift());
  }

  /** Hands a reader each row of a source with its prediction. */
  public void predict(String source, BiConsumer<List<String>, Iterator<Row>> reader) {
    with(
        source,
        scorer ->
            engine.database().stream(
                Prediction.of(scorer, Inference.Use.MANY_ROWS, embedding), reader));
  }

  /** Writes each row of a source, with its prediction, to a table. */
  public void predictInto(String source, String table, IfExists ifExists) {
    with(
        source,
        scorer -> {
          scorer.source().requireOther(engine, table);
          if (ifExists == IfExists.REPLACE) {
            scorer.source().requireIndependent(engine, table);
          }
          Loader.write(
              engine, table, Prediction.of(scorer, Inference.Use.MANY_ROWS, embedding), ifExists);
        });
  }

  /** Leaves a view that scores a source's current rows, and switches when the model is replaced. */
  public void createView(String source, String view) {
    createView(source, view, false);
  }

  public void createView(String source, String view, boolean replace) {
    engine
        .database()
        .transaction(
            () ->
                Views.create(
                    new Scorer(
                        engine,
                        published(),
                        Source.toKeep(engine, source, files, Expectations.NONE)),
                    view,
                    replace,
                    embedding));
  }

  /** For each row, the {@code top} columns that drove its prediction most; 0 gives all. */
  public Rows explain(String source, int top) {
    UsageException.unless(top >= 0, "--top must be 0 or more.");
    return on(source, scorer -> Explanation.of(scorer).byRow(top == 0 ? Integer.MAX_VALUE : top));
  }

  /** A source's first rows in the columns that it knows, for {@link Inspection#predict}. */
  public Rows examples(String source, int count) {
    return engine.database().snapshot(() -> GivenRow.examples(quietScorer(source), count));
  }

  /** Rows of {@code column, importance}. */
  public Rows importance(String source) {
    return on(source, scorer -> Explanation.of(scorer).overall());
  }

  /** Each {@code label} with its {@code probability}, the likeliest first. */
  public Rows predict(double... input) {
    return rows(
        Sql.of(
            "SELECT * FROM {}.nn_predict({}, {}) ORDER BY probability DESC, label",
            engine.schema(),
            name,
            store.engine().syntax().vector(input)));
  }

  /** Every token with its probability {@code p} of coming next, the likeliest first. */
  public Rows next(String prompt) {
    return rows(language.next(prompt));
  }

  /** Rows of {@code sample_no, generated, tokens}. */
  public Rows generate(String prompt, Sampling sampling) {
    return rows(language.generate(prompt, sampling));
  }

  /** The same, with only the database's own tables after FROM, JOIN, INTO and UPDATE. */
  public Rows generateFromCatalog(String prompt, Sampling sampling) {
    Sql limits = language.followOnlyTables();
    return engine
        .database()
        .rehearse(
            () -> {
              store.execute(limits);
              return generate(prompt, sampling);
            });
  }

  /**
   * Each {@code token} of a text, and its end, with its probability and {@code surprisal} in bits.
   */
  public Rows score(String text) {
    return rows(language.score(text));
  }

  /** A transformer's rows of {@code nn_attention}. */
  public Rows attention(String text) {
    return rows(language.attention(text));
  }

  /** Rows of {@code token, freq, cosine}, the nearest first. */
  public Rows neighbors(String token, int minFrequency) {
    return rows(language.neighbors(token, minFrequency));
  }

  /** The tokens nearest to {@code b - a + c}. */
  public Rows analogy(String a, String b, String c, int minFrequency) {
    return rows(language.analogy(a, b, c, minFrequency));
  }

  /** A row for each shape of statement in a source: the marked ones first, then the oddest. */
  public Rows audit(String source, @Nullable String text) {
    return audit(source, text, 0).oddest();
  }

  /** The same for only the {@code top} shapes; 0 gives all. */
  public Findings audit(String source, @Nullable String text, int top) {
    return audit(source, text, top, Audit::shapes);
  }

  /**
   * The same, where each shape also has its {@code tokens} and their {@code surprisals} in bits.
   */
  public Findings auditByToken(String source, @Nullable String text, int top) {
    return audit(source, text, top, Audit::shapesByToken);
  }

  private Findings audit(
      String source, @Nullable String text, int top, BiFunction<Audit, Integer, Rows> list) {
    UsageException.unless(top >= 0, "--top must be 0 or more.");
    return engine
        .database()
        .snapshot(
            () -> {
              var scorer = new Scorer(engine, published(), open(source, Expectations.COUNTED));
              Rows audit = list.apply(new Audit(scorer, text), top);
              report(() -> Audit.notices(audit));
              return Findings.of(audit);
            });
  }

  /** Takes rows of {@link #audit}, which no version then marks while the same users run them. */
  public void accept(Rows shapes) {
    Audit.accept(engine, name, shapes);
  }

  /** The SQL that trains it. */
  public String trainingSql() {
    return engine
        .database()
        .snapshot(() -> engine.describeStep(store.plan(published())).toString());
  }

  /** The views that score with it. They fail while no model has its name. */
  public List<String> views() {
    return Views.names(engine, name);
  }

  /** Brings back the version before, with its views. A second rollback undoes the first. */
  public void rollBack() {
    try (Lease lease = engine.lease(name)) {
      lease.hold(
          () -> {
            store.rollBack(name);
            Views.of(engine).refresh(name);
          });
    }
  }

  /** Writes all of it to a text file, which {@link Sqlgrad#importModel} reads on any engine. */
  public void export(Path file) {
    engine.database().snapshot(() -> ModelFile.write(file, name, new Export(store, published())));
  }

  /** Hands over the statements that would store it in an engine's current schema. */
  public void inserts(Dialect dialect, Consumer<String> script) {
    engine
        .database()
        .snapshot(
            () -> {
              Version version = published();
              Inserts.script(
                  dialect.jdbc().modelScript(name, version.network()),
                  name,
                  new Export(store, version),
                  script);
            });
  }

  public void drop() {
    try (Lease lease = engine.lease(name)) {
      lease.hold(
          () -> {
            store.drop(name);
            engine.inference().forget(name, !Views.names(engine, name).isEmpty());
          });
    }
  }

  private Version published() {
    return store.published(name);
  }

  private <T> T on(String source, Function<Scorer, T> work) {
    return engine.database().snapshot(() -> work.apply(scorer(source)));
  }

  private void with(String source, Consumer<Scorer> work) {
    engine.database().snapshot(() -> work.accept(scorer(source)));
  }

  private Scorer scorer(String source) {
    Scorer scorer = quietScorer(source);
    report(() -> Fallbacks.of(scorer));
    return scorer;
  }

  private Scorer quietScorer(String source) {
    var values = new VersionValues(store, published());
    return new Scorer(engine, values.version(), open(source, values.expectations()));
  }

  private Source open(String source, Expectations expectations) {
    Source opened = Source.open(engine, source, files, expectations);
    report(opened::notices);
    return opened;
  }

  private void report(Supplier<List<String>> notices) {
    if (listener != null) {
      notices.get().forEach(listener::notice);
    }
  }

  private Rows own(String view, String order) {
    return rows(
        Sql.of(
            "SELECT * FROM {} WHERE model = {} ORDER BY {}",
            engine.schema().child(view),
            name,
            Sql.identifier(order)));
  }

  private Rows rows(Sql query) {
    return store.snapshot(query);
  }
}
