package sqlgrad.store;

import java.util.List;
import java.util.stream.Stream;
import sqlgrad.engine.Script;
import sqlgrad.sql.Sql;

/**
 * A column of a stored table.
 *
 * @param since with {@code until}, the first and the last format that has it
 */
public record Field(String name, Type type, boolean required, int since, int until) {
  /** What a column holds: its type in SQL, and the class of its values in an export. */
  public enum Type {
    INTEGER("INTEGER", Integer.class),
    BIGINT("BIGINT", Long.class),
    DOUBLE("DOUBLE PRECISION", Double.class),
    BOOLEAN("BOOLEAN", Boolean.class),
    TEXT("VARCHAR", String.class),
    TIMESTAMP("TIMESTAMPTZ", String.class),
    FLOATS("REAL[]", float[].class),
    INTEGERS("BIGINT[]", long[].class),
    TEXTS("VARCHAR[]", String[].class);

    public final String sql;
    final Class<?> java;

    Type(String sql, Class<?> java) {
      this.sql = sql;
      this.java = java;
    }
  }

  /** Columns that are never NULL. The names are parted by spaces. */
  static List<Field> required(Type type, String names) {
    return of(type, names, true, 1, Script.FORMAT);
  }

  static List<Field> optional(Type type, String names) {
    return of(type, names, false, 1, Script.FORMAT);
  }

  static List<Field> added(int format, Type type, String names) {
    return of(type, names, false, format, Script.FORMAT);
  }

  static List<Field> dropped(int format, Type type, String names) {
    return of(type, names, false, 1, format - 1);
  }

  private static List<Field> of(Type type, String names, boolean required, int since, int until) {
    return Stream.of(names.split(" "))
        .map(name -> new Field(name, type, required, since, until))
        .toList();
  }

  public boolean isIn(int format) {
    return since <= format && format <= until;
  }

  public Sql sql() {
    return Sql.identifier(name);
  }
}
