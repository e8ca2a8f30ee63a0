package sqlgrad.graph;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/**
 * A graph with named results: a pure function of its inputs, at any size.
 *
 * @param sections the parts that are kept apart for a reader, in order, if there are any
 */
public record Program(Map<String, Matrix> results, List<Section> sections) {
  /**
   * All the work that its {@code ends} need and that no earlier section does.
   *
   * @param fuses whether an end may still be fused into its user, in a later section
   */
  public record Section(String heading, List<Matrix> ends, boolean fuses) {
    Section map(UnaryOperator<Matrix> replacement) {
      return new Section(heading, ends.stream().map(replacement).toList(), fuses);
    }
  }

  public Program {
    results = Collections.unmodifiableMap(new LinkedHashMap<>(results));
  }

  public Program(Map<String, Matrix> results) {
    this(results, List.of());
  }

  public static Program of(String name, Matrix result) {
    return new Program(Map.of(name, result));
  }

  public Program and(String name, Matrix result) {
    var more = new LinkedHashMap<>(results);
    more.put(name, result);
    return new Program(more);
  }

  /** Some of the results, and so only the work that they need. */
  public Program only(String... names) {
    Map<String, Matrix> kept = new LinkedHashMap<>();
    for (String name : names) {
      kept.put(name, result(name));
    }
    return new Program(kept);
  }

  public Matrix result(String name) {
    return requireNonNull(results.get(name), name);
  }

  /** Every node once, each after its operands. */
  public List<Matrix> nodes() {
    Set<Matrix> nodes = new LinkedHashSet<>();
    collect(results.values(), nodes);
    return List.copyOf(nodes);
  }

  public List<Matrix> inputs() {
    return nodes().stream().filter(node -> node.op() == Op.INPUT).toList();
  }

  public List<String> inputNames() {
    return inputs().stream().map(Matrix::name).toList();
  }

  /** A new set of the names of its inputs and dimensions, which no other value may take. */
  public Set<String> names() {
    Set<String> names = new HashSet<>();
    for (Matrix node : nodes()) {
      names.addAll(node.rows().times(node.columns()).symbols());
      if (node.op() == Op.INPUT) {
        names.add(node.name());
      }
    }
    return names;
  }

  /**
   * Puts other expressions in place of the inputs. The labels of all but scalars get the prefix, so
   * that two calls can be told apart in one graph.
   */
  public Program call(String prefix, Map<String, Matrix> arguments) {
    return rewrite(
        (original, node) -> {
          if (node.op() != Op.INPUT) {
            return node.name().isEmpty() || node.shape().rank() == 0
                ? node
                : node.named(prefix + node.name());
          }
          Matrix argument = requireNonNull(arguments.get(node.name()), node.name());
          if (!argument.shape().equals(node.shape())) {
            throw new IllegalArgumentException(argument + " cannot stand for " + node);
          }
          return argument;
        });
  }

  /** The same results with less work: constants are folded, and equal values are computed once. */
  public Program simplified() {
    return Simplifier.simplify(this);
  }

  /** The same program with some dimensions replaced. */
  public Program resize(Map<String, Dimension> sizes) {
    return rewrite((original, node) -> node.resize(sizes));
  }

  /**
   * Replaces every node, from the inputs up. The rule gets the original node, and the same node
   * over its replaced operands.
   */
  public Program rewrite(BiFunction<Matrix, Matrix, Matrix> rule) {
    Map<Matrix, Matrix> replaced = new HashMap<>();
    for (Matrix node : nodes()) {
      List<Matrix> operands = node.operands().stream().map(replaced::get).toList();
      replaced.put(node, rule.apply(node, node.with(operands)));
    }
    Map<String, Matrix> rewritten = new LinkedHashMap<>();
    results.forEach((name, result) -> rewritten.put(name, replaced.get(result)));
    UnaryOperator<Matrix> end = node -> replaced.getOrDefault(node, node);
    return new Program(rewritten, sections.stream().map(section -> section.map(end)).toList());
  }

  static void collect(Collection<Matrix> roots, Set<Matrix> nodes) {
    for (Matrix root : roots) {
      if (!nodes.contains(root)) {
        collect(root.operands(), nodes);
        nodes.add(root);
      }
    }
  }
}
