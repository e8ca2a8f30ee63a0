package sqlgrad.engine.spark;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.classic.Dataset;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import sqlgrad.engine.Column;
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
          return write(
              table,
              key != null,
              key == null
                  ? rows
                  : rows.withColumn(key.last(), rows.col(SparkSpelling.INSTANCE.name(key)), mark));
        });
  }

  @Override
  public void create(Name table, Sql query) {
    replace(table, query);
  }

  @Override
  public void append(Name table, Sql query) {
    Name rows = session.scratches().viewOfQuery(query);
    if (!names(rows).equals(names(table))) {
      throw new SqlgradException(
          "table "
              + table
              + " has other columns than the predictions, so they cannot be added to it.");
    }
    session.execute("INSERT INTO {} BY NAME SELECT * FROM {}", table, rows);
  }

  @Override
  public void replace(Name table, Sql query) {
    session.with(query, rows -> write(table, false, rows));
  }

  private Name write(Name table, boolean keyed, Dataset<Row> rows) {
    if (tables.isInFolder(table)) {
      swapFolder(table.last(), written(rows));
    } else if (tables.find(table).isEmpty()) {
      rows.write().saveAsTable(SparkSpelling.INSTANCE.name(table));
    } else {
      replaceInCatalog(table, keyed, rows);
    }
    return table;
  }

  private void replaceInCatalog(Name table, boolean keyed, Dataset<Row> rows) {
    Description description = Description.of(session, table);
    if (description.isView()) {
      throw new SqlgradException(table + " is a view. Choose another name, or drop it first.");
    }
    Dataset<Row> old = session.with(Sql.of("SELECT * FROM {}", table), Function.identity());
    Optional<String> misfit =
        !keyed && tables.columns(table).stream().anyMatch(Column::key)
            ? Optional.of("they have no unique id")
            : misfit(rows.schema(), old.schema());
    if (misfit.isPresent() && description.attachments().isEmpty()) {
      recreate(table, rows, description.get("Provider"));
    } else if (misfit.isPresent()) {
      throw new SqlgradException(
          "the new rows do not fit table %s, as %s, and creating it again would lose its %s. Alter or drop it first."
              .formatted(table, misfit.get(), String.join(", ", description.attachments())));
    } else if (description.keepsOldPartitions()) {
      throw new SqlgradException(
          "table %s is overwritten by partition, so old rows could remain. Drop it first, or choose another name."
              .formatted(table));
    } else {
      // Spark empties the table before it writes.
      Path fresh = written(rows);
      Path earlier = written(old);
      attempt(() -> overwrite(table, fresh), () -> overwrite(table, earlier));
    }
  }

  /** Why a table's columns cannot take some rows as they are. */
  private static Optional<String> misfit(StructType rows, StructType table) {
    Map<String, DataType> kept = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    Stream.of(table.fields()).forEach(field -> kept.put(field.name(), field.dataType()));
    for (StructField field : rows.fields()) {
      DataType type = kept.remove(field.name());
      if (type == null) {
        return Optional.of("it has no column \"" + field.name() + "\"");
      } else if (!fits(field.dataType().catalogString(), type.catalogString())) {
        return Optional.of("column \"" + field.name() + "\" has another type");
      }
    }
    return kept.keySet().stream().findFirst().map(name -> "they have no column \"" + name + "\"");
  }

  /** Spark refuses a whole number that overflows, but would round a fraction in silence. */
  private static boolean fits(String from, String to) {
    return from.equals(to)
        || (from.matches("\\w*int") && to.matches("\\w*int|double|decimal.*"))
        || (from.equals("float") && to.equals("double"));
  }

  private void overwrite(Name table, Path files) {
    Name rows = session.scratches().viewOfParquet(files);
    session.execute("INSERT OVERWRITE {} BY NAME SELECT * FROM {}", table, rows);
  }

  private static void attempt(Runnable change, Runnable undo) {
    try {
      change.run();
    } catch (RuntimeException e) {
      undo.run();
      throw e;
    }
  }

  private void recreate(Name table, Dataset<Row> rows, String format) {
    Name fresh = beside(table, "nn_new_");
    Name earlier = beside(table, "nn_old_");
    (format.isEmpty() ? rows.write() : rows.write().format(format))
        .saveAsTable(SparkSpelling.INSTANCE.name(fresh));
    rename(table, earlier);
    attempt(() -> rename(fresh, table), () -> rename(earlier, table));
    session.execute("DROP TABLE {}", earlier);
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
    session.execute("ALTER TABLE {} RENAME TO {}", from, local);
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
