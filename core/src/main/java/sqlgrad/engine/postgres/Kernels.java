package sqlgrad.engine.postgres;

import java.util.Set;
import java.util.function.Function;
import sqlgrad.codegen.Arithmetic;
import sqlgrad.graph.Dimension;
import sqlgrad.graph.Matrix;
import sqlgrad.graph.Op;
import sqlgrad.sql.Sql;

/**
 * Writes one kernel of a schedule as a PostgreSQL expression. A scalar is a {@code float8};
 * anything else is an {@code nn_matrix}, an array of rows. Whole rows are added and multiplied
 * twenty times faster than single elements, so a row is unnested only for what has no such form.
 */
final class Kernels {
  private static final Set<Op> ON_WHOLE_ROWS =
      Set.of(Op.ADD, Op.SUBTRACT, Op.MULTIPLY, Op.NEGATE, Op.BROADCAST);

  private final Zip rows = new Zip();
  private final Sql width;

  private Kernels(Matrix kernel) {
    width = size(kernel.columns());
  }

  /**
   * ReLU as a product with a mask, which the backward pass reuses: one pass over elements, not two.
   */
  static Matrix lower(Matrix node) {
    return node.op() == Op.RELU
        ? node.operand(0).multiply(node.operand(0).greaterThan(Matrix.of(0)).named("active"))
        : node;
  }

  static Sql render(Matrix node) {
    return node.shape().rank() == 0 ? new Kernels(node).element(node) : matrix(node);
  }

  /** Any value as an {@code nn_matrix}, even a scalar. */
  static Sql matrix(Matrix node) {
    Function<Integer, Sql> operand = position -> matrix(node.operand(position));
    if (!isWhole(node)) {
      var kernels = new Kernels(node);
      Sql row = kernels.filledRow(node);
      return Sql.of(
          "{}::nn_matrix",
          node.rows().isOne()
              ? Sql.of("ARRAY[{}]", row)
              : kernels.rows.collect(row, size(node.rows())));
    }
    return switch (node.op()) {
      case INPUT -> Sql.identifier(node.name());
      case INDEX -> Sql.of("nn_index({})", size(node.columns()));
      case TRANSPOSE, GROUP_TRANSPOSE ->
          Sql.of("nn_transpose({}{})", operand.apply(0), groups(node));
      case PRODUCT, GROUP_PRODUCT ->
          Sql.of("nn_product({}, {}{})", operand.apply(0), operand.apply(1), groups(node));
      case COLUMN_SUM -> Sql.of("nn_column_sum({})", operand.apply(0));
      case REGROUP ->
          Sql.of(
              "nn_regroup({}, {}, {})",
              operand.apply(0),
              size(node.measured()),
              size(node.columns()));
      case EXP_WITHIN ->
          Sql.of("nn_exp_within({}, {}, {})", operand.apply(0), operand.apply(1), operand.apply(2));
      case STACK -> Sql.of("({} || {})::nn_matrix", operand.apply(0), operand.apply(1));
      case GREATER -> Sql.of("nn_positive({})", operand.apply(0));
      case GATHER -> Sql.of("nn_gather({}, {})", operand.apply(0), operand.apply(1));
      case BAG ->
          Sql.of(
              "nn_bag({}, {}, {}, {})",
              operand.apply(0),
              operand.apply(1),
              size(node.operand(0).columns()),
              size(node.columns()));
      case SCATTER_ADD, UNBAG ->
          Sql.of(
              node.op() == Op.UNBAG ? "nn_unbag({}, {}, {}, {})" : "nn_scatter_add({}, {}, {}, {})",
              operand.apply(0),
              operand.apply(1),
              size(node.rows()),
              size(node.columns()));
      default -> throw Arithmetic.noKernel(node);
    };
  }

  private static Sql groups(Matrix node) {
    return node.measured().isOne() ? Sql.EMPTY : Sql.of(", {}", size(node.measured()));
  }

  /** Whether it is made all at once, by a variable or a function, and not row by row. */
  private static boolean isWhole(Matrix node) {
    return node.op() == Op.PRODUCT
        || isSign(node)
        || node.op().kind() == Op.Kind.LAYOUT
        || (node.op() == Op.INPUT && node.shape().rank() > 0);
  }

  private static boolean isSign(Matrix node) {
    return node.op() == Op.GREATER && !node.columns().isOne() && node.operand(1).isConstant(0);
  }

  private static boolean isOneHot(Matrix node) {
    return node.op() == Op.EQUAL
        && node.operand(0).trait() == Matrix.Trait.INDEX
        && node.operand(1).columns().isOne();
  }

  private static boolean staysWhole(Matrix node) {
    return isWhole(node)
        || isOneHot(node)
        || node.columns().isOne()
        || (ON_WHOLE_ROWS.contains(node.op())
            && node.operands().stream().allMatch(Kernels::staysWhole));
  }

  /** The current row of a value, as wide as the kernel. */
  private Sql filledRow(Matrix node) {
    Function<Integer, Sql> at = position -> filledRow(node.operand(position));
    if (node.columns().isOne()) {
      if (node.rows().isOne()) {
        return once(Sql.of("nn_fill({}, {})", element(node), width));
      }
      return Sql.of(
          node.op() == Op.INPUT ? "nn_spread({}, {})" : "nn_fill({}, {})", element(node), width);
    } else if (isWhole(node)) {
      return row(node);
    } else if (isOneHot(node)) {
      return Sql.of("nn_one_hot({}, {})", element(node.operand(1)), width);
    }
    return switch (node.op()) {
      case ADD -> call("nn_plus", at.apply(0), at.apply(1));
      case SUBTRACT -> call("nn_minus", at.apply(0), at.apply(1));
      case MULTIPLY -> call("nn_times", factor(node, 0), factor(node, 1));
      case NEGATE -> call("nn_minus", filledRow(Matrix.of(0)), at.apply(0));
      case BROADCAST -> at.apply(0);
      // A subquery in between would cost as much as the arithmetic.
      case DIVIDE, EXP, LOG, SQRT, TANH, RELU, GREATER, EQUAL ->
          Sql.of("nn_pack(ARRAY(SELECT {}))", element(node));
      default -> throw Arithmetic.noKernel(node);
    };
  }

  /** A factor with no element small enough to make the product underflow. */
  private Sql factor(Matrix product, int position) {
    Matrix factor = product.operand(position);
    if (factor.columns().isOne() || product.operands().stream().anyMatch(Kernels::neverShrinks)) {
      return filledRow(factor);
    }
    Matrix other = product.operand(1 - position);
    if (other.shape().rank() == 0) {
      return call(
          "nn_plus",
          filledRow(factor),
          once(Sql.of("nn_underflow_guard({}, {})", element(other), width)));
    }
    Sql guard = once(Sql.of("nn_underflow_guard({})", width));
    return call("nn_minus", call("nn_plus", filledRow(factor), guard), guard);
  }

  /**
   * A mask cannot cause underflow, nor can a constant above a half: the smallest float rounds back
   * to itself.
   */
  private static boolean neverShrinks(Matrix factor) {
    return factor.trait() == Matrix.Trait.MASK || Math.abs(factor.constant()) > 0.5;
  }

  /** One element, as a {@code float8}. */
  private Sql element(Matrix node) {
    if (!node.columns().isOne() && staysWhole(node)) {
      return Sql.of("unnest({}::real[])::float8", filledRow(node));
    } else if (isWhole(node)) {
      return node.rows().isOne()
          ? Sql.of("({}::real[])[1]::float8", row(node))
          : rows.current(Sql.of("(unnest({})::real[])[1]::float8", matrix(node)));
    }
    Function<Integer, Sql> at = position -> element(node.operand(position));
    return switch (node.op()) {
      case INPUT -> Sql.identifier(node.name());
      case SIZE -> Sql.of("{}::float8", size(node.measured()));
      case ROW_SUM ->
          Sql.of(
              "nn_dot({}, {})",
              row(node.operand(0)),
              once(Sql.of("nn_fill(1, {})", size(node.operand(0).columns()))));
      case ROW_DOT -> call("nn_dot", row(node.operand(0)), row(node.operand(1)));
      case ROW_MAX ->
          Sql.of(
              "(SELECT max(x) FROM (SELECT unnest({}::real[]) AS x) AS xs)::float8",
              row(node.operand(0)));
      case PICK ->
          Sql.of("({}::real[])[({})::integer + 1]::float8", row(node.operand(0)), at.apply(1));
      default -> Formula.of(node, at::apply);
    };
  }

  /** The current row of a value, at its own width. */
  private Sql row(Matrix node) {
    return node.rows().isOne()
        ? once(Sql.of("({})[1]", matrix(node)))
        : rows.current(Sql.of("unnest({})", matrix(node)));
  }

  /** Long arguments get a line each. */
  private static Sql call(String function, Sql a, Sql b) {
    return Sql.of(function + (a.isShort() && b.isShort() ? "({}, {})" : "(\n  {},\n  {})"), a, b);
  }

  /** A subquery that depends on no row is run only once. */
  private static Sql once(Sql value) {
    return Sql.of("(SELECT {})", value);
  }

  static Sql size(Dimension dimension) {
    return Arithmetic.size(dimension, Sql::identifier);
  }
}
