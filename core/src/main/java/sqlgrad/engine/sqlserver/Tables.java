package sqlgrad.engine.sqlserver;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import sqlgrad.engine.Script;
import sqlgrad.nn.Optimizer;
import sqlgrad.sql.Name;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;
import sqlgrad.store.Field;
import sqlgrad.store.Migration;
import sqlgrad.store.StoredTable;

/**
 * The stored tables in SQL Server's types. They differ only in that a tensor has a row for each
 * cell.
 */
public final class Tables {
  private static final Set<String> SHORT = Set.of("model", "parameter", "kind", "shape");

  private Tables() {}

  /** Stores tensors that come as other engines have them, with a row of elements for each slot. */
  public static Sql spread(Sql qualifier, Sql rows) {
    List<Sql> bySlot =
        slots().stream()
            .map(
                slot ->
                    Sql.of(
                        "SUM(CASE slot WHEN {} THEN CAST(cell.value AS FLOAT) ELSE 0 END)", slot))
            .toList();
    return Template.of(Tables.class, "spread.sql")
        .with("schema", qualifier)
        .code("slots", String.join(", ", slots()))
        .with("by_slot", Sql.join(",\n", bySlot))
        .with("rows", rows)
        .sql();
  }

  /** The other way: a row for each slot of each optimiser, from a cell {@code t}. */
  static Sql bySlot() {
    List<Sql> rows = new ArrayList<>();
    for (Optimizer optimizer : Optimizer.values()) {
      optimizer
          .slots()
          .forEach(
              slot -> rows.add(Sql.of("({}, {}, t.{})", optimizer, slot, Sql.identifier(slot))));
    }
    return Sql.join(",\n", rows);
  }

  static Sql fill(Template template, Name schema) {
    List<Sql> tables =
        Stream.of(StoredTable.values())
            .filter(table -> !table.holdsTensors())
            .map(table -> create(table, schema))
            .toList();
    List<Sql> weight =
        new ArrayList<>(
            List.of(
                Sql.of(
                    "version INT, layer INT, parameter VARCHAR(40) "
                        + SqlServerSpelling.BINARY
                        + ", i INT, j INT")));
    slots().forEach(slot -> weight.add(slot(slot)));
    weight.add(Sql.of("PRIMARY KEY (version, layer, parameter, i, j)"));
    return template
        .with("tables", Sql.join("\n\n", tables))
        .with(
            "add_columns",
            Migration.forColumns(
                Script.FORMAT,
                1,
                (table, field) -> add(schema.child(table.sqlName()), field.name(), column(field))))
        .with("add_slots", addSlots(schema))
        .with("weight", Sql.join(",\n", weight))
        .sql();
  }

  static List<String> slots() {
    return Stream.of(Optimizer.values())
        .flatMap(optimizer -> optimizer.slots().stream())
        .distinct()
        .toList();
  }

  private static Sql create(StoredTable table, Name schema) {
    List<Sql> columns = table.fields().stream().map(Tables::column).toList();
    // An index holds no long text, and nothing that format 1 left NULL.
    List<Sql> key =
        table.fields().stream()
            .takeWhile(
                field ->
                    field.required()
                        && (field.type() == Field.Type.INTEGER || SHORT.contains(field.name())))
            .limit(2)
            .map(Field::sql)
            .toList();
    Name name = schema.child(table.sqlName());
    return Sql.of(
        """
        IF OBJECT_ID({}) IS NULL
        BEGIN
          CREATE TABLE {} (
            {}
          );
          CREATE CLUSTERED INDEX {} ON {} ({});
        END;
        """,
        name.quoted(),
        table.in(Sql.of("{}", schema)),
        Sql.join(",\n", columns),
        Sql.identifier(table.sqlName() + "_key"),
        name,
        Sql.join(", ", key));
  }

  private static Sql slot(String name) {
    return Sql.of("{} FLOAT NOT NULL DEFAULT 0", Sql.identifier(name));
  }

  private static Sql addSlots(Name schema) {
    return Sql.join(
        "\n",
        Stream.of(StoredTable.values())
            .filter(StoredTable::holdsTensors)
            .map(table -> schema.child(table.sqlName()))
            .flatMap(table -> slots().stream().skip(1).map(name -> add(table, name, slot(name))))
            .toList());
  }

  private static Sql add(Name table, String name, Sql column) {
    return Sql.of(
        "IF NOT EXISTS (SELECT 1 FROM sys.columns WHERE object_id = OBJECT_ID({}) AND name = {})\n  ALTER TABLE {} ADD {};",
        table.quoted(),
        name,
        table,
        column);
  }

  private static Sql column(Field field) {
    return Sql.of(
        "{} " + type(field) + (field.required() ? " NOT NULL" : " NULL"), Name.of(field.name()));
  }

  /** An array is JSON. */
  private static String type(Field field) {
    return switch (field.type()) {
      case TEXT, TEXTS, FLOATS, INTEGERS ->
          (SHORT.contains(field.name()) ? "NVARCHAR(200) " : "NVARCHAR(MAX) ")
              + SqlServerSpelling.BINARY;
      default -> field.type().sql;
    };
  }
}
