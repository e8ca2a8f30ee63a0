package sqlgrad.store;

import static java.util.Objects.requireNonNull;

import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import sqlgrad.engine.Script;
import sqlgrad.engine.Version;
import sqlgrad.model.option.Option;
import sqlgrad.sql.Row;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;

/** A published model's rows, in an order that is the same on every engine. */
public record Export(ModelStore store, Version version) implements ModelRows {
  @Override
  public int format() {
    return Script.FORMAT;
  }

  @Override
  public void forEach(BiConsumer<StoredTable, Map<String, Object>> reader) {
    for (StoredTable table : StoredTable.exported()) {
      store.engine().database().stream(
          query(table),
          (columns, rows) ->
              rows.forEachRemaining(row -> reader.accept(table, values(table, row))));
    }
    // Where a transaction has no snapshot, the rows may have been deleted meanwhile.
    if (store.rows(StoredTable.VERSION, version.id()).isEmpty()) {
      throw new SqlgradException(
          "the model was dropped, or replaced twice, while it was being read.");
    }
  }

  private Sql query(StoredTable table) {
    List<Option> options = Stream.of(Option.values()).filter(Option::isExported).toList();
    return Sql.of(
        "SELECT * FROM {} WHERE {}{} ORDER BY {}",
        table.holdsTensors() ? store.engine().tensors() : store.name(table),
        table.belongsToName()
            ? Sql.of("model = {}", version.model())
            : Sql.of("version = {}", version.id()),
        table == StoredTable.VERSION_OPTION
            ? Sql.of(" AND name IN ({})", Sql.join(", ", options))
            : Sql.EMPTY,
        Sql.join(
            ", ",
            table.key(),
            field ->
                Sql.of(field.type() == Field.Type.TEXT ? "{} COLLATE \"C\"" : "{}", field.sql())));
  }

  private static Map<String, Object> values(StoredTable table, Row row) {
    Map<String, Object> values = new LinkedHashMap<>();
    for (Field field : table.fields()) {
      if (!LOCAL.contains(field.name()) && row.get(field.name()) != null) {
        values.put(field.name(), value(row, field.name(), field.type()));
      }
    }
    return values;
  }

  /** Adding zero takes the sign off a zero, which not every engine keeps. */
  private static Object value(Row row, String name, Field.Type type) {
    return switch (type) {
      case TIMESTAMP ->
          OffsetDateTime.parse(row.text(name).replaceFirst(" ", "T").replace(" ", ""))
              .toInstant()
              .truncatedTo(ChronoUnit.MICROS)
              .toString();
      case TEXTS -> row.texts(name).toArray(String[]::new);
      case INTEGERS -> row.texts(name).stream().mapToLong(Long::parseLong).toArray();
      case FLOATS -> {
        double[] wide = row.vector(name);
        float[] elements = new float[wide.length];
        for (int j = 0; j < wide.length; j++) {
          elements[j] = (float) wide[j] + 0f;
        }
        yield elements;
      }
      case DOUBLE -> row.number(name) + 0.0;
      case INTEGER, BIGINT, BOOLEAN, TEXT -> requireNonNull(row.get(name));
    };
  }
}
