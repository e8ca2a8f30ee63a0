package sqlgrad.engine;

import java.util.List;
import java.util.regex.Pattern;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;

/** A table as {@code tables.sql} declares it, so that no other code lists tables or columns. */
public record StoredTable(String name, List<Field> fields) {
  /** A column, with its type in SQL. */
  public record Field(String name, String type, boolean required) {}

  private static final Pattern TABLE =
      Pattern.compile("(?s)CREATE TABLE IF NOT EXISTS (\\w+) \\((.*?)\n\\);");
  private static final Pattern FIELD =
      Pattern.compile("(?m)^  ([a-z_]+) ([A-Z]+(?: PRECISION|\\[])?)( NOT NULL| PRIMARY KEY)?");

  public static final List<StoredTable> ALL =
      TABLE
          .matcher(
              Template.of(StoredTable.class, "tables.sql")
                  .with("schema", Sql.EMPTY)
                  .sql()
                  .toString())
          .results()
          .map(table -> new StoredTable(table.group(1), fields(table.group(2))))
          .toList();

  /** The tables that make up a published version. */
  public static List<StoredTable> ofVersion() {
    return ALL.stream().filter(table -> table.name.startsWith("nn_version")).toList();
  }

  /** The tables whose rows belong to a model's name, and outlast its versions. */
  public static List<StoredTable> ofName() {
    return ALL.stream().filter(table -> table.name.matches("nn_accepted|nn_follow")).toList();
  }

  public boolean holdsTensors() {
    return name.equals("nn_version_tensor");
  }

  public Sql in(Sql schema) {
    return schema.equals(Sql.EMPTY)
        ? Sql.identifier(name)
        : Sql.of("{}.{}", schema, Sql.identifier(name));
  }

  private static List<Field> fields(String declarations) {
    return FIELD
        .matcher(declarations)
        .results()
        .map(field -> new Field(field.group(1), field.group(2), field.group(3) != null))
        .toList();
  }
}
