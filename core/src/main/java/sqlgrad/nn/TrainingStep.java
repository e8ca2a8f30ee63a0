package sqlgrad.nn;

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
 * One step as graphs, in two parts: sums over a batch, which workers can share, and the update that
 * follows from those. Its inputs are a {@link Chain}'s, the slots, the {@code step}, the number of
 * targets {@code counted} in the batch, and for a sampled softmax each logit's {@code correction}.
 */
public final class TrainingStep {
  private final List<Network.Sized> layers;
  private final Network.Sized last;
  private final List<Network.Sized> centred;
  private final Recipe recipe;
  private final Chain chain;

  public TrainingStep(Network network, Recipe recipe) {
    this.layers = network.layers();
    this.last = layers.get(layers.size() - 1);
    this.recipe = recipe;
    this.chain = new Chain(network, network.objective().share());
    boolean centres =
        recipe.optimizer() == Optimizer.CENTRED_ADAM
            && layers.stream().map(Network.Sized::layer).allMatch(Centring::allowedBy);
    this.centred =
        layers.stream().filter(row -> centres && Centring.appliesTo(row.layer())).toList();
  }

  /** The {@code loss}, the gradients and all else that adds up over the shares of a batch. */
  public Program sums() {
    Program gradients = chain.gradients();
    Program sums = Program.of("loss", chain.loss());
    for (Chain.Tensor tensor : chain.tensors()) {
      sums = sums.and(tensor.input().name() + "_grad", gradients.result(tensor.input().name()));
    }
    for (Network.Sized row : centred) {
      Matrix input = chain.inputs().get(layers.indexOf(row));
      Matrix ones = Matrix.of(1).broadcast(new Shape(Dimension.ONE, input.rows())).named("ones");
      String name = row.prefix() + "input_sum";
      sums = sums.and(name, ones.times(input).named(name));
    }
    Map<String, Matrix> iterates = iterates();
    List<Matrix> ends = List.copyOf(sums.results().values());
    return new Program(
            sums.results(),
            List.of(
                new Program.Section("Forward pass", List.of(chain.output()), false),
                new Program.Section("Loss", List.of(chain.loss()), false),
                new Program.Section("Backward pass", ends, true)))
        .rewrite(
            (original, node) ->
                node.op() == Op.INPUT ? iterates.getOrDefault(node.name(), node) : node);
  }

  /** The tensors at which gradients are taken, where those are not the stored values. */
  private Map<String, Matrix> iterates() {
    Map<String, Matrix> iterates = new HashMap<>();
    for (Chain.Tensor tensor : chain.tensors()) {
      Matrix iterate = tensor.input();
      if (recipe.optimizer().slots().contains(Optimizer.AHEAD)) {
        iterate = iterate.plus(tensor.slot(Optimizer.AHEAD));
      }
      if (recipe.negatives() > 0 && iterate.columns().isOne() && tensor.layer() == last.number()) {
        iterate = iterate.plus(Matrix.input("correction", iterate.shape()));
      }
      iterates.put(tensor.input().name(), iterate.named(tensor.input().name() + "_iterate"));
    }
    return iterates;
  }

  /**
   * From expressions for the {@link #sums} to the {@code loss}, the {@code last_rate}, and each
   * slot's next value under the name of its input.
   */
  public Program update(Program sums, long priorSteps, long plannedSteps) {
    Matrix step = Matrix.scalar("step");
    Matrix scheduled =
        priorSteps == 0 ? step : step.minus(Matrix.of((double) priorSteps)).named("run_step");
    Matrix rate =
        recipe
            .schedule()
            .rate(Matrix.of(recipe.rate()), scheduled, Matrix.of((double) plannedSteps));
    Map<String, Matrix> next = new LinkedHashMap<>();
    next.put("loss", sums.result("loss"));
    next.put("last_rate", rate);
    for (Network.Sized row : layers) {
      boolean ofTokens = row.equals(last) || row.number() == 0;
      next.putAll(update(row, sums, ofTokens ? rate.multiply(recipe.tokenBoost()) : rate));
    }
    List<Program.Section> sections = new ArrayList<>(sums.sections());
    sections.add(
        new Program.Section(
            "Update: the rate and the optimiser state", List.copyOf(next.values()), true));
    return new Program(next, sections);
  }

  private Map<String, Matrix> update(Network.Sized row, Program sums, Matrix rate) {
    List<Chain.Tensor> tensors =
        chain.tensors().stream().filter(tensor -> tensor.layer() == row.number()).toList();
    Map<String, Matrix> known = new HashMap<>(Map.of("counted", Matrix.scalar("counted")));
    sums.results().forEach((name, sum) -> known.put(name.replace(row.prefix(), ""), sum));
    if (centred.contains(row)) {
      known.put(Centring.WEIGHT + "_grad", call(Centring.gradient(), row, known));
    }
    Map<String, Matrix> next = new LinkedHashMap<>();
    for (Chain.Tensor tensor : tensors) {
      Program moved = move(tensor, new Program(known).result(tensor.parameter() + "_grad"), rate);
      moved.results().forEach((slot, value) -> next.put(tensor.slot(slot).name(), value));
      known.put("old_" + tensor.parameter(), tensor.input());
      known.put(tensor.parameter(), moved.result(Optimizer.VALUE));
    }
    if (centred.contains(row)) {
      next.put(row.prefix() + Centring.BIAS, call(Centring.bias(), row, known));
    }
    return next;
  }

  private Program move(Chain.Tensor tensor, Matrix gradient, Matrix rate) {
    Map<String, Matrix> arguments = new HashMap<>(Map.of("gradient", gradient, "rate", rate));
    arguments.put("step", Matrix.scalar("step"));
    arguments.put("weight_decay", Matrix.of(recipe.weightDecay()));
    recipe.optimizer().slots().forEach(slot -> arguments.put(slot, tensor.slot(slot)));
    return recipe
        .optimizer()
        .compile(tensor.input().shape(), recipe.weightDecay() > 0)
        .call(tensor.input().name() + "_", arguments);
  }

  private Matrix call(Program program, Network.Sized row, Map<String, Matrix> arguments) {
    Dimension inputs = chain.inputs().get(layers.indexOf(row)).columns();
    return program
        .resize(Map.of("inputs", inputs, "units", Dimension.of(row.prefix() + "units")))
        .call(row.prefix(), arguments)
        .results()
        .values()
        .iterator()
        .next();
  }
}
