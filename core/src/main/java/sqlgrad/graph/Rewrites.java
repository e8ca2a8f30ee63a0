package sqlgrad.graph;

import static sqlgrad.graph.Dimension.ONE;

import java.util.List;

/** Other ways to compute the same values. Each engine takes those that suit its kernels. */
public final class Rewrites {
  /** Subtracted from an element that is to be left out, whose exponential is then exactly 0. */
  private static final double PENALTY = 1e9;

  private Rewrites() {}

  /** Sums products without storing them. */
  public static Program rowDots(Program program) {
    return program
        .simplified()
        .rewrite(
            (original, node) -> {
              if (node.op() != Op.ROW_SUM || node.operand(0).op() != Op.MULTIPLY) {
                return node;
              }
              Matrix a = node.operand(0).operand(0);
              Matrix b = node.operand(0).operand(1);
              return a.shape().equals(b.shape())
                  ? Matrix.node(Op.ROW_DOT, a.rows(), ONE, a, b).named(node.name())
                  : node;
            });
  }

  /** Moves whole rows, or pieces of them, where transposes would move every element. */
  public static Program fewerTransposes(Program original) {
    Program program = original.simplified();
    List<Matrix> operands =
        program.nodes().stream().flatMap(node -> node.operands().stream()).toList();
    return program.rewrite(
        (old, node) -> {
          Matrix inner = node.operands().isEmpty() ? node : node.operand(0);
          if (node.op() == Op.ROW_SUM
              && inner.op() == Op.TRANSPOSE
              && inner.shape().rank() == 2
              && operands.indexOf(old.operand(0)) == operands.lastIndexOf(old.operand(0))) {
            Matrix sums = Matrix.node(Op.COLUMN_SUM, ONE, inner.rows(), inner.operand(0));
            return sums.transpose().named(node.name());
          }
          return node.op() == Op.GROUP_TRANSPOSE && inner.op() == Op.GROUP_TRANSPOSE
              ? regrouped(node, inner)
              : node;
        });
  }

  private static Matrix regrouped(Matrix outer, Matrix inner) {
    Matrix source = inner.operand(0);
    boolean cuts = outer.measured().isMultipleOf(inner.measured());
    if (!cuts && !inner.measured().isMultipleOf(outer.measured())) {
      return outer;
    }
    Dimension fewer = cuts ? inner.measured() : outer.measured();
    return Matrix.grouped(Op.REGROUP, fewer, outer.rows(), outer.columns(), source)
        .named(outer.name());
  }

  /** For an engine that has no kernel for {@link Op#EXP_WITHIN}. */
  public static Program masks(Program program) {
    return program.rewrite(
        (original, node) -> {
          if (node.op() != Op.EXP_WITHIN) {
            return node;
          }
          Matrix index = Matrix.index(node.columns());
          Matrix outside =
              node.operand(1).greaterThan(index).plus(index.greaterThan(node.operand(2)));
          Matrix masked = node.operand(0).minus(outside.multiply(PENALTY)).named("masked");
          return masked.minus(masked.rowMax()).exp().named(node.name());
        });
  }
}
