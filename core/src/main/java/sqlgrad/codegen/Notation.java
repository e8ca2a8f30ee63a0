package sqlgrad.codegen;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import sqlgrad.graph.Dimension;
import sqlgrad.graph.Matrix;
import sqlgrad.graph.Op;
import sqlgrad.graph.Schedule;
import sqlgrad.sql.Sql;

/**
 * Writes the comment above a kernel: its formula and its shape, alike for every engine. In a
 * formula, {@code ·} is the matrix product and {@code *} is elementwise.
 */
public final class Notation {
  private final Map<String, Matrix> transposes = new HashMap<>();
  private final Function<String, ?> sizes;

  /** A dimension that is not among the known sizes is shown by name. */
  public Notation(List<Schedule.Assignment> assignments, Map<String, ?> knownSizes) {
    assignments.stream()
        .filter(assignment -> assignment.value().op() == Op.TRANSPOSE)
        .forEach(assignment -> transposes.put(assignment.name(), assignment.value().operand(0)));
    sizes =
        symbol -> knownSizes.get(symbol) instanceof Integer size ? size : Sql.identifier(symbol);
  }

  /** Puts the comment above the code that computes a value, unless that only passes it on. */
  public Sql annotate(String name, Matrix value, Sql code) {
    if (value.isInput(name)) {
      return code;
    }
    Sql shape =
        value.shape().rank() == 0
            ? Sql.of("scalar")
            : Sql.of("{} × {}", size(value.rows()), size(value.columns()));
    return Sql.of("-- {} = {}    [{}]\n{}", Sql.identifier(name), formula(value), shape, code);
  }

  private Sql formula(Matrix node) {
    IntFunction<Sql> at = position -> formula(node.operand(position));
    return switch (node.op()) {
      case INPUT ->
          transposes.containsKey(node.name())
              ? transposed(transposes.get(node.name()))
              : Sql.identifier(node.name());
      case CONSTANT ->
          Sql.of(BigDecimal.valueOf(node.constant()).stripTrailingZeros().toPlainString());
      case SIZE -> size(node.measured());
      case INDEX -> Sql.of("(0, 1, 2, ...)");
      case ADD, SUBTRACT, NEGATE, BROADCAST, DETACH -> Arithmetic.operator(node, at);
      case MULTIPLY, DIVIDE ->
          Arithmetic.operator(
              node,
              position ->
                  Sql.of(
                      node.operand(position).op() == Op.PRODUCT ? "({})" : "{}",
                      at.apply(position)));
      case GREATER -> Sql.of("({} > {})", at.apply(0), at.apply(1));
      case EQUAL -> Sql.of("({} = {})", at.apply(0), at.apply(1));
      case PRODUCT -> Sql.of("{} · {}", at.apply(0), transposed(node.operand(1)));
      case TRANSPOSE -> transposed(node.operand(0));
      case GROUP_PRODUCT ->
          Sql.of(
              "{} · {} in each of {} groups",
              at.apply(0),
              transposed(node.operand(1)),
              size(node.measured()));
      case GROUP_TRANSPOSE ->
          Sql.of("{} in each of {} groups", transposed(node.operand(0)), size(node.measured()));
      case EXP,
          LOG,
          SQRT,
          TANH,
          RELU,
          ROW_SUM,
          ROW_MAX,
          PICK,
          GATHER,
          SCATTER_ADD,
          BAG,
          UNBAG,
          STACK,
          EXP_WITHIN,
          ROW_DOT,
          COLUMN_SUM,
          REGROUP ->
          Sql.of(
              "{}({})",
              Sql.identifier(node.op().name().toLowerCase(Locale.ROOT)),
              Sql.join(", ", IntStream.range(0, node.operands().size()).mapToObj(at).toList()));
    };
  }

  /** A stored transpose is shown in terms of its source, so that two transposes cancel. */
  private Sql transposed(Matrix node) {
    Matrix source =
        node.op() == Op.INPUT
            ? transposes.get(node.name())
            : node.op() == Op.TRANSPOSE ? node.operand(0) : null;
    return source == null ? Sql.of("{}ᵀ", formula(node)) : formula(source);
  }

  private Sql size(Dimension dimension) {
    return Arithmetic.size(dimension, sizes);
  }
}
