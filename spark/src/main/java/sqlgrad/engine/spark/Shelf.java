package sqlgrad.engine.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import sqlgrad.engine.Installer;
import sqlgrad.engine.Script;
import sqlgrad.engine.Store;
import sqlgrad.engine.StoredTable;
import sqlgrad.engine.duckdb.DuckDb;
import sqlgrad.sql.Database;
import sqlgrad.sql.Row;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;

/**
 * The stored tables in the warehouse, and their working copy in DuckDB. Each model has a folder of
 * numbered commits. A commit is a Parquet file for each table, and counts once it has its marker.
 */
final class Shelf implements AutoCloseable {
  private static final String MARKER = "_SUCCESS";
  private static final List<String> TABLES =
      Stream.concat(Stream.of("nn_checkpoint"), StoredTable.ALL.stream().map(StoredTable::name))
          .filter(table -> !table.equals("nn_format"))
          .sorted(Comparator.comparing("nn_version"::equals))
          .toList();

  private record Copy(String model, Path commit) {}

  private final Warehouse warehouse;
  private final Path home;
  private final DuckDb duckdb;

  /** What DuckDB holds, by the name of the model's folder. */
  private final Map<String, Copy> copies = new HashMap<>();

  Shelf(Warehouse warehouse, @Nullable String schema) {
    this.warehouse = warehouse;
    this.home =
        schema == null
            ? warehouse.root()
            : new Path(warehouse.root(), schema.toLowerCase(Locale.ROOT) + ".db");
    duckdb = DuckDb.open("jdbc:duckdb:", schema);
    duckdb.install(duckdb.script());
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

  DuckDb asItIs() {
    return duckdb;
  }

  Path folder(String model) {
    String legible = model.replaceAll("[^A-Za-z0-9]+", "_").replaceFirst("^(.{40}).*", "$1");
    return new Path(
        home, "nn_models/" + legible + "-" + UUID.nameUUIDFromBytes(model.getBytes(UTF_8)));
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
    Path folder = folder(model);
    List<Path> earlier = commits(folder);
    Path commit =
        new Path(
            folder,
            "%012d-%s"
                .formatted(
                    earlier.isEmpty() ? 1 : number(earlier.get(earlier.size() - 1)) + 1,
                    UUID.randomUUID()));
    if (duckdb.database().count(Sql.of("SELECT * {}", rows("nn_name", model))) == 0) {
      check.run();
      copies.remove(folder.getName());
    } else {
      warehouse.upload(
          duckdb.database(),
          Sql.of("SELECT {} AS format", Script.FORMAT),
          file(commit, "nn_format"));
      Sql filled =
          Sql.join(
              " UNION ALL ",
              TABLES.stream()
                  .map(table -> Sql.of("(SELECT {} AS name {} LIMIT 1)", table, rows(table, model)))
                  .toList());
      for (Row table : duckdb.database().rows(filled)) {
        warehouse.upload(
            duckdb.database(),
            Sql.of("SELECT * {}", rows(table.text("name"), model)),
            file(commit, table.text("name")));
      }
      check.run();
      warehouse.touch(new Path(commit, MARKER));
      copies.put(folder.getName(), new Copy(model, commit));
    }
    // The marker goes first, so that nobody reads what is half deleted.
    earlier.forEach(
        old -> {
          warehouse.delete(new Path(old, MARKER));
          warehouse.delete(old);
        });
  }

  /** Of two that ask at once, at least one sees the other's file and asks again. */
  int nextVersion() {
    Path folder = new Path(home, "nn_version_ids");
    while (true) {
      List<Path> taken = commits(folder);
      int id = taken.isEmpty() ? 1 : Math.toIntExact(number(taken.get(taken.size() - 1)) + 1);
      Path mine = new Path(folder, "%012d-%s".formatted(id, UUID.randomUUID()));
      warehouse.touch(mine);
      if (commits(folder).stream()
          .filter(other -> number(other) >= id)
          .toList()
          .equals(List.of(mine))) {
        taken.forEach(warehouse::delete);
        return id;
      }
    }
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
    return warehouse.has(new Path(home, "nn_models"));
  }

  void create() {
    warehouse.attempt(() -> warehouse.files().mkdirs(new Path(home, "nn_models")));
  }

  void destroy() {
    Stream.of("nn_models", "nn_version_ids")
        .forEach(name -> warehouse.delete(new Path(home, name)));
  }

  private Map<String, Path> latest() {
    Map<String, Path> latest = new HashMap<>();
    for (FileStatus folder : warehouse.list(new Path(home, "nn_models"))) {
      List<Path> seen = List.of();
      // With no marker in sight, a newer commit may have come and gone since the listing.
      for (List<Path> commits = commits(folder.getPath());
          !latest.containsKey(folder.getPath().getName()) && !commits.equals(seen);
          commits = commits(folder.getPath())) {
        seen = commits;
        commits.stream()
            .filter(commit -> warehouse.has(new Path(commit, MARKER)))
            .forEach(commit -> latest.put(folder.getPath().getName(), commit));
      }
    }
    return latest;
  }

  private void catchUp(Map<String, Path> latest) {
    for (Map.Entry<String, Copy> copy : List.copyOf(copies.entrySet())) {
      if (!copy.getValue().commit.equals(latest.get(copy.getKey()))) {
        TABLES.forEach(
            table ->
                duckdb.database().execute(Sql.of("DELETE {}", rows(table, copy.getValue().model))));
        copies.remove(copy.getKey());
      }
    }
    latest.forEach(
        (folder, commit) ->
            copies.computeIfAbsent(
                folder,
                unused -> new Copy(duckdb.database().transaction(() -> read(commit)), commit)));
  }

  private String read(Path commit) {
    Database database = duckdb.database();
    warehouse.download(
        file(commit, "nn_format"),
        local ->
            Installer.requireKnown(
                database.row(Sql.of("FROM read_parquet({})", local)).integer("format"),
                "in " + home));
    Sql names = Sql.of("SELECT model FROM {}.nn_name", duckdb.schema());
    List<Row> before = database.rows(names).list();
    for (String table : TABLES) {
      if (warehouse.has(file(commit, table))) {
        warehouse.download(
            file(commit, table),
            local ->
                database.execute(
                    Sql.of(
                        "INSERT INTO {} BY NAME FROM read_parquet({})",
                        duckdb.schema().child(table),
                        local)));
      }
    }
    if (!warehouse.has(new Path(commit, MARKER))) {
      throw new SqlgradException(commit + " was deleted while it was being read.");
    }
    String model =
        database.rows(names).stream()
            .filter(row -> !before.contains(row))
            .findFirst()
            .orElseThrow()
            .text("model");
    var store = new Store(duckdb);
    database
        .rows(Sql.of("SELECT * {}", rows("nn_version", model)))
        .forEach(row -> duckdb.admit(store.read(row).network()));
    return model;
  }

  private Sql rows(String table, String model) {
    Sql own = Sql.of("model = {}", model);
    boolean named =
        table.equals("nn_name")
            || StoredTable.ofName().stream().anyMatch(other -> other.name().equals(table));
    return Sql.of(
        "FROM {} WHERE {}",
        duckdb.schema().child(table),
        named
            ? own
            : Sql.of(
                "version IN (SELECT version FROM {}.nn_version WHERE {})", duckdb.schema(), own));
  }

  private List<Path> commits(Path folder) {
    return warehouse.list(folder).stream()
        .map(FileStatus::getPath)
        .filter(path -> path.getName().matches("\\d{12}-.*"))
        .sorted()
        .toList();
  }

  private static long number(Path commit) {
    return Long.parseLong(commit.getName().substring(0, 12));
  }

  private static Path file(Path commit, String table) {
    return new Path(commit, table + ".parquet");
  }

  @Override
  public void close() {
    duckdb.close();
  }
}
