package sqlgrad.nn;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import sqlgrad.graph.Dimension;
import sqlgrad.graph.Matrix;
import sqlgrad.graph.Program;
import sqlgrad.graph.Shape;

/** Where a layer gets its sizes and declares what it learns. */
public final class Scope {
  private final Reading reading;
  private final String prefix;
  private final Map<Parameter, Matrix> parameters;
  private final Map<String, Matrix> shown;
  private final Set<String> dimensions;

  Scope() {
    this(Reading.WHOLE_ROWS);
  }

  Scope(Reading reading) {
    this(reading, "", new LinkedHashMap<>(), new LinkedHashMap<>(), new LinkedHashSet<>());
  }

  private Scope(
      Reading reading,
      String prefix,
      Map<Parameter, Matrix> parameters,
      Map<String, Matrix> shown,
      Set<String> dimensions) {
    this.reading = reading;
    this.prefix = prefix;
    this.parameters = parameters;
    this.shown = shown;
    this.dimensions = dimensions;
  }

  /** For a part of a layer, whose names begin with the part's. */
  public Scope within(String part) {
    return new Scope(reading, name(part) + "_", parameters, shown, dimensions);
  }

  public String name(String name) {
    return prefix + name;
  }

  /**
   * One of the layer's sizes. Unless {@code layers.sql} knows it, it is the option of that name.
   */
  public Dimension dimension(String size) {
    dimensions.add(size);
    return Dimension.of(size);
  }

  Set<String> dimensions() {
    return dimensions;
  }

  /** The network's own input, for a layer that must know where its documents begin. */
  public Matrix ids() {
    return Matrix.input("ids", Layer.BATCH, Layer.LENGTH);
  }

  Reading reading() {
    return reading;
  }

  public Matrix heNormal(String name, Dimension rows, Dimension columns) {
    return declare(name, rows, columns, Parameter.Initializer.HE_NORMAL);
  }

  public Matrix narrowNormal(String name, Dimension rows, Dimension columns) {
    return declare(name, rows, columns, Parameter.Initializer.NARROW_NORMAL);
  }

  /** A row vector. It is stored as a column, so that every tensor has a row per neuron. */
  public Matrix zeros(String name, Dimension size) {
    return declare(name, size, Dimension.ONE, Parameter.Initializer.ZEROS).transpose();
  }

  public Matrix zeros(String name, Dimension rows, Dimension columns) {
    return declare(name, rows, columns, Parameter.Initializer.ZEROS);
  }

  public Matrix ones(String name, Dimension size) {
    return declare(name, size, Dimension.ONE, Parameter.Initializer.ONES).transpose();
  }

  /** Lets users inspect a value. Training does not compute it. */
  public void show(String name, Matrix value) {
    shown.put(name(name), value);
  }

  Map<Parameter, Matrix> parameters() {
    return parameters;
  }

  Program shown() {
    return new Program(shown);
  }

  private Matrix declare(
      String name, Dimension rows, Dimension columns, Parameter.Initializer initializer) {
    return parameters.computeIfAbsent(
        new Parameter(name(name), new Shape(rows, columns), initializer), Parameter::input);
  }
}
