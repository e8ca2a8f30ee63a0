package sqlgrad.engine;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import sqlgrad.nn.Layer;
import sqlgrad.nn.Loss;
import sqlgrad.nn.Network;
import sqlgrad.nn.Optimizer;
import sqlgrad.nn.RateSchedule;
import sqlgrad.nn.Recipe;
import sqlgrad.sql.Database;
import sqlgrad.sql.Name;
import sqlgrad.sql.Row;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;

/** The life of a version in the stored tables. Change them only while holding the lease. */
public final class Store {
  /** The columns of {@code nn_version_layer} that hold a layer's dimensions. */
  public static final List<String> SIZES = List.of("inputs", "units", "tokens");

  private final Engine engine;
  private final Database database;
  private final Name schema;

  public Store(Engine engine) {
    this.engine = engine;
    this.database = engine.database();
    this.schema = engine.schema();
  }

  public int nextId() {
    Sql query = Sql.of("SELECT nextval({}) AS id", schema.child("nn_version_id").quoted());
    return database.row(query).integer("id");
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
    row.put("loss", version.network().loss());
    row.put("optimizer", recipe.optimizer());
    row.put("lr", recipe.rate());
    row.put("schedule", recipe.schedule());
    row.put("weight_decay", recipe.weightDecay());
    row.put("batch", recipe.batch());
    row.put("epochs", recipe.epochs());
    row.put("seed", recipe.seed());
    row.put("shuffle", recipe.shuffle());
    row.put("examples", version.examples());
    insert("nn_version", version, row);
    for (Network.Sized layer : version.network().layers()) {
      Map<String, Object> values = new LinkedHashMap<>(layer.sizes());
      values.put("layer", layer.number());
      values.put("kind", layer.layer().kind());
      insert("nn_version_layer", version, values);
    }
    database.execute(
        Sql.of(
            "INSERT INTO {}.nn_name (model) VALUES ({}) ON CONFLICT DO NOTHING",
            schema,
            version.model()));
    database.execute(
        engine
            .shared("initialise.sql")
            .with("version", version.id())
            .with("seed", recipe.seed())
            .with("slots", Sql.array(recipe.optimizer().slots()))
            .sql());
  }

  /** Points the model's name at a version's checkpoint, and deletes what it pointed to. */
  public void publish(Version version) {
    database.execute(
        engine
            .shared("publish.sql")
            .with("version", version.id())
            .with("model", version.model())
            .sql());
    sweep(version.model());
  }

  /** Sets the checkpoint aside as the weights to publish. */
  public void keep(Version version, int epoch) {
    database.execute(
        engine.shared("keep.sql").with("version", version.id()).with("epoch", epoch).sql());
  }

  public void drop(String model) {
    database.execute(engine.shared("drop.sql").with("model", model).sql());
    sweep(model);
  }

  /** Deletes the versions of a model that are not published. */
  public void sweep(String model) {
    database.execute(sweep(engine.shared("sweep.sql"), Sql.of("{}", model)));
  }

  public static Sql sweep(Template statements, Sql model) {
    Template filled = statements.with("model", model);
    return filled.with("unpublished", filled.reading(Store.class, "unpublished.sql").sql()).sql();
  }

  /** The row of {@code nn_version} that a name points to. */
  public Optional<Row> published(String model) {
    Sql query =
        Sql.of(
            "SELECT v.* FROM {}.nn_name AS n JOIN {}.nn_version AS v USING (version) WHERE n.model = {}",
            schema,
            schema,
            model);
    return database.rows(query).stream().findFirst();
  }

  public Version read(Row row) {
    int id = row.integer("version");
    List<Network.Sized> layers = new ArrayList<>();
    for (Row layer : database.rows(Sql.of("{} ORDER BY layer", rows("nn_version_layer", id)))) {
      Map<String, Integer> sizes = new HashMap<>();
      SIZES.stream()
          .filter(size -> layer.get(size) != null)
          .forEach(size -> sizes.put(size, layer.integer(size)));
      layers.add(
          new Network.Sized(layer.integer("layer"), Layer.ofKind(layer.text("kind")), sizes));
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
    var network = new Network(layers, row.constant("loss", Loss.class));
    return new Version(id, row.text("model"), network, recipe, row.count("examples"));
  }

  /** A query for one version's rows of a stored table. */
  public Sql rows(String table, int version) {
    return Sql.of("SELECT * FROM {}.{} WHERE version = {}", schema, Sql.identifier(table), version);
  }

  private void insert(String table, Version version, Map<String, Object> row) {
    database.execute(
        Sql.of(
            "INSERT INTO {} (version, {}) VALUES ({}, {})",
            schema.child(table),
            Sql.join(", ", row.keySet().stream().map(Sql::identifier).toList()),
            version.id(),
            Sql.join(", ", row.values())));
  }
}
