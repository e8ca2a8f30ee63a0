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
        : Sql.of("{}.nn_number({})", engine.schema(), text(column));
  }

  /** 2, 2.0 and 2.00 are one class or category. */
  static Sql text(Column column) {
    Sql text = Sql.of("CAST({} AS VARCHAR)", column.value());
    return column.type() == Column.Type.NUMBER
        ? Sql.of("regexp_replace({}, '(\\.[0-9]*[1-9])0+$|\\.0+$', '\\1')", text)
        : text;
  }

  /** Seconds since 1970. */
  static Sql moment(Engine engine, Column column) {
    return column.type() == Column.Type.MOMENT
        ? Sql.of("CAST(extract(epoch FROM {}) AS DOUBLE PRECISION)", column.value())
        : Sql.of("{}.nn_epoch({})", engine.schema(), text(column));
  }
}
