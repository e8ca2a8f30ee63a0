package sqlgrad.nn;

import sqlgrad.graph.Matrix;
import sqlgrad.graph.Shape;

/** A tensor that a layer learns. */
public record Parameter(String name, Shape shape, Initializer initializer) {
  /** Initial values are normal, with this mean and a variance of the gain over the columns. */
  public enum Initializer {
    HE_NORMAL(0, 2),
    /** A transformer reaches a lower loss from this than from He's initialisation. */
    NARROW_NORMAL(0, 0.25),
    ZEROS(0, 0),
    ONES(1, 0);

    public final int mean;
    public final double gain;

    Initializer(int mean, double gain) {
      this.mean = mean;
      this.gain = gain;
    }
  }

  public Matrix input() {
    return Matrix.input(name, shape);
  }
}
