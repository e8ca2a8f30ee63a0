package sqlgrad.model;

import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import sqlgrad.data.FileOptions;
import sqlgrad.data.IfExists;
import sqlgrad.data.Loader;
import sqlgrad.data.Source;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Lease;
import sqlgrad.engine.Store;
import sqlgrad.sql.Cancelled;
import sqlgrad.sql.Database;
import sqlgrad.sql.Row;
import sqlgrad.sql.Rows;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;
import sqlgrad.sql.UsageException;

/** A model's name. Each call is a query, answered by the version that is published at the time. */
public final class Model {
  private static final String NEAREST_FIRST =
      "ORDER BY cosine DESC NULLS LAST, token COLLATE \"C\"";

  private final Engine engine;
  private final FileOptions files;
  private final Store store;
  private final String name;

  Model(Engine engine, String name, FileOptions files) {
    this.files = files;
    this.engine = engine;
    this.store = new Store(engine);
    this.name = name;
    if (!store.names().contains(name)) {
      throw Stored.missing(name);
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
        .orElseThrow(() -> Stored.missing(name));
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
    return engine.database().snapshot(() -> published().labels());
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
    try {
      return on(
          source, (model, rows) -> Evaluation.metrics(engine, model, model.encoding(text), rows));
    } catch (Cancelled e) {
      throw e;
    } catch (SqlgradException e) {
      // Only now is it worth a second pass to say what is wrong with the rows.
      with(source, (model, rows) -> Evaluation.verify(engine, model.encoding(text), rows));
      throw e;
    }
  }

  /** Hands a reader each row of a source with its prediction. */
  public void predict(String source, BiConsumer<List<String>, Iterator<Row>> reader) {
    with(
        source,
        (model, rows) -> engine.database().stream(new Prediction(model, rows).query(), reader));
  }

  /** Writes each row of a source, with its prediction, to a table. */
  public void predictInto(String source, String table, IfExists ifExists) {
    with(
        source,
        (model, rows) -> {
          rows.requireOther(engine, table);
          if (ifExists == IfExists.REPLACE) {
            rows.requireIndependent(engine, table);
          }
          Loader.write(engine, table, new Prediction(model, rows).query(), ifExists);
        });
  }

  /** Leaves a view that scores a source's current rows, and switches when the model is replaced. */
  public void createView(String source, String view) {
    createView(source, view, false);
  }

  public void createView(String source, String view, boolean replace) {
    with(source, (model, rows) -> new Views(engine, name).create(view, rows, replace));
  }

  /** For each row, the {@code top} columns that drove its prediction most; 0 gives all. */
  public Rows explain(String source, int top) {
    UsageException.unless(top >= 0, "--top must be 0 or more.");
    return on(
        source,
        (model, rows) -> Explanation.of(model, rows).byRow(top == 0 ? Integer.MAX_VALUE : top));
  }

  /** Rows of {@code column, importance}. */
  public Rows importance(String source) {
    return on(source, (model, rows) -> Explanation.of(model, rows).overall());
  }

  /** Each {@code label} with its {@code probability}, the likeliest first. */
  public Rows predict(double... input) {
    return rows(
        Sql.of(
            "SELECT * FROM {}.nn_predict({}, {}) ORDER BY probability DESC, label",
            engine.schema(),
            name,
            engine.keeper().syntax().vector(input)));
  }

  /** Every token with its probability {@code p} of coming next, the likeliest first. */
  public Rows next(String prompt) {
    return rows(
        Sql.of(
            "SELECT * FROM {}.nn_next_token({}, {}) ORDER BY p DESC, token_id",
            engine.schema(),
            name,
            prompt));
  }

  /** Rows of {@code sample_no, generated, tokens}. */
  public Rows generate(String prompt, Sampling sampling) {
    List<Number> settings =
        List.of(
            sampling.maxTokens(),
            sampling.temperature(),
            sampling.topK(),
            sampling.samples(),
            sampling.seed());
    return rows(
        engine.syntax().generate(engine.schema().child("nn_generate"), name, prompt, settings));
  }

  /** The same, with only the database's own tables after FROM, JOIN, INTO and UPDATE. */
  public Rows generateFromCatalog(String prompt, Sampling sampling) {
    List<String> tables =
        engine
            .database()
            .rows(engine.template(Model.class, "catalog.sql").with("model", name).sql())
            .stream()
            .map(row -> row.text("token"))
            .filter(token -> engine.catalog().find(token).isPresent())
            .toList();
    if (tables.isEmpty()) {
      throw new SqlgradException("model \"" + name + "\" knows none of this database's tables.");
    }
    Sql limits =
        engine
            .template(Model.class, "follow_tables.sql")
            .with("model", name)
            .with("tables", Sql.column(tables))
            .sql();
    return engine
        .database()
        .rehearse(
            () -> {
              engine.keeper().database().execute(limits);
              return generate(prompt, sampling);
            });
  }

  /**
   * Each {@code token} of a text, and its end, with its probability and {@code surprisal} in bits.
   */
  public Rows score(String text) {
    return rows(
        Sql.of("SELECT * FROM {}.nn_score({}, {}) ORDER BY pos", engine.schema(), name, text));
  }

  /** A transformer's rows of {@code nn_attention}. */
  public Rows attention(String text) {
    return rows(
        Sql.of(
            "SELECT * FROM {}.nn_attention({}, {}) ORDER BY layer, head, pos, attended_pos",
            engine.schema(),
            name,
            text));
  }

  /** Rows of {@code token, freq, cosine}, the nearest first. */
  public Rows neighbors(String token, int minFrequency) {
    return rows(
        Sql.of(
            "SELECT * FROM {}.nn_neighbors({}, {}, {}) " + NEAREST_FIRST,
            engine.schema(),
            name,
            token,
            minFrequency));
  }

  /** The tokens nearest to {@code b - a + c}. */
  public Rows analogy(String a, String b, String c, int minFrequency) {
    return rows(
        Sql.of(
            "SELECT * FROM {}.nn_analogy({}, {}, {}, {}, {}) " + NEAREST_FIRST,
            engine.schema(),
            name,
            a,
            b,
            c,
            minFrequency));
  }

  /** A row for each shape of statement in a source, the oddest first. */
  public Rows audit(String source, @Nullable String text) {
    return audit(source, text, 0).oddest();
  }

  /** The same for only the {@code top} shapes; 0 gives all. */
  public Findings audit(String source, @Nullable String text, int top) {
    UsageException.unless(top >= 0, "--top must be 0 or more.");
    return on(source, (model, rows) -> Audit.of(model, rows, text, top));
  }

  /** Takes rows of {@link #audit}, whose shapes are then never marked, even by a later version. */
  public void accept(Rows shapes) {
    Audit.accept(engine, name, shapes);
  }

  /** The SQL that trains it. */
  public String trainingSql() {
    return engine.database().snapshot(() -> engine.describeStep(published().version()).toString());
  }

  /** The views that score with it. They fail while no model has its name. */
  public List<String> views() {
    return new Views(engine, name).names();
  }

  /** Brings back the version before, with its views. A second rollback undoes the first. */
  public void rollBack() {
    try (Lease lease = engine.lease(name)) {
      lease.hold(
          () -> {
            if (!store.rollBack(name)) {
              throw new SqlgradException("model \"" + name + "\" has no earlier version.");
            }
            new Views(engine, name).refresh();
          });
    }
  }

  /** Writes all of it to a text file, which {@link Sqlgrad#importModel} reads on any engine. */
  public void export(Path file) {
    engine.database().snapshot(() -> ModelFile.write(file, name, new Export(published())));
  }

  /** Hands over the statements that would store it in an engine's current schema. */
  public void inserts(Dialect dialect, Consumer<String> script) {
    engine.database().snapshot(() -> Inserts.script(dialect, published(), script));
  }

  public void drop() {
    try (Lease lease = engine.lease(name)) {
      lease.hold(() -> store.drop(name));
    }
  }

  private Stored published() {
    return Stored.published(engine, name);
  }

  private <T> T on(String source, BiFunction<Stored, Source, T> work) {
    return engine
        .database()
        .snapshot(() -> work.apply(published(), Source.open(engine, source, files)));
  }

  private void with(String source, BiConsumer<Stored, Source> work) {
    engine.database().snapshot(() -> work.accept(published(), Source.open(engine, source, files)));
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
    Database database = engine.keeper().database();
    return database.snapshot(() -> database.rows(query));
  }
}
