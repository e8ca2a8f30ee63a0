package sqlgrad.engine.sqlserver;

import java.util.function.Function;
import java.util.function.IntFunction;
import sqlgrad.codegen.Arithmetic;
import sqlgrad.graph.Matrix;
import sqlgrad.graph.Op;
import sqlgrad.sql.Sql;

/** Elementwise operations on {@code FLOAT}, with only the functions that SQL Server 2016 has. */
final class Formula {
  private Formula() {}

  /** {@code leaf} writes whatever is not elementwise or a constant. */
  static Sql of(Matrix node, Function<Matrix, Sql> leaf) {
    IntFunction<Sql> at = position -> of(node.operand(position), leaf);
    return switch (node.op()) {
      case CONSTANT -> Sql.of("{}", node.constant());
      case EXP ->
          Sql.of("EXP(CASE WHEN {} < -110 THEN -110 ELSE {} END)", at.apply(0), at.apply(0));
      case LOG -> Sql.of("LOG(CAST({} AS FLOAT))", at.apply(0));
      case SQRT -> Sql.of("SQRT({})", at.apply(0));
      case TANH ->
          Sql.of(
              "CASE WHEN ABS({}) > 20 THEN SIGN({}) ELSE 1 - 2 / (EXP(2 * ({})) + 1) END",
              at.apply(0),
              at.apply(0),
              at.apply(0));
      case RELU -> Sql.of("CASE WHEN {} > 0 THEN {} ELSE 0 END", at.apply(0), at.apply(0));
      case GREATER -> Sql.of("CASE WHEN {} > {} THEN 1e0 ELSE 0e0 END", at.apply(0), at.apply(1));
      case EQUAL -> Sql.of("CASE WHEN {} = {} THEN 1e0 ELSE 0e0 END", at.apply(0), at.apply(1));
      case ADD, SUBTRACT, MULTIPLY, DIVIDE, NEGATE, BROADCAST, DETACH ->
          Arithmetic.operator(node, at);
      case INPUT, SIZE, TRANSPOSE, PRODUCT, ROW_SUM, ROW_MAX, PICK -> leaf.apply(node);
      case INDEX,
          GROUP_PRODUCT,
          GROUP_TRANSPOSE,
          GATHER,
          SCATTER_ADD,
          BAG,
          UNBAG,
          STACK,
          EXP_WITHIN,
          ROW_DOT,
          COLUMN_SUM,
          REGROUP ->
          throw Arithmetic.noKernel(node);
    };
  }

  /** Those that write their operand more than once need it computed first. */
  static boolean fusable(Matrix operand, Matrix user) {
    return user.op() != Op.EXP && user.op() != Op.TANH && user.op() != Op.RELU;
  }
}
