package sqlgrad.model;

import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import sqlgrad.engine.Store;
import sqlgrad.engine.StoredTable;
import sqlgrad.sql.Name;
import sqlgrad.sql.Row;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;

/** A published model's rows, in an order that is the same on every engine. */
record Export(Stored model) implements Contents {
  @Override
  public void forEach(BiConsumer<StoredTable, List<@Nullable Object>> reader) {
    for (StoredTable table : Contents.tables()) {
      List<StoredTable.Field> fields = Contents.fields(table);
      model.engine().keeper().database().stream(
          query(table),
          (columns, rows) ->
              rows.forEachRemaining(
                  row -> {
                    List<@Nullable Object> values = new ArrayList<>();
                    fields.forEach(
                        field ->
                            values.add(row.get(field.name()) == null ? null : value(row, field)));
                    reader.accept(table, values);
                  }));
    }
    // Where a transaction has no snapshot, the rows may have been deleted meanwhile.
    if (model
            .engine()
            .keeper()
            .database()
            .count(new Store(model.engine()).rows("nn_version", model.version().id()))
        == 0) {
      throw new SqlgradException(
          "the model was dropped, or replaced twice, while it was being read.");
    }
  }

  private Sql query(StoredTable table) {
    List<Sql> order =
        Contents.fields(table).stream()
            .filter(field -> field.required() && field.type().matches("INTEGER|VARCHAR"))
            .map(
                field ->
                    Sql.of(
                        field.type().equals("VARCHAR") ? "{} COLLATE \"C\"" : "{}",
                        Name.of(field.name())))
            .toList();
    return Sql.of(
        "SELECT * FROM {} WHERE {} ORDER BY {}",
        table.holdsTensors()
            ? model.engine().tensors()
            : model.engine().schema().child(table.name()),
        StoredTable.ofName().contains(table)
            ? Sql.of("model = {}", model.version().model())
            : Sql.of("version = {}", model.version().id()),
        Sql.join(", ", order));
  }

  private static @Nullable Object value(Row row, StoredTable.Field field) {
    return switch (field.type()) {
      case "TIMESTAMPTZ" ->
          OffsetDateTime.parse(row.text(field.name()).replaceFirst(" ", "T").replace(" ", ""))
              .toInstant()
              .truncatedTo(ChronoUnit.MICROS)
              .toString();
      case "VARCHAR[]" -> row.texts(field.name()).toArray(String[]::new);
      case "REAL[]" -> {
        double[] wide = row.vector(field.name());
        float[] elements = new float[wide.length];
        for (int j = 0; j < wide.length; j++) {
          elements[j] = (float) wide[j];
        }
        yield elements;
      }
      default -> row.get(field.name());
    };
  }
}
