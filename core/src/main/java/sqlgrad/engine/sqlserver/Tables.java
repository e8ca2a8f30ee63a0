package sqlgrad.engine.sqlserver;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import sqlgrad.engine.StoredTable;
import sqlgrad.engine.Versions;
import sqlgrad.nn.Optimizer;
import sqlgrad.sql.Name;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;

/**
 * The stored tables in SQL Server's types. They differ only in that a tensor has a row for each
 * cell.
 */
public final class Tables {
  private static final Set<String> SHORT = Set.of("model", "parameter", "kind", "shape");

  private Tables() {}

  static Versions versions(Name schema) {
    List<StoredTable.Field> cell =
        Stream.concat(Stream.of("version", "layer", "parameter", "i", "j"), slots().stream())
            .map(name -> new StoredTable.Field(name, "", true))
            .toList();
    return new Versions(
        Sql.of("{}", schema),
        StoredTable.ofVersion().stream()
            .map(table -> table.holdsTensors() ? new StoredTable(table.name(), cell) : table)
            .toList());
  }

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
        StoredTable.ALL.stream()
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
    slots()
        .forEach(slot -> weight.add(Sql.of("{} FLOAT NOT NULL DEFAULT 0", Sql.identifier(slot))));
    weight.add(Sql.of("PRIMARY KEY (version, layer, parameter, i, j)"));
    return template
        .with("tables", Sql.join("\n\n", tables))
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
    List<Sql> columns = new ArrayList<>();
    table
        .fields()
        .forEach(
            field ->
                columns.add(
                    Sql.of(
                        "{} " + type(field) + (field.required() ? " NOT NULL" : " NULL"),
                        Name.of(field.name()))));
    List<Sql> key =
        table.fields().stream()
            .takeWhile(
                field ->
                    field.required()
                        && (field.type().equals("INTEGER") || SHORT.contains(field.name())))
            .limit(2)
            .map(field -> Sql.identifier(field.name()))
            .toList();
    Name name = schema.child(table.name());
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
        Sql.identifier(table.name() + "_key"),
        name,
        Sql.join(", ", key));
  }

  /** An array is JSON. */
  private static String type(StoredTable.Field field) {
    return switch (field.type()) {
      case "INTEGER" -> "INT";
      case "BIGINT" -> "BIGINT";
      case "DOUBLE PRECISION" -> "FLOAT";
      case "BOOLEAN" -> "BIT";
      case "TIMESTAMPTZ" -> "DATETIMEOFFSET";
      default ->
          (SHORT.contains(field.name()) ? "NVARCHAR(200) " : "NVARCHAR(MAX) ")
              + SqlServerSpelling.BINARY;
    };
  }
}
