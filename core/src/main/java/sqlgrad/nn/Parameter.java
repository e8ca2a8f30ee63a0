package sqlgrad.nn;

import sqlgrad.graph.Matrix;
import sqlgrad.graph.Shape;

/** A tensor that a layer learns. */
public record Parameter(String name, Shape shape, Start start) {
  /** How its values begin. */
  public enum Start {
    /** Normal, with a variance of 2 over the number of columns. */
    HE_NORMAL,
    ZEROS
  }

  public Matrix input() {
    return Matrix.input(name, shape);
  }
}
