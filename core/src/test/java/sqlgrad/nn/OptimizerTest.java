package sqlgrad.nn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import sqlgrad.graph.Matrix;
import sqlgrad.graph.Program;
import sqlgrad.graph.Reference;
import sqlgrad.graph.Shape;

class OptimizerTest {
  /**
   * From 1, at a rate of 0.1, with gradients 2 then -1; worked from PyTorch's documented formulas.
   */
  @ParameterizedTest
  @CsvSource({
    "SGD, 0, 0.9",
    "SGD, 0.5, 0.8125",
    "MOMENTUM, 0, 0.72",
    "MOMENTUM, 0.5, 0.5875",
    "ADAM, 0, 0.873366297",
  })
  void takesTwoSteps(Optimizer optimizer, double decay, double expected) {
    Map<String, double[][]> state = new HashMap<>();
    optimizer.slots().forEach(slot -> state.put(slot, scalar(0)));
    state.putAll(Map.of("value", scalar(1), "rate", scalar(0.1), "weight_decay", scalar(decay)));
    for (int step = 0; step < 2; step++) {
      state.putAll(Map.of("step", scalar(step), "gradient", scalar(step == 0 ? 2 : -1)));
      state.putAll(Reference.evaluate(optimizer.compile(Shape.SCALAR, decay > 0), state));
    }
    assertThat(state.get("value")[0][0]).isCloseTo(expected, within(1e-8));
  }

  /** Against the textbook form, which keeps the iterate and its average apart. */
  @Test
  void averagedAdamAveragesTheIteratesOfAdamWWithOneMomentForARow() {
    Map<String, double[][]> state = new HashMap<>();
    Stream.of("ahead", "mean").forEach(slot -> state.put(slot, new double[1][2]));
    state.putAll(
        Map.of(
            "value",
            new double[][] {{1, -2}},
            "row_variance",
            scalar(0),
            "rate",
            scalar(0.1),
            "weight_decay",
            scalar(0.5)));
    double[] iterate = {1, -2};
    double[] average = new double[2];
    double[] mean = new double[2];
    double variance = 0;
    for (int t = 1; t <= 20; t++) {
      double[] g = {Math.sin(t), 0.1 * t};
      variance = 0.99 * variance + 0.01 * (g[0] * g[0] + g[1] * g[1]) / 2;
      for (int j = 0; j < 2; j++) {
        mean[j] = 0.9 * mean[j] + 0.1 * g[j];
        double move =
            mean[j]
                / (1 - Math.pow(0.9, t))
                / (Math.sqrt(variance / (1 - Math.pow(0.99, t))) + 1e-8);
        iterate[j] -= 0.1 * (move + 0.5 * iterate[j]);
        average[j] += (iterate[j] - average[j]) * Math.min(1, 6.0 / t);
      }
      state.putAll(Map.of("step", scalar(t - 1), "gradient", new double[][] {g}));
      state.putAll(
          Reference.evaluate(Optimizer.AVERAGED_ADAM.compile(Optimizer.ANY_TENSOR, true), state));
    }
    assertThat(state.get("value")[0]).containsExactly(average, within(1e-12));
  }

  /** The SQL that stores and checks a slot knows its shape by its name alone. */
  @ParameterizedTest
  @EnumSource
  void eachSlotHasTheShapeThatItsNameSays(Optimizer optimizer) {
    optimizer
        .compile(Optimizer.ANY_TENSOR, true)
        .results()
        .forEach(
            (slot, next) ->
                assertThat(next.shape())
                    .as(slot)
                    .isEqualTo(Optimizer.slotShape(slot, Optimizer.ANY_TENSOR)));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3, 5, 12, 100})
  void aWarmRateRisesForAFifthOfTheStepsAndThenFalls(int steps) {
    Matrix rate = RateSchedule.WARM.rate(Matrix.of(1), Matrix.scalar("step"), Matrix.of(steps));
    for (double step = 0; step < steps; step++) {
      double expected = Math.min(1, Math.min((step + 1) / (0.2 * steps), (1 - step / steps) / 0.8));
      assertThat(
              Reference.evaluate(Program.of("rate", rate), Map.of("step", scalar(step)))
                  .get("rate")[0][0])
          .isCloseTo(expected, within(1e-12));
    }
  }

  private static double[][] scalar(double value) {
    return new double[][] {{value}};
  }
}
