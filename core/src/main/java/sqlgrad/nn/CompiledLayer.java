package sqlgrad.nn;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import sqlgrad.graph.Autodiff;
import sqlgrad.graph.Dimension;
import sqlgrad.graph.Matrix;
import sqlgrad.graph.Op;
import sqlgrad.graph.Program;
import sqlgrad.graph.Schedule;

/**
 * A kind of layer as two programs that work at any size.
 *
 * @param forward from {@code input} and the parameters to {@code output} and the values saved for
 *     the backward pass
 * @param backward from all of those and {@code output_grad} to {@code input_grad} and each
 *     parameter's {@code _grad}. A caller that leaves out a result does not pay for it.
 * @param shown from the same inputs as {@code forward} to the values that users can inspect
 */
public record CompiledLayer(
    String kind, List<Parameter> parameters, Program forward, Program backward, Program shown) {
  public static CompiledLayer of(Layer layer) {
    return of(layer, node -> node);
  }

  /**
   * {@code lowering} may put a node in other terms that suit an engine, before it is
   * differentiated.
   */
  public static CompiledLayer of(Layer layer, UnaryOperator<Matrix> lowering) {
    var scope = new Scope();
    Matrix input = Matrix.input("input", layer.input());
    Matrix output =
        Program.of("output", layer.forward(input, scope))
            .rewrite((original, node) -> lowering.apply(node))
            .result("output")
            .named("output");

    UnaryOperator<Matrix> gradient =
        Autodiff.gradients(output, Matrix.input("output_grad", output.shape()));
    Map<String, Matrix> gradients = new LinkedHashMap<>();
    gradients.put("input_grad", gradient.apply(input));
    scope
        .parameters()
        .forEach(
            (parameter, value) -> gradients.put(parameter.name() + "_grad", gradient.apply(value)));

    // Cut the backward graph wherever it reads a value that the forward graph computed.
    Map<String, Matrix> computed = new LinkedHashMap<>(Map.of("output", output));
    Map<Matrix, Matrix> cuts = new HashMap<>();
    Set<String> taken = new Program(gradients).and("output", output).names();
    taken.add("output");
    for (Matrix node : Program.of("output", output).nodes()) {
      if (node.op().kind() != Op.Kind.LEAF
          && node.op() != Op.TRANSPOSE
          && node.shape().rank() > 0) {
        String label = node.name().isEmpty() ? "saved" + cuts.size() : node.name();
        String name = node.equals(output) ? "output" : Schedule.unique(label, taken);
        computed.put(name, node);
        cuts.put(node, node.asInput(name));
      }
    }
    Program backward = new Program(gradients).rewrite(cuts::getOrDefault);
    List<String> read = backward.inputNames();
    computed.keySet().removeIf(name -> !name.equals("output") && !read.contains(name));

    return new CompiledLayer(
        layer.kind(),
        List.copyOf(scope.parameters().keySet()),
        new Program(computed),
        backward,
        scope.shown());
  }

  /**
   * The parameter, if any, that is only multiplied by the input, which nothing else reads. Its
   * gradient is then a product, whose second operand is the transposed input.
   */
  public Optional<String> inputWeight() {
    List<Matrix> readers = readersOf("input");
    return parameters.stream()
        .map(Parameter::name)
        .filter(name -> readers.size() == 1 && readers.equals(readersOf(name)))
        .filter(
            name -> readers.get(0).op() == Op.PRODUCT && readers.get(0).operand(1).isInput(name))
        .findFirst();
  }

  private List<Matrix> readersOf(String input) {
    return forward.nodes().stream()
        .filter(node -> node.operands().stream().anyMatch(read -> read.isInput(input)))
        .toList();
  }

  /** The same layer with its dimensions under other names. */
  CompiledLayer resize(Map<String, Dimension> sizes) {
    List<Parameter> resized =
        parameters.stream()
            .map(p -> new Parameter(p.name(), p.shape().substitute(sizes), p.initializer()))
            .toList();
    return new CompiledLayer(
        kind, resized, forward.resize(sizes), backward.resize(sizes), shown.resize(sizes));
  }

  public boolean isCommon() {
    return Layer.ofKind(kind).orElseThrow().isCommon();
  }

  public static List<CompiledLayer> all() {
    return Layer.kinds().stream().map(CompiledLayer::of).toList();
  }

  /** The kinds that give each example one row. */
  public static List<CompiledLayer> flat() {
    return Layer.kinds().stream()
        .filter(layer -> !layer.isForSequences())
        .map(CompiledLayer::of)
        .toList();
  }

  /** Of those, the kinds that take numbers. Ids have no gradient, so theirs reads nothing. */
  public static List<CompiledLayer> numeric() {
    return flat().stream()
        .filter(layer -> !layer.backward().only("input_grad").inputs().isEmpty())
        .toList();
  }
}
