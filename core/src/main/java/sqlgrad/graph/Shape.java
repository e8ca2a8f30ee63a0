package sqlgrad.graph;

import java.util.Map;

/** The rows and columns of a matrix. */
public record Shape(Dimension rows, Dimension columns) {
  public static final Shape SCALAR = new Shape(Dimension.ONE, Dimension.ONE);

  /** 0 for a scalar, 1 for a row or column vector, 2 for any other matrix. */
  public int rank() {
    return (rows.isOne() ? 0 : 1) + (columns.isOne() ? 0 : 1);
  }

  /** The shape to which this one and another both broadcast. */
  Shape join(Shape other) {
    var joined =
        new Shape(rows.isOne() ? other.rows : rows, columns.isOne() ? other.columns : columns);
    if (!fits(other.rows, joined.rows) || !fits(other.columns, joined.columns)) {
      throw new IllegalArgumentException(this + " does not broadcast with " + other);
    }
    return joined;
  }

  public Shape substitute(Map<String, Dimension> replacements) {
    return new Shape(rows.substitute(replacements), columns.substitute(replacements));
  }

  private static boolean fits(Dimension side, Dimension joined) {
    return side.isOne() || side.equals(joined);
  }

  @Override
  public String toString() {
    return rows + " x " + columns;
  }
}
