package sqlgrad.engine;

import sqlgrad.sql.Name;
import sqlgrad.sql.Sql;

/**
 * A column of a user's table.
 *
 * @param key whether it is part of the primary key
 * @param place where it is found: its own name, unless a query has renamed it or a copy needs a
 *     cast
 * @param reading a template that reads a vector as a plain array, and text in binary order
 */
public record Column(String name, Type type, boolean key, Sql place, String reading) {
  /** What a model can make of a column, whatever its engine calls the type. */
  public enum Type {
    NUMBER,
    TEXT,
    BOOLEAN,
    /** A date or a timestamp. */
    MOMENT,
    /** A one-dimensional array of numbers. */
    VECTOR,
    /** Text that is all NULL, on an engine where text may also hold vectors. */
    BLANK,
    /** JSON, a struct, bytes or another array: its text depends on who writes it. */
    NESTED,
    OTHER;

    /** Whether a file has such a value as text, from which the engine can read it. */
    public boolean isText() {
      return this == TEXT || this == BOOLEAN || this == OTHER;
    }
  }

  public static Column of(String name, Type type, boolean key) {
    return new Column(name, type, key, Sql.of("{}", Name.of(name)), "{}");
  }

  public Column readAs(String template) {
    return new Column(name, type, key, place, template);
  }

  public Column as(Sql alias) {
    return new Column(name, type, key, alias, reading);
  }

  public Sql value() {
    return Sql.of(reading, place);
  }

  public Name sql() {
    return Name.of(name);
  }
}
