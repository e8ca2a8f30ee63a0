package sqlgrad.engine;

import sqlgrad.sql.Name;
import sqlgrad.sql.Sql;

/**
 * A column of a user's table.
 *
 * @param key whether it is part of the primary key
 * @param value reads it as a plain array if it is a vector, and in binary order if it is text
 */
public record Column(String name, Type type, boolean key, Sql value) {
  /** What a model can make of a column, whatever its engine calls the type. */
  public enum Type {
    NUMBER,
    TEXT,
    /** A one-dimensional array of numbers. */
    VECTOR,
    OTHER
  }

  public static Column of(String name, Type type, boolean key) {
    return new Column(name, type, key, Sql.of("{}", Name.of(name)));
  }

  public Name sql() {
    return Name.of(name);
  }
}
