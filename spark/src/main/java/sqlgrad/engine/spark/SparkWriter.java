package sqlgrad.engine.spark;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.classic.Dataset;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.MetadataBuilder;
import org.jspecify.annotations.Nullable;
import sqlgrad.engine.TableWriter;
import sqlgrad.sql.Name;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;

/** The workers write the rows. Spark has no transactions, so a failed change is undone by hand. */
record SparkWriter(Session session, Warehouse warehouse, Tables tables) implements TableWriter {
  @Override
  public void load(Name table, Sql query, @Nullable Name key) {
    session.with(
        query,
        rows -> {
          Metadata mark = new MetadataBuilder().putString(Tables.KEY_OF, table.last()).build();
          return swap(
              table,
              key == null
                  ? rows
                  : rows.withColumn(key.last(), rows.col(SparkSpelling.INSTANCE.name(key)), mark));
        });
  }

  @Override
  public void create(Name table, Sql query) {
    session.with(query, rows -> swap(table, rows));
  }

  @Override
  public void append(Name table, Sql query) {
    Name rows = session.with(query, session.scratches()::view);
    if (!names(rows).equals(names(table))) {
      throw new SqlgradException(
          "table "
              + table
              + " has other columns than the predictions, so they cannot be added to it.");
    }
    session.execute(Sql.of("INSERT INTO {} BY NAME SELECT * FROM {}", table, rows));
  }

  @Override
  public void replace(Name table, Sql query) {
    if (tables.isInFolder(table)
        || !tables
            .columns(table)
            .equals(tables.columns(session.with(query, session.scratches()::view)))) {
      create(table, query);
    } else {
      // A table of the catalog keeps its format and its grants. Spark empties it before it writes.
      Path rows = session.with(query, this::written);
      Path earlier = session.with(Sql.of("SELECT * FROM {}", table), this::written);
      attempt(() -> overwrite(table, rows), () -> overwrite(table, earlier));
    }
  }

  private void overwrite(Name table, Path files) {
    session.execute(
        Sql.of(
            "INSERT OVERWRITE {} SELECT * FROM {}", table, Name.of("parquet", files.toString())));
  }

  private static void attempt(Runnable change, Runnable undo) {
    try {
      change.run();
    } catch (RuntimeException e) {
      undo.run();
      throw e;
    }
  }

  private Name swap(Name table, Dataset<Row> rows) {
    if (tables.isInFolder(table)) {
      swapFolder(table.last(), written(rows));
    } else if (tables.find(table).isEmpty()) {
      rows.write().saveAsTable(SparkSpelling.INSTANCE.name(table));
    } else {
      Name fresh = beside(table, "nn_new_");
      Name earlier = beside(table, "nn_old_");
      rows.write().saveAsTable(SparkSpelling.INSTANCE.name(fresh));
      rename(table, earlier);
      attempt(() -> rename(fresh, table), () -> rename(earlier, table));
      session.execute(Sql.of("DROP TABLE {}", earlier));
    }
    return table;
  }

  private static Name beside(Name table, String prefix) {
    List<String> parts = new ArrayList<>(table.parts());
    parts.set(parts.size() - 1, prefix + UUID.randomUUID().toString().replace("-", ""));
    return new Name(parts);
  }

  /** The new name must leave the catalog out. */
  private void rename(Name from, Name to) {
    List<String> parts = to.parts();
    Name local = new Name(parts.subList(Math.min(1, parts.size() - 1), parts.size()));
    session.execute(Sql.of("ALTER TABLE {} RENAME TO {}", from, local));
  }

  private void swapFolder(String table, Path files) {
    Path folder = tables.folder(table);
    if (!warehouse.list(folder).isEmpty() && tables.find(Name.of(table)).isEmpty()) {
      throw new SqlgradException(folder + " exists and is not a table. Choose another name.");
    } else if (warehouse.has(folder)) {
      warehouse.attempt(
          () -> {
            warehouse
                .files()
                .setPermission(files, warehouse.files().getFileStatus(folder).getPermission());
            return files;
          });
      warehouse.delete(tables.replaced(table));
      warehouse.rename(folder, tables.replaced(table));
    }
    warehouse.rename(files, folder);
    warehouse.delete(tables.replaced(table));
  }

  private Path written(Dataset<Row> rows) {
    Path files = session.scratches().folder();
    rows.write().parquet(files.toString());
    return files;
  }

  private Set<String> names(Name table) {
    return tables.columns(table).stream()
        .map(column -> column.name().toLowerCase(Locale.ROOT))
        .collect(toSet());
  }
}
