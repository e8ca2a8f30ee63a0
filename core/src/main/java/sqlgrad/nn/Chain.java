package sqlgrad.nn;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import sqlgrad.graph.Dimension;
import sqlgrad.graph.Matrix;
import sqlgrad.graph.Op;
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

  private Chain(Network network, Program objective) {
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
            .call("", Map.of("output", output, "target", target));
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

  /** The columns of what each layer is given. */
  List<Dimension> widths() {
    return links.stream().map(link -> requireNonNull(link.values.get("input")).columns()).toList();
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

  /**
   * The {@link #gradients}, the {@code loss} and the {@code output} where an optimiser takes them.
   */
  public Program gradients(Optimizer optimizer) {
    Map<String, Matrix> iterates = new HashMap<>();
    if (optimizer.slots().contains(Optimizer.AHEAD)) {
      for (Tensor tensor : tensors) {
        String name = tensor.input.name();
        iterates.put(
            name, tensor.input.plus(tensor.slot(Optimizer.AHEAD)).named(name + "_iterate"));
      }
    }
    return gradients()
        .and("loss", loss())
        .and("output", output)
        .rewrite(
            (original, node) ->
                node.op() == Op.INPUT ? iterates.getOrDefault(node.name(), node) : node);
  }

  /**
   * One training step: the {@code loss}, the {@code last_rate}, and each slot's next value under
   * the name of its input. Being one expression, it takes every gradient before any weight moves.
   */
  public Program step(Recipe recipe, long priorSteps, long plannedSteps) {
    Program gradients = gradients(recipe.optimizer());
    Map<String, Matrix> next = step(gradients, recipe, priorSteps, plannedSteps).results();
    List<Matrix> ofTensors =
        tensors.stream().map(tensor -> gradients.result(tensor.input.name())).toList();
    return new Program(
        next,
        List.of(
            new Program.Section("Forward pass", List.of(gradients.result("output")), false),
            new Program.Section("Loss", List.of(gradients.result("loss")), false),
            new Program.Section("Backward pass", ofTensors, true),
            new Program.Section(
                "Update: the rate and the optimiser state", List.copyOf(next.values()), true)));
  }

  /** The same, from a {@code loss} and gradients that were worked out elsewhere. */
  public Program step(Program gradients, Recipe recipe, long priorSteps, long plannedSteps) {
    Matrix step = Matrix.scalar("step");
    Matrix scheduled =
        priorSteps == 0 ? step : step.minus(Matrix.of((double) priorSteps)).named("run_step");
    Matrix rate =
        recipe
            .schedule()
            .rate(Matrix.of(recipe.rate()), scheduled, Matrix.of((double) plannedSteps));

    Map<String, Matrix> results = new LinkedHashMap<>();
    results.put("loss", gradients.result("loss"));
    results.put("last_rate", rate);
    for (Tensor tensor : tensors) {
      String name = tensor.input.name();
      Map<String, Matrix> arguments = new HashMap<>(Map.of("rate", rate, "step", step));
      arguments.put("gradient", gradients.result(name));
      arguments.put("weight_decay", Matrix.of(recipe.weightDecay()));
      recipe.optimizer().slots().forEach(slot -> arguments.put(slot, tensor.slot(slot)));
      recipe
          .optimizer()
          .compile(tensor.input.shape(), recipe.weightDecay() > 0)
          .call(name + "_", arguments)
          .results()
          .forEach((slot, next) -> results.put(tensor.slot(slot).name(), next));
    }
    return new Program(results);
  }
}
