package sqlgrad.nn;

import java.util.LinkedHashMap;
import java.util.Map;
import sqlgrad.graph.Dimension;
import sqlgrad.graph.Matrix;
import sqlgrad.graph.Shape;

/** Where a layer gets its sizes and declares what it learns. */
public final class Scope {
  private final Map<Parameter, Matrix> parameters = new LinkedHashMap<>();

  Scope() {}

  /** A size that is a column of the layer's row. */
  public Dimension dimension(String column) {
    return Dimension.of(column);
  }

  public Matrix heNormal(String name, Dimension rows, Dimension columns) {
    return declare(new Parameter(name, new Shape(rows, columns), Parameter.Start.HE_NORMAL));
  }

  /** A row vector. It is stored as a column, so that every tensor has a row per neuron. */
  public Matrix zeros(String name, Dimension size) {
    var column = new Shape(size, Dimension.ONE);
    return declare(new Parameter(name, column, Parameter.Start.ZEROS)).transpose();
  }

  Map<Parameter, Matrix> parameters() {
    return parameters;
  }

  private Matrix declare(Parameter parameter) {
    return parameters.computeIfAbsent(parameter, Parameter::input);
  }
}
