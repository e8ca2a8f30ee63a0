package sqlgrad.codegen;

import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import sqlgrad.graph.Dimension;
import sqlgrad.graph.Matrix;
import sqlgrad.sql.Sql;

/** The part of a formula that every engine writes alike. */
public final class Arithmetic {
  private Arithmetic() {}

  /** An operation that is an operator. {@code at} writes each operand. */
  public static Sql operator(Matrix node, IntFunction<Sql> at) {
    IntFunction<Sql> term = terms(node, at);
    return switch (node.op()) {
      case ADD -> Sql.of("{} + {}", term.apply(0), term.apply(1));
      case SUBTRACT -> Sql.of("{} - {}", term.apply(0), term.apply(1));
      case MULTIPLY -> Sql.of("{} * {}", term.apply(0), term.apply(1));
      case DIVIDE -> Sql.of("{} / {}", term.apply(0), term.apply(1));
      case NEGATE -> Sql.of("-{}", term.apply(0));
      case BROADCAST, DETACH -> term.apply(0);
      default -> throw noKernel(node);
    };
  }

  /** The operands, in brackets where they need them. */
  static IntFunction<Sql> terms(Matrix node, IntFunction<Sql> at) {
    return position -> Sql.of(node.needsBrackets(position) ? "({})" : "{}", at.apply(position));
  }

  /** A dimension as the product of its symbols' sizes. */
  public static Sql size(Dimension dimension, Function<String, Sql> sizes) {
    List<Sql> factors = dimension.symbols().stream().map(sizes).toList();
    return factors.isEmpty()
        ? Sql.of("1")
        : Sql.of(factors.size() == 1 ? "{}" : "({})", Sql.join(" * ", factors));
  }

  /** The error for an operation that a renderer cannot write where it stands. */
  public static IllegalArgumentException noKernel(Matrix node) {
    return new IllegalArgumentException(
        "this engine has no kernel for " + node.op() + " in " + node);
  }
}
