package sqlgrad.check;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import sqlgrad.engine.Plan;
import sqlgrad.graph.Program;
import sqlgrad.graph.Reference;
import sqlgrad.nn.Chain;
import sqlgrad.nn.Network;

/**
 * What {@link Check} expects: a network trained in float64, from given weights on given batches.
 */
record ReferenceTraining(
    Network network, Map<String, double[][]> initial, List<Map<String, double[][]>> batches) {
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
    Program step = chain.step(plan.recipe(), 0, plan.plannedSteps());
    for (int number = 0; number < batches.size(); number++) {
      state.putAll(batches.get(number));
      state.put("step", new double[][] {{number}});
      Map<String, double[][]> next = Reference.evaluate(step, state, chain.sizes());
      if (network.readsText()) {
        keepUntouchedRows(state, next);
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

  /** A step moves only the first row of the embedding, and those that its batch names. */
  private void keepUntouchedRows(Map<String, double[][]> before, Map<String, double[][]> after) {
    Set<Integer> touched = new HashSet<>(Set.of(0));
    for (double[] row : requireNonNull(before.get("input"))) {
      Arrays.stream(row).skip(network.inputs()).forEach(id -> touched.add((int) id));
    }
    after.forEach(
        (name, rows) -> {
          if (name.startsWith(network.layers().get(0).prefix())) {
            Arrays.setAll(
                rows, i -> touched.contains(i) ? rows[i] : requireNonNull(before.get(name))[i]);
          }
        });
  }

  private static double scalar(
      Program program, Map<String, double[][]> inputs, Map<String, Integer> sizes) {
    return Reference.evaluate(program, inputs, sizes).values().iterator().next()[0][0];
  }
}
