package sqlgrad.codegen;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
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
    return position -> Sql.of(needsBrackets(node, position) ? "({})" : "{}", at.apply(position));
  }

  private static boolean needsBrackets(Matrix node, int position) {
    int inner = precedence(node.operand(position));
    int outer = precedence(node);
    return inner > outer || (inner > 0 && inner == outer && position == node.operands().size() - 1);
  }

  /** Operators with a lower number bind more tightly. A function has 0. */
  private static int precedence(Matrix node) {
    return switch (node.op()) {
      case NEGATE -> 1;
      case MULTIPLY, DIVIDE -> 2;
      case ADD, SUBTRACT -> 3;
      default -> 0;
    };
  }

  /**
   * A dimension as the product of its symbols' sizes, each an {@code Integer} or some {@code Sql}.
   */
  public static Sql size(Dimension dimension, Function<String, ?> sizes) {
    long known = 1;
    List<Object> factors = new ArrayList<>();
    for (String symbol : dimension.symbols()) {
      Object size = requireNonNull(sizes.apply(symbol), symbol);
      if (size instanceof Integer number) {
        known *= number;
      } else {
        factors.add(size);
      }
    }
    if (known != 1 || factors.isEmpty()) {
      factors.add(known);
    }
    return Sql.of(factors.size() == 1 ? "{}" : "({})", Sql.join(" * ", factors));
  }

  /**
   * Gives the size of each symbol that is known, and reads any other from a variable of its name.
   */
  public static Function<String, ?> sizes(Map<String, ?> known) {
    return symbol -> known.containsKey(symbol) ? known.get(symbol) : Sql.identifier(symbol);
  }

  /** The error for an operation that a renderer cannot write where it stands. */
  public static IllegalArgumentException noKernel(Matrix node) {
    return new IllegalArgumentException(
        "this engine has no kernel for " + node.op() + " in " + node);
  }
}
