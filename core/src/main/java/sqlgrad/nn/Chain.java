package sqlgrad.nn;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import sqlgrad.graph.Dimension;
import sqlgrad.graph.Matrix;
import sqlgrad.graph.Program;
import sqlgrad.graph.Shape;

/**
 * A network's compiled layers joined into one graph, for an engine that cannot loop over them. Its
 * inputs are {@code input}, {@code target} and the tensors.
 */
public final class Chain {
  /** One layer's parameter, and the input that stands for it. */
  public record Tensor(int layer, String parameter, Matrix input) {
    /** The input that stands for one of its slots. */
    public Matrix slot(String slot) {
      return slot.equals(Optimizer.VALUE)
          ? input
          : Matrix.input(input.name() + "_" + slot, Optimizer.slotShape(slot, input.shape()));
    }
  }

  /** A layer in its place, with everything that its backward program may read. */
  private record Link(Network.Sized row, CompiledLayer layer, Map<String, Matrix> values) {}

  private final List<Link> links = new ArrayList<>();
  private final List<Tensor> tensors = new ArrayList<>();
  private final Matrix source;
  private final Matrix output;
  private final Program head;

  public Chain(Network network) {
    this(network, network.objective().compile());
  }

  /** A chain whose loss and gradients are those of {@link Objective#explanation}. */
  public static Chain explaining(Network network) {
    return new Chain(network, network.objective().explanation());
  }

  Chain(Network network, Program objective) {
    Network.Sized first = network.layers().get(0);
    source = Matrix.input("input", first.layer().input().substitute(first.dimensions()));
    Matrix activations = source;
    for (Network.Sized row : network.layers()) {
      activations = link(row, activations);
    }
    output = activations;
    Matrix target = Matrix.input("target", output.rows(), Dimension.ONE);
    head =
        objective
            .resize(Map.of("batch", output.rows(), "units", output.columns()))
            .call(
                "",
                Map.of("output", output, "target", target, "counted", Matrix.scalar("counted")));
  }

  private Matrix link(Network.Sized row, Matrix input) {
    Map<String, Dimension> dimensions = new HashMap<>(row.dimensions());
    Shape taken = row.layer().input();
    dimensions.put("batch", input.rows().dividedBy(taken.rows().dividedBy(Layer.BATCH)));
    dimensions.put(taken.columns().toString(), input.columns());
    var layer = CompiledLayer.of(row.layer()).resize(dimensions);
    Map<String, Matrix> values = new HashMap<>(Map.of("input", input, "ids", source));
    for (Parameter parameter : layer.parameters()) {
      Matrix tensor = Matrix.input(row.prefix() + parameter.name(), parameter.shape());
      tensors.add(new Tensor(row.number(), parameter.name(), tensor));
      values.put(parameter.name(), tensor);
    }
    Program forward = layer.forward().call(row.prefix(), values);
    values.putAll(forward.results());
    links.add(new Link(row, layer, values));
    return forward.result("output");
  }

  public List<Tensor> tensors() {
    return List.copyOf(tensors);
  }

  /** The value of every dimension but the batch and its length. */
  public Map<String, Integer> sizes() {
    Map<String, Integer> sizes = new HashMap<>();
    for (Link link : links) {
      link.row.sizes().forEach((name, size) -> sizes.put(link.row.prefix() + name, size));
    }
    return sizes;
  }

  /** What each layer is given. */
  List<Matrix> inputs() {
    return links.stream().map(link -> requireNonNull(link.values.get("input"))).toList();
  }

  Matrix output() {
    return output;
  }

  /** The number of weights and biases. */
  public long parameters() {
    Map<String, Integer> sizes = sizes();
    return tensors.stream()
        .map(tensor -> tensor.input.rows().times(tensor.input.columns()))
        .mapToLong(area -> area.size(sizes))
        .sum();
  }

  /**
   * The {@code output}, {@code loss} and {@code prediction} of a single example. Unless it is a
   * sequence, its values are plain vectors.
   */
  public Program example() {
    Program batch =
        Program.of("output", output)
            .and("loss", head.result("losses"))
            .and("prediction", head.result("prediction"));
    return batch.resize(Map.of(Layer.BATCH.toString(), Dimension.ONE));
  }

  /** The mean loss of the batch. */
  public Matrix loss() {
    return head.result("loss");
  }

  /** The gradient of the loss for the {@code input} and for each tensor, under their names. */
  public Program gradients() {
    Map<String, Matrix> gradients = new HashMap<>();
    Matrix upstream = head.result("output_grad");
    for (int i = links.size() - 1; i >= 0; i--) {
      Link link = links.get(i);
      String prefix = link.row.prefix();
      Map<String, Matrix> values = new HashMap<>(link.values);
      values.put("output_grad", upstream.named(prefix + "output_grad"));
      Program backward = link.layer.backward().call(prefix, values);
      for (Parameter parameter : link.layer.parameters()) {
        String gradient = parameter.name() + "_grad";
        gradients.put(
            prefix + parameter.name(), backward.result(gradient).named(prefix + gradient));
      }
      upstream = backward.result("input_grad");
    }
    return new Program(gradients).and("input", upstream);
  }
}
