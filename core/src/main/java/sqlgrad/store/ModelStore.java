package sqlgrad.store;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import sqlgrad.engine.Engine;
import sqlgrad.engine.JdbcEngine;
import sqlgrad.engine.Lease;
import sqlgrad.engine.Plan;
import sqlgrad.engine.Version;
import sqlgrad.model.option.Option;
import sqlgrad.nn.Layer;
import sqlgrad.nn.Network;
import sqlgrad.nn.Objective;
import sqlgrad.nn.Optimizer;
import sqlgrad.nn.RateSchedule;
import sqlgrad.nn.Recipe;
import sqlgrad.sql.Database;
import sqlgrad.sql.Row;
import sqlgrad.sql.Rows;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;
import sqlgrad.sql.Template;

/** Reads and changes the stored tables. Change a model only while holding its lease. */
public final class ModelStore {
  private final Engine engine;

  public ModelStore(Engine engine) {
    this.engine = engine;
  }

  /** What runs the statements that read only the stored tables. */
  public JdbcEngine engine() {
    return engine.storage().engine();
  }

  /** The engine whose models these are. */
  Engine owner() {
    return engine;
  }

  public Template template(String path) {
    return VersionStatements.fill(engine().template(path), engine().syntax());
  }

  public Rows rows(Sql query) {
    return engine().database().rows(query);
  }

  /** The same, outside a transaction. */
  public Rows snapshot(Sql query) {
    Database database = engine().database();
    return database.snapshot(() -> database.rows(query));
  }

  public void execute(Sql statement) {
    engine().database().execute(statement);
  }

  /** A version's rows of a table, in the order of its key. */
  public Rows rows(StoredTable table, int version) {
    return rows(
        Sql.of(
            "SELECT * FROM {} WHERE version = {} ORDER BY {}",
            name(table),
            version,
            Sql.join(", ", table.key(), Field::sql)));
  }

  public Sql name(StoredTable table) {
    return table.in(Sql.of("{}", engine.schema()));
  }

  public List<String> names() {
    return rows(Sql.of("SELECT model FROM {} ORDER BY model", name(StoredTable.NAME)))
        .texts("model");
  }

  /** A row for each model that is ready, and for each that is in training or was interrupted. */
  public Rows models() {
    return snapshot(
        template("store/models.sql").with("in_training", engine.storage().inTraining()).sql());
  }

  public static SqlgradException missing(String model) {
    return new SqlgradException("there is no model \"" + model + "\".");
  }

  /** The version that a name points to. */
  public Version published(String model) {
    Object id = pointers(model).get("version");
    if (id == null) {
      throw new SqlgradException(
          "model \""
              + model
              + "\" has not finished training. If it was interrupted, use train --resume.");
    }
    return version(((Number) id).intValue());
  }

  /** A model's row of {@code nn_name}. */
  public Row pointers(String model) {
    return rows(Sql.of("SELECT * FROM {} WHERE model = {}", name(StoredTable.NAME), model)).stream()
        .findFirst()
        .orElseThrow(() -> missing(model));
  }

  public boolean isPublished(String model) {
    return pointers(model).get("version") != null;
  }

  public Version version(int id) {
    return version(rows(StoredTable.VERSION, id).only());
  }

  Version version(Row row) {
    int id = row.integer("version");
    Map<Integer, Network.Sized> layers = new LinkedHashMap<>();
    for (Row size : rows(StoredTable.VERSION_LAYER, id)) {
      layers
          .computeIfAbsent(
              size.integer("layer"),
              number -> new Network.Sized(number, layer(row, size.text("kind")), new HashMap<>()))
          .sizes()
          .put(size.text("dimension"), size.integer("size"));
    }
    return new Version(
        row, new Network(List.copyOf(layers.values()), row.constant("loss", Objective.class)));
  }

  private static Layer layer(Row version, String kind) {
    return Layer.ofKind(kind)
        .orElseThrow(
            () ->
                new SqlgradException(
                    "model \"%s\" has a layer of kind \"%s\", which this sqlgrad does not know. Upgrade sqlgrad."
                        .formatted(version.text("model"), kind)));
  }

  public Plan plan(Version version) {
    Row row =
        rows(Sql.of(
                "SELECT * FROM {}.nn_version_recipe WHERE version = {}",
                engine.schema(),
                version.id()))
            .only();
    return new Plan(
        version,
        new Recipe(
            row.constant("optimizer", Optimizer.class),
            row.number("lr"),
            row.number("token_boost"),
            row.constant("schedule", RateSchedule.class),
            row.number("weight_decay"),
            row.integer("batch"),
            row.integer("negatives"),
            row.integer("shares"),
            row.count("seed"),
            row.flag("shuffle")),
        row.get("staged_batches") == null
            ? version.row().count("batches")
            : row.count("staged_batches"));
  }

  /** A version's classes or tokens, in the order of the network's outputs. */
  public List<String> labels(Version version) {
    return rows(StoredTable.VERSION_LABEL, version.id()).texts("label");
  }

  /** The values of a version's options, apart from lists. */
  public Map<Option, String> options(int version) {
    Map<Option, String> values = new EnumMap<>(Option.class);
    for (Row row : rows(StoredTable.VERSION_OPTION, version)) {
      if (row.integer("place") == 0 && row.get("value") != null) {
        Option.named(row.text("name")).ifPresent(option -> values.put(option, row.text("value")));
      }
    }
    return values;
  }

  /** Stores a run's version, with the options that it was given. */
  public void begin(String model, int version, Map<Option, List<String>> options) {
    execute(template("train/begin.sql").with("model", model).with("version", version).sql());
    List<List<?>> rows = new ArrayList<>();
    options.forEach(
        (option, values) -> {
          boolean list = option.domain().isList();
          rows.add(Arrays.asList(version, option, 0, list ? null : values.get(0)));
          for (int k = 0; list && k < values.size(); k++) {
            rows.add(List.of(version, option, k + 1, values.get(k)));
          }
        });

    for (int from = 0; from < rows.size(); from += Inserts.ROWS_PER_STATEMENT) {
      List<List<?>> some =
          rows.subList(from, Math.min(rows.size(), from + Inserts.ROWS_PER_STATEMENT));
      execute(
          Sql.of(
              "INSERT INTO {} VALUES\n  {}",
              name(StoredTable.VERSION_OPTION),
              Sql.rows(some, row -> row)));
    }
  }

  public void set(int version, Option option, String value) {
    set(version, option, 0, value);
  }

  private void set(int version, Option option, int place, String value) {
    execute(
        Sql.of(
            "UPDATE {} SET value = {} WHERE version = {} AND name = {} AND place = {}",
            name(StoredTable.VERSION_OPTION),
            value,
            version,
            option,
            place));
  }

  /** Gives each column that an option names the exact name that it has in the source. */
  public void respell(int version, UnaryOperator<String> exact) {
    for (Row row : rows(StoredTable.VERSION_OPTION, version)) {
      Option option = Option.named(row.text("name")).orElseThrow();
      if (option.domain().namesColumns()
          && row.get("value") instanceof String typed
          && !exact.apply(typed).equals(typed)) {
        set(version, option, row.integer("place"), exact.apply(typed));
      }
    }
  }

  public void drop(String model) {
    execute(template("store/drop.sql").with("model", model).with("version", 0).sql());
  }

  /** Exchanges the published version with the one before. */
  public void rollBack(String model) {
    if (pointers(model).get("previous") == null) {
      throw new SqlgradException("model \"" + model + "\" has no earlier version.");
    }
    execute(template("store/rollback.sql").with("model", model).sql());
  }

  /** Changes rows that belong to a model's name. Without transactions, that takes its lease. */
  public void change(String model, Sql statement) {
    if (!engine.capabilities().distributed()) {
      execute(statement);
      return;
    }
    try (Lease lease = engine.lease(model)) {
      lease.hold(() -> execute(statement));
    }
  }
}
