package sqlgrad.data;

import sqlgrad.engine.Column;
import sqlgrad.engine.Engine;
import sqlgrad.sql.Sql;

/** Reads a column as what a model takes it for, whatever its type is in this source. */
final class Values {
  private Values() {}

  static Sql number(Engine engine, Column column) {
    return column.type() == Column.Type.NUMBER
        ? Sql.of("CAST({} AS DOUBLE PRECISION)", column.value())
        : Sql.of("{}.nn_number({})", engine.schema(), text(engine, column));
  }

  static Sql text(Engine engine, Column column) {
    return engine.syntax().text(column);
  }

  /** A value, or NULL where some text is empty. */
  static Sql unlessEmpty(Sql text, Sql value) {
    return Sql.of("CASE WHEN {} <> {} THEN {} END", exact(text), exact(Sql.of("''")), value);
  }

  /** Text as it is compared and sorted: by code point, trailing spaces included. */
  static Sql exact(Sql text) {
    return Sql.of("{} COLLATE \"C\"", text);
  }

  /** What rows are sorted or told apart by. */
  static Sql exact(Column column) {
    return column.type() == Column.Type.TEXT ? exact(column.value()) : column.value();
  }

  /** Seconds since 1970. */
  static Sql moment(Engine engine, Column column) {
    return column.type() == Column.Type.MOMENT
        ? engine.syntax().seconds(column.value())
        : Sql.of("{}.nn_epoch({})", engine.schema(), text(engine, column));
  }
}
