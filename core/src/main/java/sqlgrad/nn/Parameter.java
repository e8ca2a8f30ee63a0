package sqlgrad.nn;

import sqlgrad.graph.Matrix;
import sqlgrad.graph.Shape;

/** A tensor that a layer learns. */
public record Parameter(String name, Shape shape, Start start) {
  /** How its values begin: normal, around a mean, with a variance of some gain over its columns. */
  public enum Start {
    HE_NORMAL(0, 2),
    /** With it a transformer reaches a lower loss than with He's. */
    NARROW_NORMAL(0, 0.25),
    ZEROS(0, 0),
    ONES(1, 0);

    public final int mean;
    public final double gain;

    Start(int mean, double gain) {
      this.mean = mean;
      this.gain = gain;
    }
  }

  public Matrix input() {
    return Matrix.input(name, shape);
  }
}
