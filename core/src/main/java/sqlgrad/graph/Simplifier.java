package sqlgrad.graph;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Rewrites that leave every result as it is and give each engine less to do. */
final class Simplifier {
  private final Map<List<Object>, Matrix> known = new HashMap<>();

  private Simplifier() {}

  static Program simplify(Program program) {
    var simplifier = new Simplifier();
    return program.rewrite((original, node) -> simplifier.share(simplifier.reduce(node)));
  }

  private Matrix reduce(Matrix node) {
    if (node.op() == Op.DETACH) {
      return node.operand(0);
    }
    boolean transposes = node.op() == Op.TRANSPOSE || node.op() == Op.GROUP_TRANSPOSE;
    if (transposes
        && node.operand(0).op() == node.op()
        && node.operand(0).measured().equals(node.measured())) {
      return node.operand(0).operand(0);
    }
    if (node.op() == Op.TRANSPOSE && node.operand(0).op() == Op.BROADCAST) {
      return share(unbroadcast(node.operand(0)).transpose()).broadcast(node.shape());
    }
    if (node.op() == Op.BROADCAST) {
      return unbroadcast(node.operand(0)).broadcast(node.shape()).named(node.name());
    }
    if (node.op().kind() == Op.Kind.ELEMENTWISE) {
      // Work on the small value and broadcast the result, if a broadcast is still needed at all.
      Matrix[] small = node.operands().stream().map(Simplifier::unbroadcast).toArray(Matrix[]::new);
      return share(fold(Matrix.elementwise(node.op(), small).named(node.name())))
          .broadcast(node.shape());
    }
    return node;
  }

  /**
   * Works out arithmetic on constants, in decimal so that 1 - 0.9 is 0.1, and drops factors of 1.
   */
  private static Matrix fold(Matrix node) {
    if (node.operands().size() < 2) {
      return node;
    }
    Matrix a = node.operand(0);
    Matrix b = node.operand(1);
    if (a.op() == Op.CONSTANT && b.op() == Op.CONSTANT) {
      BigDecimal x = BigDecimal.valueOf(a.constant());
      BigDecimal y = BigDecimal.valueOf(b.constant());
      return switch (node.op()) {
        case ADD -> Matrix.of(x.add(y).doubleValue());
        case SUBTRACT -> Matrix.of(x.subtract(y).doubleValue());
        case MULTIPLY -> Matrix.of(x.multiply(y).doubleValue());
        default -> node;
      };
    } else if (node.op() == Op.MULTIPLY && a.isConstant(1)) {
      return b;
    }
    return (node.op() == Op.MULTIPLY || node.op() == Op.DIVIDE) && b.isConstant(1) ? a : node;
  }

  private static Matrix unbroadcast(Matrix node) {
    return node.op() == Op.BROADCAST ? node.operand(0) : node;
  }

  /** Makes equal expressions one node, so that they are computed once. */
  private Matrix share(Matrix node) {
    String name = node.op() == Op.INPUT ? node.name() : "";
    List<Object> key =
        List.of(node.op(), node.operands(), node.shape(), name, node.constant(), node.measured());
    return known.computeIfAbsent(key, unused -> node);
  }
}
