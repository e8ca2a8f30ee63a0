package sqlgrad.engine;

import sqlgrad.sql.Name;

/**
 * A column of a user's table.
 *
 * @param key whether it is part of the primary key
 */
public record Column(String name, Type type, boolean key) {
  /** What a model can make of a column, whatever its engine calls the type. */
  public enum Type {
    NUMBER,
    TEXT,
    /** A one-dimensional array of numbers. */
    VECTOR,
    OTHER
  }

  public Name sql() {
    return Name.of(name);
  }
}
