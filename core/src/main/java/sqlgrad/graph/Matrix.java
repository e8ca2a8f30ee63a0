package sqlgrad.graph;

import static sqlgrad.graph.Dimension.ONE;

import java.util.List;
import java.util.Map;

/**
 * An immutable matrix expression: one node of a graph. Elementwise operations broadcast along any
 * side that is {@link Dimension#ONE}. Nodes are compared by identity, so that a value used twice
 * costs no more to walk than a value used once.
 */
public final class Matrix {
  /** What an engine may rely on about a value, even where it is only an input that was given. */
  public enum Trait {
    NONE,
    /** It is an {@link #index}. */
    INDEX,
    /** Every element is 0 or 1. */
    MASK,
    /** A row of zeros may be given as NULL. Only the second operand of a product can be so. */
    SPARSE_ROWS
  }

  private final Op op;
  private final List<Matrix> operands;
  private final Shape shape;
  private final String name;
  private final double constant;
  private final Dimension measured;
  private final Trait trait;

  private Matrix(
      Op op,
      List<Matrix> operands,
      Shape shape,
      String name,
      double constant,
      Dimension measured,
      Trait trait) {
    this.op = op;
    this.operands = operands;
    this.shape = shape;
    this.name = name;
    this.constant = constant;
    this.measured = measured;
    this.trait = trait;
  }

  public static Matrix input(String name, Shape shape) {
    return input(name, shape, Trait.NONE);
  }

  public static Matrix input(String name, Shape shape, Trait trait) {
    return new Matrix(Op.INPUT, List.of(), shape, name, 0, ONE, trait);
  }

  public static Matrix input(String name, Dimension rows, Dimension columns) {
    return input(name, new Shape(rows, columns));
  }

  public static Matrix scalar(String name) {
    return input(name, Shape.SCALAR);
  }

  public static Matrix of(double constant) {
    return new Matrix(Op.CONSTANT, List.of(), Shape.SCALAR, "", constant, ONE, Trait.NONE);
  }

  public static Matrix size(Dimension dimension) {
    return new Matrix(Op.SIZE, List.of(), Shape.SCALAR, "", 0, dimension, Trait.NONE);
  }

  public static Matrix index(Dimension columns) {
    return columns.isOne() ? of(0) : node(Op.INDEX, ONE, columns).named("column_ids");
  }

  public Matrix plus(Matrix other) {
    return elementwise(Op.ADD, this, other);
  }

  public Matrix minus(Matrix other) {
    return elementwise(Op.SUBTRACT, this, other);
  }

  /** The elementwise product; {@link #times} is the matrix product. */
  public Matrix multiply(Matrix other) {
    return elementwise(Op.MULTIPLY, this, other);
  }

  public Matrix multiply(double factor) {
    return of(factor).multiply(this);
  }

  public Matrix divide(Matrix other) {
    return elementwise(Op.DIVIDE, this, other);
  }

  public Matrix negate() {
    return elementwise(Op.NEGATE, this);
  }

  public Matrix square() {
    return multiply(this);
  }

  public Matrix exp() {
    return elementwise(Op.EXP, this);
  }

  public Matrix log() {
    return elementwise(Op.LOG, this);
  }

  public Matrix sqrt() {
    return elementwise(Op.SQRT, this);
  }

  public Matrix tanh() {
    return elementwise(Op.TANH, this);
  }

  public Matrix relu() {
    return elementwise(Op.RELU, this);
  }

  public Matrix greaterThan(Matrix other) {
    return elementwise(Op.GREATER, this, other);
  }

  public Matrix equalTo(Matrix other) {
    return elementwise(Op.EQUAL, this, other);
  }

  public Matrix detach() {
    return elementwise(Op.DETACH, this);
  }

  public Matrix broadcast(Shape larger) {
    require(shape.join(larger).equals(larger), "cannot shrink to " + larger);
    return shape.equals(larger) ? this : node(Op.BROADCAST, larger.rows(), larger.columns(), this);
  }

  public Matrix times(Matrix other) {
    require(columns().equals(other.rows()), "cannot be multiplied by " + other.shape);
    return node(Op.PRODUCT, rows(), other.columns(), this, other.transpose());
  }

  public Matrix transpose() {
    if (shape.rank() == 0) {
      return this;
    }
    return op == Op.TRANSPOSE ? operand(0) : node(Op.TRANSPOSE, columns(), rows(), this);
  }

  /** The matrix product of each of some groups of rows with the same group of the other's. */
  public Matrix times(Matrix other, Dimension groups) {
    require(groups.times(columns()).equals(other.rows()), "cannot be multiplied by " + other.shape);
    return grouped(
        Op.GROUP_PRODUCT, groups, rows(), other.columns(), this, other.transpose(groups));
  }

  /** Transposes each of some groups of rows in its place. */
  public Matrix transpose(Dimension groups) {
    return op == Op.GROUP_TRANSPOSE && measured.equals(groups)
        ? operand(0)
        : grouped(
            Op.GROUP_TRANSPOSE, groups, groups.times(columns()), rows().dividedBy(groups), this);
  }

  public Matrix rowSum() {
    return columns().isOne() ? this : node(Op.ROW_SUM, rows(), ONE, this);
  }

  public Matrix columnSum() {
    return transpose().rowSum().transpose();
  }

  public Matrix rowMax() {
    return columns().isOne() ? this : node(Op.ROW_MAX, rows(), ONE, this);
  }

  public Matrix rowMean() {
    return rowSum().divide(size(columns()));
  }

  public Matrix reciprocal() {
    return of(1).divide(this);
  }

  public Matrix pick(Matrix ids) {
    require(ids.shape.equals(new Shape(rows(), ONE)), "needs one id for each row");
    return node(Op.PICK, rows(), ONE, this, ids);
  }

  /** The numerators of a softmax over some columns of each row. Both bounds are included. */
  public Matrix expWithin(Matrix first, Matrix last) {
    var column = new Shape(rows(), ONE);
    require(first.shape.equals(column) && last.shape.equals(column), "needs bounds for each row");
    return node(Op.EXP_WITHIN, rows(), columns(), this, first, last);
  }

  public Matrix gather(Matrix ids) {
    require(shape.rank() == 2, "is not a table of rows");
    return node(Op.GATHER, ids.rows(), ids.columns().times(columns()), this, ids);
  }

  Matrix scatterAdd(Matrix ids, Shape table) {
    return node(Op.SCATTER_ADD, table.rows(), table.columns(), this, ids);
  }

  /** The result has this many columns, of which the last are a sum of this table's rows. */
  public Matrix bag(Matrix numbersAndIds, Dimension columns) {
    require(shape.rank() == 2, "is not a table of rows");
    return node(Op.BAG, numbersAndIds.rows(), columns, this, numbersAndIds);
  }

  Matrix unbag(Matrix numbersAndIds, Shape table) {
    return node(Op.UNBAG, table.rows(), table.columns(), this, numbersAndIds);
  }

  /** These rows and then the other's, which make {@code rows} in all. */
  public Matrix stack(Matrix other, Dimension rows) {
    require(columns().equals(other.columns()), "cannot be stacked on " + other.shape);
    return node(Op.STACK, rows, columns(), this, other);
  }

  /** The same value, under the name that generated SQL will use if it has to name it. */
  public Matrix named(String label) {
    return op == Op.INPUT
        ? this
        : new Matrix(op, operands, shape, label, constant, measured, trait);
  }

  /** An input that stands for this value once it has been computed. */
  public Matrix asInput(String variable) {
    return input(variable, shape, trait);
  }

  /** Whether this is the input of that name, and not merely a value with such a label. */
  public boolean isInput(String wanted) {
    return op == Op.INPUT && name.equals(wanted);
  }

  public boolean isConstant(double wanted) {
    return op == Op.CONSTANT && constant == wanted;
  }

  public Trait trait() {
    return trait;
  }

  public Op op() {
    return op;
  }

  public List<Matrix> operands() {
    return operands;
  }

  public Matrix operand(int position) {
    return operands.get(position);
  }

  public Shape shape() {
    return shape;
  }

  public Dimension rows() {
    return shape.rows();
  }

  public Dimension columns() {
    return shape.columns();
  }

  /** An input's name, or any other node's label, which may be empty. */
  public String name() {
    return name;
  }

  /** The value of a {@link Op#CONSTANT}. */
  public double constant() {
    return constant;
  }

  /** The dimension that a {@link Op#SIZE} measures, or the number of an operation's groups. */
  public Dimension measured() {
    return measured;
  }

  Matrix with(List<Matrix> replacements) {
    return replacements.equals(operands)
        ? this
        : new Matrix(op, replacements, shape, name, constant, measured, trait);
  }

  Matrix resize(Map<String, Dimension> sizes) {
    return new Matrix(
        op, operands, shape.substitute(sizes), name, constant, measured.substitute(sizes), trait);
  }

  static Matrix elementwise(Op op, Matrix... operands) {
    Shape joined = operands[0].shape.join(operands[operands.length - 1].shape);
    return node(op, joined.rows(), joined.columns(), operands);
  }

  static Matrix node(Op op, Dimension rows, Dimension columns, Matrix... operands) {
    Trait trait =
        op == Op.INDEX ? Trait.INDEX : op == Op.GREATER || op == Op.EQUAL ? Trait.MASK : Trait.NONE;
    return new Matrix(op, List.of(operands), new Shape(rows, columns), "", 0, ONE, trait);
  }

  static Matrix grouped(
      Op op, Dimension groups, Dimension rows, Dimension columns, Matrix... operands) {
    return new Matrix(op, List.of(operands), new Shape(rows, columns), "", 0, groups, Trait.NONE);
  }

  private void require(boolean condition, String complaint) {
    if (!condition) {
      throw new IllegalArgumentException(this + " " + complaint);
    }
  }

  @Override
  public String toString() {
    return (name.isEmpty() ? op.toString() : name) + " (" + shape + ")";
  }
}
