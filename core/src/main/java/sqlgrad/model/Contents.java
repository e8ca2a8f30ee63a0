package sqlgrad.model;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sqlgrad.engine.StoredTable;

/** A model's rows, a table at a time, with what ties them to one database left out. */
interface Contents {
  Set<String> LOCAL = Set.of("version", "origin", "model", "source", "test_source");

  /** Hands over each row, as a value for each of the table's {@link #fields}. */
  void forEach(BiConsumer<StoredTable, List<@Nullable Object>> reader);

  static List<StoredTable> tables() {
    return Stream.concat(StoredTable.ofVersion().stream(), StoredTable.ofName().stream()).toList();
  }

  static List<StoredTable.Field> fields(StoredTable table) {
    return table.fields().stream().filter(field -> !LOCAL.contains(field.name())).toList();
  }

  /** A row's values by the names of its fields, in their order. */
  static Map<String, @Nullable Object> named(StoredTable table, List<@Nullable Object> values) {
    Map<String, @Nullable Object> row = new LinkedHashMap<>();
    Iterator<@Nullable Object> each = values.iterator();
    fields(table).forEach(field -> row.put(field.name(), each.next()));
    return row;
  }

  /** What holds a field's values. */
  static Class<?> type(StoredTable.Field field) {
    return switch (field.type()) {
      case "INTEGER" -> Integer.class;
      case "BIGINT" -> Long.class;
      case "DOUBLE PRECISION" -> Double.class;
      case "BOOLEAN" -> Boolean.class;
      case "REAL[]" -> float[].class;
      case "VARCHAR[]" -> String[].class;
      default -> String.class;
    };
  }
}
