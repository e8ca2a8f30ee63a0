package sqlgrad.graph;

import static java.util.Comparator.comparingInt;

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

  /**
   * One kernel, the name of what it computes, and the heading of its section, which may be empty.
   */
  public record Assignment(String name, Matrix value, String section) {
    /** The names of the inputs and the earlier assignments that it needs. */
    public List<String> reads() {
      return Program.of(name, value).inputNames();
    }
  }

  /**
   * {@code fusable} lets an engine refuse an operand and its user that it would rather keep apart.
   */
  public static Schedule of(Program original, BiPredicate<Matrix, Matrix> fusable) {
    Program program = original.simplified();
    Set<Matrix> stored = stored(program, fusable);
    Map<Matrix, String> sections = sections(program);
    Set<String> taken = program.names();
    Map<String, String> stems = new HashMap<>();
    List<Assignment> assignments = new ArrayList<>();
    Program results =
        program.rewrite(
            (node, fused) -> {
              if (!stored.contains(node)) {
                return fused;
              }
              String name = name(fused, stems, taken);
              assignments.add(new Assignment(name, fused, sections.getOrDefault(node, "")));
              return node.asInput(name);
            });
    List<String> headings = program.sections().stream().map(Program.Section::heading).toList();
    assignments.sort(comparingInt(assignment -> headings.indexOf(assignment.section())));
    return new Schedule(List.copyOf(assignments), results);
  }

  private static Map<Matrix, String> sections(Program program) {
    Map<Matrix, String> headings = new HashMap<>();
    Set<Matrix> done = new HashSet<>();
    for (Program.Section section : program.sections()) {
      Program.collect(section.ends(), done);
      done.forEach(node -> headings.putIfAbsent(node, section.heading()));
    }
    return headings;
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
    program.sections().stream()
        .filter(section -> !section.fuses())
        .forEach(section -> stored.addAll(section.ends()));
    stored.removeIf(Schedule::isFree);
    return stored;
  }

  private static boolean fuses(Matrix operand, Matrix user) {
    return user.op().kind() == Op.Kind.ELEMENTWISE
        && operand.op().kind() != Op.Kind.LAYOUT
        && operand.shape().equals(user.shape());
  }

  /**
   * A node's label, or else its operation after the name of the first value that it reads. If that
   * value had no label either, {@code stems} has the name that it was given after, so names do not
   * grow along a chain.
   */
  private static String name(Matrix node, Map<String, String> stems, Set<String> taken) {
    if (!node.name().isEmpty()) {
      return unique(node.name(), taken);
    }
    String read = Program.of("", node).inputNames().stream().findFirst().orElse("constant");
    String stem = stems.getOrDefault(read, read);
    String wanted =
        switch (node.op()) {
          case TRANSPOSE, GROUP_TRANSPOSE -> read + "_t";
          case NEGATE -> stem + "_negated";
          case ADD, SUBTRACT -> stem + "_shifted";
          case MULTIPLY, DIVIDE -> stem + "_scaled";
          case GREATER, EQUAL -> stem + "_mask";
          default -> stem + "_" + node.op().name().toLowerCase(Locale.ROOT);
        };
    String name = unique(wanted, taken);
    stems.put(name, stem);
    return name;
  }

  /** Adds a name to those that are taken and returns it, with a number if it was there already. */
  public static String unique(String wanted, Set<String> taken) {
    String name = wanted;
    for (int copy = 2; !taken.add(name); copy++) {
      name = wanted + copy;
    }
    return name;
  }
}
