package sqlgrad.engine;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import sqlgrad.nn.Layer;
import sqlgrad.nn.Network;
import sqlgrad.nn.Objective;
import sqlgrad.nn.Optimizer;
import sqlgrad.nn.RateSchedule;
import sqlgrad.nn.Recipe;
import sqlgrad.sql.Database;
import sqlgrad.sql.Name;
import sqlgrad.sql.Row;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;

/** The life of a version in the stored tables. Change them only while holding the lease. */
public final class Store {
  /** The columns of {@code nn_version_layer} that hold a layer's dimensions. */
  public static final List<String> SIZES =
      List.of("inputs", "units", "tokens", "heads", "head_width", "hidden");

  private final Engine engine;

  private final Name schema;
  private final Versions versions;

  public Store(Engine engine) {
    this.engine = engine;

    this.schema = engine.schema();
    this.versions = engine.versions();
  }

  /**
   * Stores a version at step 0.
   *
   * @param encoding the columns of {@code nn_version} that say how a row becomes an example
   */
  public void create(Version version, Map<String, Object> encoding) {
    Recipe recipe = version.recipe();
    Map<String, Object> row = new LinkedHashMap<>(encoding);
    row.put("model", version.model());
    row.put("origin", version.id());
    row.put("loss", version.network().objective());
    row.put("created_at", Sql.of("current_timestamp"));
    row.put("steps", 0);
    row.putAll(plan(version));
    insert("nn_version", version, row);
    for (Network.Sized layer : version.network().layers()) {
      Map<String, Object> values = new LinkedHashMap<>(layer.sizes());
      values.put("layer", layer.number());
      values.put("kind", layer.layer().kind());
      insert("nn_version_layer", version, values);
    }
    name(version.model());
    database()
        .execute(
            engine
                .keeper()
                .shared("initialise.sql")
                .with("version", version.id())
                .with("seed", recipe.seed())
                .with("slots", Sql.array(recipe.optimizer().slots()))
                .sql());
  }

  /** Stores a name that points to nothing yet, unless it is there. */
  public void name(String model) {
    database()
        .execute(
            Sql.of(
                "INSERT INTO {}.nn_name (model) SELECT {} WHERE NOT EXISTS (SELECT 1 FROM {}.nn_name WHERE model = {})",
                schema,
                model,
                schema,
                model));
  }

  /** Copies a published version into an unfinished one, and returns its number. */
  public int fork(int parent) {
    int child = engine.nextVersion();
    database().execute(versions.fork(Sql.of("{}", parent), Sql.of("{}", child)));
    return child;
  }

  /** Stores another recipe or position for an unfinished version. */
  public void replan(Version version) {
    update(version.id(), plan(version));
  }

  public void update(int version, Map<String, ? extends @Nullable Object> columns) {
    List<Sql> assignments = new ArrayList<>();
    columns.forEach(
        (column, value) -> assignments.add(Sql.of("{} = {}", Sql.identifier(column), value)));
    database()
        .execute(
            Sql.of(
                "UPDATE {}.nn_version SET {} WHERE version = {}",
                schema,
                Sql.join(", ", assignments),
                version));
  }

  /** Points a model's name at a version, and keeps only the one before. */
  public void publish(String model, int version) {
    engine.keeper().admit(read(row(version)).network());
    database()
        .execute(
            engine
                .keeper()
                .shared("publish.sql")
                .with("version", version)
                .with("model", model)
                .sql());
    sweep(model);
    if (database().count(rows("nn_held_out", version)) > 0) {
      database()
          .execute(
              versions.calibrate(
                  Sql.of("{}", version),
                  texts -> engine.keeper().inference().scoreTokens(model, texts)));
    }
  }

  /** Whether the weights that were set aside are those of the model's published version. */
  public boolean repeatsPublished(Version version) {
    Function<Integer, Sql> lines =
        id ->
            Sql.of(
                "SELECT layer, parameter, slot, i, elements FROM {} WHERE version = {}",
                engine.tensors(),
                id);
    return published(version.model())
        .filter(
            old ->
                database()
                        .count(
                            Sql.of(
                                "{} EXCEPT {}",
                                lines.apply(version.id()),
                                lines.apply(old.integer("version"))))
                    == 0)
        .isPresent();
  }

  /** Exchanges the published version with the one before, if there is one. */
  public boolean rollBack(String model) {
    Sql condition = Sql.of("WHERE model = {} AND previous IS NOT NULL", model);
    database()
        .execute(
            Sql.of(
                "UPDATE {}.nn_name SET version = previous, previous = version {}",
                schema,
                condition));
    return database().count(Sql.of("SELECT model FROM {}.nn_name {}", schema, condition)) > 0;
  }

  /** Sets the checkpoint aside as the weights to publish. No epoch means the last. */
  public void keep(Version version, @Nullable Integer epoch) {
    database()
        .execute(
            engine
                .keeper()
                .shared("keep.sql")
                .with("version", version.id())
                .with("epoch", epoch)
                .sql());
  }

  /** Undoes {@link #keep}. */
  public void forgetBest(int version) {
    database()
        .execute(Sql.of("DELETE FROM {}.nn_version_tensor WHERE version = {}", schema, version));
    update(version, Collections.singletonMap("kept_epoch", null));
  }

  public void drop(String model) {
    database().execute(engine.keeper().shared("drop.sql").with("model", model).sql());
    sweep(model);
  }

  /** Deletes a model's unfinished version. */
  public void sweep(String model) {
    database().execute(versions.sweep(Sql.of("{}", model)));
  }

  public List<String> names() {
    return database().rows(Sql.of("SELECT model FROM {}.nn_name ORDER BY model", schema)).stream()
        .map(row -> row.text("model"))
        .toList();
  }

  /** The row of {@code nn_version} that a name points to. */
  public Optional<Row> published(String model) {
    return among(Sql.of("SELECT version FROM {}.nn_name WHERE model = {}", schema, model));
  }

  /** The row of a version that is being trained, or was interrupted. */
  public Optional<Row> unfinished(String model) {
    return among(versions.unfinished(Sql.of("{}", model)));
  }

  public Row row(int version) {
    return database().row(rows("nn_version", version));
  }

  public Version read(Row row) {
    int id = row.integer("version");
    List<Network.Sized> layers = new ArrayList<>();
    for (Row layer : database().rows(Sql.of("{} ORDER BY layer", rows("nn_version_layer", id)))) {
      Map<String, Integer> sizes = new HashMap<>();
      SIZES.stream()
          .filter(size -> layer.get(size) != null)
          .forEach(size -> sizes.put(size, layer.integer(size)));
      Layer kind =
          Layer.ofKind(layer.text("kind"))
              .orElseThrow(
                  () ->
                      new SqlgradException(
                          "model \"%s\" has a layer of kind \"%s\", which this sqlgrad does not know. Upgrade sqlgrad."
                              .formatted(row.text("model"), layer.text("kind"))));
      layers.add(new Network.Sized(layer.integer("layer"), kind, sizes));
    }
    var recipe =
        new Recipe(
            row.constant("optimizer", Optimizer.class),
            row.number("lr"),
            row.constant("schedule", RateSchedule.class),
            row.number("weight_decay"),
            row.integer("batch"),
            row.integer("epochs"),
            row.count("seed"),
            row.flag("shuffle"));
    var network = new Network(layers, row.constant("loss", Objective.class));
    return new Version(
        id,
        row.text("model"),
        network,
        recipe,
        row.count("examples"),
        row.count("prior_steps"),
        row.integer("prior_epochs"));
  }

  /** A query for one version's rows of a stored table. */
  public Sql rows(String table, int version) {
    return Sql.of("SELECT * FROM {}.{} WHERE version = {}", schema, Sql.identifier(table), version);
  }

  private Database database() {
    return engine.keeper().database();
  }

  private Optional<Row> among(Sql ids) {
    return database()
        .rows(Sql.of("SELECT * FROM {}.nn_version WHERE version IN ({})", schema, ids))
        .stream()
        .findFirst();
  }

  private static Map<String, Object> plan(Version version) {
    Recipe recipe = version.recipe();
    Map<String, Object> row = new LinkedHashMap<>();
    row.put("optimizer", recipe.optimizer());
    row.put("lr", recipe.rate());
    row.put("schedule", recipe.schedule());
    row.put("weight_decay", recipe.weightDecay());
    row.put("batch", recipe.batch());
    row.put("epochs", recipe.epochs());
    row.put("seed", recipe.seed());
    row.put("shuffle", recipe.shuffle());
    row.put("examples", version.examples());
    row.put("prior_steps", version.priorSteps());
    row.put("prior_epochs", version.priorEpochs());
    return row;
  }

  private void insert(String table, Version version, Map<String, Object> row) {
    database()
        .execute(
            Sql.of(
                "INSERT INTO {} (version, {}) VALUES ({}, {})",
                schema.child(table),
                Sql.join(", ", row.keySet().stream().map(Sql::identifier).toList()),
                version.id(),
                Sql.join(", ", row.values())));
  }
}
