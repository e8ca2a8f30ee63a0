package sqlgrad.engine.postgres;

import java.util.function.IntFunction;
import sqlgrad.codegen.Arithmetic;
import sqlgrad.graph.Matrix;
import sqlgrad.sql.Sql;

/** One elementwise operation on {@code float8}. */
final class Formula {
  private Formula() {}

  static Sql of(Matrix node, IntFunction<Sql> at) {
    return switch (node.op()) {
      case CONSTANT -> Sql.of("{}::float8", node.constant());
      // Below -110 it is 0 as a float, and further below it would raise an underflow.
      case EXP -> Sql.of("exp(greatest({}, -110))", at.apply(0));
      case LOG -> Sql.of("ln({})", at.apply(0));
      case SQRT -> Sql.of("sqrt({})", at.apply(0));
      case TANH -> Sql.of("tanh({})", at.apply(0));
      case RELU -> Sql.of("greatest({}, 0)", at.apply(0));
      case GREATER -> Sql.of("({} > {})::integer::float8", at.apply(0), at.apply(1));
      case EQUAL -> Sql.of("({} = {})::integer::float8", at.apply(0), at.apply(1));
      case ADD, SUBTRACT, MULTIPLY, DIVIDE, NEGATE, BROADCAST, DETACH ->
          Arithmetic.operator(node, at);
      case INPUT,
          SIZE,
          INDEX,
          PRODUCT,
          ROW_SUM,
          ROW_MAX,
          PICK,
          TRANSPOSE,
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
}
