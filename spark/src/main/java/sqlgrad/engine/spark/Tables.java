package sqlgrad.engine.spark;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalog.Table;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import sqlgrad.engine.Column;
import sqlgrad.sql.Name;
import sqlgrad.sql.Sql;

/**
 * Users' tables. They are the catalog's. Without a metastore that forgets them when the process
 * ends, so there each folder of Parquet files in the warehouse is a table too.
 */
final class Tables {
  /** On a column of a table that {@code load} made, that table's name: the column is its key. */
  static final String KEY_OF = "sqlgrad.keyOf";

  private final Session session;
  private final Warehouse warehouse;

  /** The files behind each view of a folder. Reading their schema takes a job. */
  private final Map<String, List<String>> shown = new HashMap<>();

  Tables(Session session, Warehouse warehouse) {
    this.session = session;
    this.warehouse = warehouse;
  }

  Optional<Name> find(Name table) {
    String quoted = SparkSpelling.INSTANCE.name(table);
    return session.run(
        spark -> {
          if (table.parts().size() == 1 && show(table.last().toLowerCase(Locale.ROOT))) {
            return Optional.of(Name.of(table.last().toLowerCase(Locale.ROOT)));
          }
          return spark.catalog().tableExists(quoted)
              ? Optional.of(named(spark.catalog().getTable(quoted)))
              : Optional.empty();
        });
  }

  /** Those of the current schema, and the folders. */
  List<Name> all() {
    List<String> folders =
        warehouse.list(warehouse.root()).stream()
            .map(file -> file.getPath().getName())
            .filter(this::show)
            .toList();
    return Stream.concat(folders.stream(), session.rows("SHOW TABLES").texts("tableName").stream())
        .distinct()
        .map(Name::of)
        .toList();
  }

  String warehouseName() {
    return warehouse.root().toUri().getPath();
  }

  private static Name named(Table table) {
    return table.isTemporary() && (table.namespace() == null || table.namespace().length == 0)
        ? Name.of(table.name())
        : new Name(
            Stream.of(
                    Stream.ofNullable(table.catalog()),
                    Stream.of(table.namespace()),
                    Stream.of(table.name()))
                .flatMap(parts -> parts)
                .toList());
  }

  /** If a word names a folder that is a table, Spark gets a view of its present files. */
  boolean show(String word) {
    if (!word.matches("[a-z]\\w*")
        || !(shown.containsKey(word)
            || warehouse.has(folder(word))
            || warehouse.has(replaced(word)))
        || !isInFolder(Name.of(word))) {
      return false;
    }
    for (Path folder : List.of(folder(word), replaced(word))) {
      List<FileStatus> files = warehouse.list(folder);
      if (files.stream().anyMatch(file -> file.getPath().getName().matches(".*\\.parquet|.+=.*"))) {
        List<String> state =
            files.stream().map(file -> file.getPath() + " " + file.getModificationTime()).toList();
        session.run(
            spark -> {
              if (!state.equals(shown.get(word))
                  || spark.sessionState().catalog().getRawTempView(word).isEmpty()) {
                spark.read().parquet(folder.toString()).createOrReplaceTempView(word);
              }
              return shown.put(word, state) == null;
            });
        return true;
      }
    }
    if (shown.remove(word) != null) {
      session.run(spark -> spark.sessionState().catalog().dropTempView(word));
    }
    return false;
  }

  boolean isInFolder(Name table) {
    return table.parts().size() == 1
        && table.last().matches("(?i)(?!nn_)[a-z]\\w*")
        && session.run(
            spark ->
                spark.conf().get("spark.sql.catalogImplementation").equals("in-memory")
                    && spark.catalog().currentCatalog().equals("spark_catalog")
                    && spark.catalog().currentDatabase().equals("default")
                    && !spark
                        .sessionState()
                        .catalog()
                        .tableExists(new TableIdentifier(table.last())));
  }

  Path folder(String table) {
    return new Path(warehouse.root(), table.toLowerCase(Locale.ROOT));
  }

  /** Where a table's files are while others take their place. */
  Path replaced(String table) {
    return folder(table).suffix(".replaced");
  }

  List<Column> columns(Name table) {
    return columns(Sql.of("{}", table), table.last());
  }

  /** A column is a key only in the table that it was loaded into. */
  List<Column> columns(Sql relation, String table) {
    return session.with(
        Sql.of("SELECT * FROM {}", relation),
        rows -> Stream.of(rows.schema().fields()).map(field -> column(field, table)).toList());
  }

  private static Column column(StructField field, String table) {
    DataType type = field.dataType();
    boolean key =
        field.metadata().contains(KEY_OF)
            && field.metadata().getString(KEY_OF).equalsIgnoreCase(table);
    // A cast drops a collation, in which other texts might be equal.
    return Column.of(field.name(), typeOf(type), key)
        .readAs(type instanceof StringType ? "CAST({} AS STRING)" : "{}");
  }

  private static Column.Type typeOf(DataType type) {
    if (type instanceof NumericType) {
      return Column.Type.NUMBER;
    } else if (type instanceof ArrayType array && array.elementType() instanceof NumericType) {
      return Column.Type.VECTOR;
    } else if (type instanceof StringType) {
      return Column.Type.TEXT;
    }
    return switch (type.typeName()) {
      case "boolean" -> Column.Type.BOOLEAN;
      case "date", "timestamp", "timestamp_ntz" -> Column.Type.MOMENT;
      case "array", "map", "struct", "binary", "variant", "vector" -> Column.Type.NESTED;
      default -> Column.Type.OTHER;
    };
  }
}
