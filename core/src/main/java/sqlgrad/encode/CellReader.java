package sqlgrad.encode;

import sqlgrad.engine.Column;
import sqlgrad.engine.Syntax;
import sqlgrad.sql.Sql;

/** The expressions that read one cell of a user's table, whatever its type. */
public record CellReader(Syntax syntax) {
  /** A class or a category. */
  public Sql text(Column column) {
    return syntax.text(column);
  }

  /** A number, or a moment as the seconds since 1970. NULL for a column of another type. */
  public Sql number(Column column) {
    return switch (column.type()) {
      case NUMBER -> Sql.of("CAST({} AS DOUBLE PRECISION)", column.value());
      case MOMENT -> syntax.seconds(column.value());
      default -> Sql.of("CAST(NULL AS DOUBLE PRECISION)");
    };
  }

  /** Part of a primary key. */
  public Sql printed(Column column) {
    return syntax.printed(column.value(), column.type());
  }

  /** What rows without a key are sorted by. */
  public Sql sorted(Column column) {
    return switch (column.type()) {
      case OTHER, NESTED -> text(column);
      case TEXT -> Sql.of("{} COLLATE \"C\"", column.value());
      default -> column.value();
    };
  }
}
