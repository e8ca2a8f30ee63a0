package sqlgrad.check;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import sqlgrad.engine.Plan;
import sqlgrad.graph.Program;
import sqlgrad.graph.Reference;
import sqlgrad.nn.Chain;
import sqlgrad.nn.Network;
import sqlgrad.nn.TrainingStep;

/**
 * What {@link Check} expects: a network trained in float64, from given weights on given batches.
 */
record ReferenceTraining(
    Network network,
    Map<String, double[][]> initial,
    List<Map<String, double[][]>> batches,
    List<Double> frequencies) {
  private static final double LEFT_OUT = -1e9;
  private static final double NUDGE = 1e-6;
  private static final int PROBES_PER_TENSOR = 12;

  /** The largest gap between autodiff and central differences, over some weights of each tensor. */
  double gradientError() {
    var chain = new Chain(network);
    Map<String, double[][]> inputs = new HashMap<>(initial);
    inputs.putAll(batches.get(0));
    Program loss = Program.of("loss", chain.loss());
    Map<String, double[][]> gradients =
        Reference.evaluate(chain.gradients(), inputs, chain.sizes());
    var random = new Random(0);
    double worst = 0;
    for (Chain.Tensor tensor : chain.tensors()) {
      double[][] weights = requireNonNull(inputs.get(tensor.input().name()));
      double[][] gradient = requireNonNull(gradients.get(tensor.input().name()));
      for (int probe = 0; probe < PROBES_PER_TENSOR; probe++) {
        int i = random.nextInt(weights.length);
        int j = random.nextInt(weights[i].length);
        double original = weights[i][j];
        weights[i][j] = original + NUDGE;
        double above = scalar(loss, inputs, chain.sizes());
        weights[i][j] = original - NUDGE;
        double below = scalar(loss, inputs, chain.sizes());
        weights[i][j] = original;
        worst = Math.max(worst, Math.abs((above - below) / (2 * NUDGE) - gradient[i][j]));
      }
    }
    return worst;
  }

  /** The largest gap between the weights that a version reached and those that it should have. */
  double weightError(Plan plan, Map<String, double[][]> reached) {
    var chain = new Chain(network);
    Map<String, double[][]> state = new HashMap<>(initial);
    for (Chain.Tensor tensor : chain.tensors()) {
      double[][] like = requireNonNull(initial.get(tensor.input().name()));
      for (String slot : plan.recipe().optimizer().slots()) {
        int width = tensor.slot(slot).columns().isOne() ? 1 : like[0].length;
        state.putIfAbsent(tensor.slot(slot).name(), new double[like.length][width]);
      }
    }
    var training = new TrainingStep(network, plan.recipe());
    Program step = training.update(training.sums(), 0, plan.plannedSteps());
    for (int number = 0; number < batches.size(); number++) {
      state.putAll(batches.get(number));
      state.put("step", new double[][] {{number}});
      int[] targets =
          ids(state, "target", 0).filter(id -> id >= 0 || !network.takesSequences()).toArray();
      state.put("counted", new double[][] {{targets.length}});
      boolean samples = plan.recipe().negatives() > 0;
      double[][] correction = samples ? correction(plan, number, targets) : new double[0][];
      state.put("correction", correction);
      Map<String, double[][]> next = Reference.evaluate(step, state, chain.sizes());
      if (network.readsText() || samples) {
        Set<Integer> named =
            ids(state, "input", samples ? 0 : network.inputs()).boxed().collect(toSet());
        keepRows("layer0_embedding", row -> row != 0 && !named.contains(row), state, next);
      }
      if (samples) {
        String last = network.layers().get(network.layers().size() - 1).prefix();
        keepRows(last, row -> correction[row][0] == LEFT_OUT, state, next);
      }
      state.putAll(next);
    }
    double worst = 0;
    for (String name : initial.keySet()) {
      double[][] expected = requireNonNull(state.get(name));
      double[][] actual = requireNonNull(reached.get(name));
      for (int i = 0; i < expected.length; i++) {
        for (int j = 0; j < expected[i].length; j++) {
          worst = Math.max(worst, Math.abs(expected[i][j] - actual[i][j]));
        }
      }
    }
    return worst;
  }

  private static IntStream ids(Map<String, double[][]> state, String name, int skipped) {
    return Arrays.stream(requireNonNull(state.get(name)))
        .flatMapToDouble(row -> Arrays.stream(row).skip(skipped))
        .mapToInt(id -> (int) id);
  }

  /** What a sampled softmax adds to each logit, with the whole vocabulary in place. */
  private double[][] correction(Plan plan, int batch, int[] targets) {
    int stride = (frequencies.size() - 1) / plan.recipe().negatives() + 1;
    double total = frequencies.stream().mapToDouble(Double::doubleValue).sum() + frequencies.size();
    double[][] correction = new double[frequencies.size()][];
    Arrays.setAll(
        correction,
        id -> {
          double missed =
              (1 - 1.0 / stride) * Math.exp(-targets.length * (frequencies.get(id) + 1) / total);
          boolean sampled =
              id % stride == batch % stride || Arrays.stream(targets).anyMatch(t -> t == id);
          return new double[] {sampled ? -Math.log(1 - missed) : LEFT_OUT};
        });
    return correction;
  }

  /** A step leaves the rows that it does not touch as they were, in every slot. */
  private static void keepRows(
      String prefix,
      IntPredicate untouched,
      Map<String, double[][]> before,
      Map<String, double[][]> after) {
    after.forEach(
        (name, rows) -> {
          if (name.startsWith(prefix)) {
            Arrays.setAll(
                rows, i -> untouched.test(i) ? requireNonNull(before.get(name))[i] : rows[i]);
          }
        });
  }

  private static double scalar(
      Program program, Map<String, double[][]> inputs, Map<String, Integer> sizes) {
    return Reference.evaluate(program, inputs, sizes).values().iterator().next()[0][0];
  }
}
