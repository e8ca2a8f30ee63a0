package sqlgrad.codegen;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import sqlgrad.graph.Dimension;
import sqlgrad.graph.Matrix;
import sqlgrad.graph.Op;
import sqlgrad.graph.Schedule;
import sqlgrad.sql.Sql;

/**
 * Writes one kernel of a schedule for an engine that has lists and lambdas. A matrix is a list of
 * its rows, a row or column vector is a list of floats, and a scalar is a float.
 */
public abstract class ListKernels {
  /** Given a list that runs along some loop, returns that loop's current element of it. */
  protected interface Cursor extends UnaryOperator<Sql> {}

  private static final Cursor NO_LOOP = UnaryOperator.<Sql>identity()::apply;

  private final Function<String, Sql> names;
  private final Function<String, ?> sizes;

  /**
   * Reads values and sizes by name.
   *
   * @param names how to read each input
   * @param sizes how to find each symbol's size
   */
  protected ListKernels(Function<String, Sql> names, Function<String, ?> sizes) {
    this.names = names;
    this.sizes = sizes;
  }

  /** A kernel of {@link Op.Kind#LAYOUT}. */
  protected abstract Sql layout(Matrix node);

  /** An element of an operation that is more than an operator, from its operands' or their rows. */
  protected abstract Sql call(
      Matrix node, IntFunction<Sql> element, IntFunction<Sql> row, UnaryOperator<Sql> toFloat);

  /** A list with an element for each row. The body's cursor walks the given lists. */
  protected abstract Sql overRows(Dimension rows, List<Sql> lists, Function<Cursor, Sql> body);

  protected abstract Sql overColumns(
      Dimension columns, List<Sql> lists, Function<Cursor, Sql> body);

  /** Casts a term to a 32-bit float. */
  protected abstract Sql toFloat(Sql term);

  protected abstract Sql listOf(Sql element);

  public final Sql render(Matrix node) {
    if (node.op() == Op.INPUT || (node.op() == Op.TRANSPOSE && Schedule.isFree(node))) {
      return value(node);
    } else if (node.op().kind() == Op.Kind.LAYOUT) {
      return layout(node);
    } else if (node.shape().rank() == 0) {
      return toFloat(Sql.of("({})", element(node, NO_LOOP, NO_LOOP)));
    }
    return eachRow(
        node.rows(), row -> eachColumn(node.columns(), column -> element(node, row, column)));
  }

  /**
   * Writes one element. Only a scalar is computed in doubles, which would halve the speed of a
   * loop.
   */
  private Sql element(Matrix node, Cursor row, Cursor column) {
    UnaryOperator<Sql> toFloat = row == NO_LOOP && column == NO_LOOP ? NO_LOOP : this::toFloat;
    IntFunction<Sql> at = operand -> element(node.operand(operand), row, column);
    return switch (node.op()) {
      case INPUT, TRANSPOSE -> {
        Sql current = node.rows().isOne() ? value(node) : row.apply(value(node));
        yield node.columns().isOne() ? current : column.apply(current);
      }
      case CONSTANT -> toFloat.apply(Sql.of("{}", node.constant()));
      case SIZE -> toFloat.apply(size(node.measured()));
      case ADD, SUBTRACT, MULTIPLY, NEGATE, BROADCAST, DETACH -> Arithmetic.operator(node, at);
      case EXP -> toFloat.apply(Sql.of("exp({})", at.apply(0)));
      case LOG -> toFloat.apply(Sql.of("ln({})", at.apply(0)));
      case SQRT -> toFloat.apply(Sql.of("sqrt({})", at.apply(0)));
      case TANH -> toFloat.apply(Sql.of("tanh({})", at.apply(0)));
      case INDEX,
          GROUP_PRODUCT,
          GROUP_TRANSPOSE,
          GATHER,
          SCATTER_ADD,
          BAG,
          UNBAG,
          STACK,
          EXP_WITHIN,
          COLUMN_SUM,
          REGROUP ->
          throw Arithmetic.noKernel(node);
      case DIVIDE, RELU, GREATER, EQUAL, PRODUCT, ROW_SUM, ROW_MAX, PICK, ROW_DOT ->
          call(
              node,
              Arithmetic.terms(node, at),
              operand ->
                  rowOf(
                      node.operand(operand),
                      operand == 1 && node.op() == Op.PRODUCT ? column : row),
              toFloat);
    };
  }

  protected final Sql eachRow(Dimension rows, Function<Cursor, Sql> body) {
    return rows.isOne() ? body.apply(NO_LOOP) : overRows(rows, listsRead(body), body);
  }

  private Sql eachColumn(Dimension columns, Function<Cursor, Sql> body) {
    return columns.isOne() ? body.apply(NO_LOOP) : overColumns(columns, listsRead(body), body);
  }

  /** A dry run of a loop's body, to learn which lists it walks. */
  private static List<Sql> listsRead(Function<Cursor, Sql> body) {
    List<Sql> lists = new ArrayList<>();
    Sql unused =
        body.apply(
            list -> {
              lists.add(list);
              return list;
            });
    return lists.stream().distinct().toList();
  }

  /** The cursor's row of a matrix, as a list. */
  protected final Sql rowOf(Matrix matrix, Cursor cursor) {
    Sql current = matrix.rows().isOne() ? value(matrix) : cursor.apply(value(matrix));
    return matrix.columns().isOne() ? listOf(current) : current;
  }

  /** Writes all of a matrix's elements as one list. */
  protected final Sql flat(Matrix matrix) {
    return switch (matrix.shape().rank()) {
      case 0 -> listOf(value(matrix));
      case 1 -> value(matrix);
      default -> Sql.of("flatten({})", value(matrix));
    };
  }

  /** A vector is the same list from either side. */
  protected final Sql value(Matrix free) {
    return switch (free.op()) {
      case INPUT -> names.apply(free.name());
      case TRANSPOSE -> value(free.operand(0));
      default -> render(free);
    };
  }

  protected final Sql size(Dimension dimension) {
    return Arithmetic.size(dimension, sizes);
  }
}
