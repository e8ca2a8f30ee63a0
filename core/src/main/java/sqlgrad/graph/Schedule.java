package sqlgrad.graph;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;

/**
 * A program cut into kernels, in the order an engine runs them. A value used twice gets a name; a
 * value used once is fused into its user where both can be computed element by element.
 *
 * <p>So each assignment and result is one layout operation, or a tree of elementwise operations
 * over reductions. Anything below those is a leaf or a transposed vector, and an earlier assignment
 * is read as an input of its name.
 */
public record Schedule(List<Assignment> assignments, Program results) {
  private static final int LONGEST_STEM = 40;

  /** One kernel, and the name of what it computes. */
  public record Assignment(String name, Matrix value) {}

  /**
   * {@code fusable} lets an engine refuse an operand and its user that it would rather keep apart.
   */
  public static Schedule of(Program original, BiPredicate<Matrix, Matrix> fusable) {
    Program program = Simplifier.simplify(original);
    Set<Matrix> stored = stored(program, fusable);
    Set<String> taken = program.names();
    List<Assignment> assignments = new ArrayList<>();
    Program results =
        program.rewrite(
            (node, fused) -> {
              if (!stored.contains(node)) {
                return fused;
              }
              String name = unique(describe(fused), taken);
              assignments.add(new Assignment(name, fused));
              return node.asInput(name);
            });
    return new Schedule(List.copyOf(assignments), results);
  }

  /** Whether a node costs nothing to read: a leaf, or a vector seen from its other side. */
  public static boolean isFree(Matrix node) {
    return node.op().kind() == Op.Kind.LEAF
        || (node.op() == Op.TRANSPOSE && node.shape().rank() < 2);
  }

  private static Set<Matrix> stored(Program program, BiPredicate<Matrix, Matrix> fusable) {
    Map<Matrix, Integer> uses = new HashMap<>();
    Set<Matrix> stored = new HashSet<>();
    program.results().values().forEach(result -> uses.merge(result, 1, Integer::sum));
    for (Matrix user : program.nodes()) {
      for (Matrix operand : user.operands()) {
        uses.merge(operand, 1, Integer::sum);
        if (!fuses(operand, user) || !fusable.test(operand, user)) {
          stored.add(operand);
        }
      }
    }
    uses.keySet().stream().filter(node -> uses.getOrDefault(node, 0) > 1).forEach(stored::add);
    stored.removeIf(Schedule::isFree);
    return stored;
  }

  private static boolean fuses(Matrix operand, Matrix user) {
    return user.op().kind() == Op.Kind.ELEMENTWISE
        && operand.op().kind() != Op.Kind.LAYOUT
        && operand.shape().equals(user.shape());
  }

  /** A node's label, or else a name made of its operation and its first named operand. */
  private static String describe(Matrix node) {
    if (!node.name().isEmpty()) {
      return node.name();
    }
    String operation =
        node.op() == Op.TRANSPOSE || node.op() == Op.GROUP_TRANSPOSE
            ? "t"
            : node.op().name().toLowerCase(Locale.ROOT);
    return Program.of("", node).inputs().stream()
        .findFirst()
        .map(input -> shortened(input.name()) + "_" + operation)
        .orElse(operation);
  }

  /** Names would otherwise grow along a chain of unlabelled nodes, past what an engine keeps. */
  private static String shortened(String name) {
    return name.length() > LONGEST_STEM
        ? name.substring(0, name.lastIndexOf('_', LONGEST_STEM))
        : name;
  }

  /** The wanted name, numbered if it is taken. It is taken after. */
  public static String unique(String wanted, Set<String> taken) {
    String name = wanted;
    for (int copy = 2; !taken.add(name); copy++) {
      name = wanted + copy;
    }
    return name;
  }
}
