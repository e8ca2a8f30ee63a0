package sqlgrad.engine.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import sqlgrad.engine.Script;
import sqlgrad.engine.duckdb.DuckDb;
import sqlgrad.sql.Database;
import sqlgrad.sql.Row;
import sqlgrad.sql.Rows;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;
import sqlgrad.store.Installer;
import sqlgrad.store.Migration;
import sqlgrad.store.ModelStore;
import sqlgrad.store.StoredTable;

/**
 * The stored tables in the warehouse, and their working copy in DuckDB. Each model has a folder of
 * {@link Commits}, and a commit has a Parquet file for each table.
 */
final class WarehouseStore implements AutoCloseable {

  /** A model's rows are found through {@code nn_version}, so that comes last. */
  private static final List<StoredTable> TABLES =
      Stream.concat(
              Stream.of(StoredTable.values()).filter(StoredTable::belongsToName),
              StoredTable.ofVersions().stream())
          .toList();

  private record Copy(String model, Path commit) {}

  private final Warehouse warehouse;
  private final Path home;
  private final Path models;
  private final Path versionIds;
  private final DuckDb duckdb;

  /** What DuckDB holds, by the name of the model's folder. */
  private final Map<String, Copy> copies = new HashMap<>();

  WarehouseStore(Warehouse warehouse, @Nullable String schema) {
    this.warehouse = warehouse;
    this.home =
        schema == null
            ? warehouse.root()
            : new Path(warehouse.root(), schema.toLowerCase(Locale.ROOT) + ".db");
    models = new Path(home, "nn_models");
    versionIds = new Path(home, "nn_version_ids");
    duckdb = DuckDb.installedInMemory(schema);
  }

  /** Outside a transaction, it first catches up with what other processes have committed. */
  DuckDb current() {
    while (!duckdb.database().isInTransaction()) {
      Map<String, Path> latest = latest();
      try {
        catchUp(latest);
        break;
      } catch (SqlgradException e) {
        // A commit is deleted when the next is made, perhaps while it is being read.
        if (latest.equals(latest())) {
          throw e;
        }
      }
    }
    return duckdb;
  }

  DuckDb lastSeen() {
    return duckdb;
  }

  Path folder(String model) {
    String legible = model.replaceAll("[^A-Za-z0-9]+", "_").replaceFirst("^(.{40}).*", "$1");
    return new Path(models, legible + "-" + UUID.nameUUIDFromBytes(model.getBytes(UTF_8)));
  }

  /** The models whose folder a live process has claimed. */
  List<String> claimed() {
    current();
    return copies.values().stream()
        .filter(
            copy -> Claim.in(warehouse, copy.commit.getParent()).stream().anyMatch(Claim::isAlive))
        .map(Copy::model)
        .toList();
  }

  /** Writes a model's rows as its next commit. The check runs just before that counts. */
  void commit(String model, Runnable check) {
    var commits = new Commits(warehouse, folder(model));
    if (duckdb.database().count("SELECT * {}", rows(StoredTable.NAME, model)) == 0) {
      check.run();
      commits.clear();
      copies.remove(commits.folder().getName());
    } else {
      Path commit =
          commits.add(
              next -> {
                write(model, next);
                check.run();
              });
      copies.put(commits.folder().getName(), new Copy(model, commit));
    }
  }

  int nextVersion() {
    Sql highest =
        Sql.of("SELECT coalesce(max(version), 0) AS id FROM {}.nn_version", duckdb.schema());
    return Math.toIntExact(
        new Commits(warehouse, versionIds).takeNumber(duckdb.database().row(highest).count("id")));
  }

  /** Removes the folder of a model that was dropped, or never stored. */
  void tidy(String model) {
    try {
      warehouse.files().delete(folder(model), false);
    } catch (IOException e) {
      // It is not empty.
    }
  }

  boolean exists() {
    return warehouse.has(models);
  }

  void create() {
    warehouse.attempt(() -> warehouse.files().mkdirs(models));
  }

  void destroy() {
    warehouse.delete(models);
    warehouse.delete(versionIds);
  }

  private Map<String, Path> latest() {
    Map<String, Path> latest = new HashMap<>();
    for (FileStatus folder : warehouse.list(models)) {
      new Commits(warehouse, folder.getPath())
          .latest()
          .ifPresent(commit -> latest.put(folder.getPath().getName(), commit));
    }
    return latest;
  }

  private void catchUp(Map<String, Path> latest) {
    for (Map.Entry<String, Copy> copy : List.copyOf(copies.entrySet())) {
      if (!copy.getValue().commit.equals(latest.get(copy.getKey()))) {
        TABLES.forEach(
            table -> duckdb.database().execute("DELETE {}", rows(table, copy.getValue().model)));
        copies.remove(copy.getKey());
      }
    }
    latest.forEach(
        (folder, commit) ->
            copies.computeIfAbsent(
                folder,
                unused -> new Copy(duckdb.database().transaction(() -> read(commit)), commit)));
  }

  private void write(String model, Path commit) {
    Database database = duckdb.database();
    warehouse.upload(
        database, Sql.of("SELECT {} AS format", Script.FORMAT), file(commit, StoredTable.FORMAT));
    List<Sql> filled =
        TABLES.stream()
            .map(table -> Sql.of("(SELECT {} AS name {} LIMIT 1)", table, rows(table, model)))
            .toList();
    for (Row row : database.rows(Sql.join(" UNION ALL ", filled))) {
      StoredTable table = row.constant("name", StoredTable.class);
      warehouse.upload(database, Sql.of("SELECT * {}", rows(table, model)), file(commit, table));
    }
  }

  private String read(Path commit) {
    Database database = duckdb.database();
    int format = load(commit, StoredTable.FORMAT, Sql.EMPTY).only().integer("format");
    Installer.requireKnown(format, "in " + home);
    Sql names = Sql.of("SELECT model FROM {}.nn_name", duckdb.schema());
    List<Row> before = database.rows(names).list();
    Migration.load(
        duckdb,
        format,
        () ->
            TABLES.stream()
                .filter(table -> warehouse.has(file(commit, table)))
                .forEach(
                    table ->
                        load(
                            commit,
                            table,
                            Sql.of(
                                "INSERT INTO {} BY NAME",
                                duckdb.schema().child(table.sqlName())))));
    if (!new Commits(warehouse, commit.getParent()).counts(commit)) {
      throw new SqlgradException(commit + " was deleted while it was being read.");
    }
    String model =
        database.rows(names).stream()
            .filter(row -> !before.contains(row))
            .findFirst()
            .orElseThrow()
            .text("model");
    var store = new ModelStore(duckdb);
    database
        .rows("SELECT * {}", rows(StoredTable.VERSION, model))
        .forEach(row -> duckdb.admit(store.version(row.integer("version")).network()));
    return model;
  }

  private Rows load(Path commit, StoredTable table, Sql into) {
    return warehouse.download(
        file(commit, table),
        Long.MAX_VALUE,
        local -> duckdb.database().rows("{} FROM read_parquet({})", into, local.toString()));
  }

  private Sql rows(StoredTable table, String model) {
    Sql own = Sql.of("model = {}", model);
    return Sql.of(
        "FROM {} WHERE {}",
        duckdb.schema().child(table.sqlName()),
        table.belongsToName()
            ? own
            : Sql.of(
                "version IN (SELECT version FROM {}.nn_version WHERE {})", duckdb.schema(), own));
  }

  private static Path file(Path commit, StoredTable table) {
    return new Path(commit, table.sqlName() + ".parquet");
  }

  @Override
  public void close() {
    duckdb.close();
  }
}
