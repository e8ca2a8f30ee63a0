package sqlgrad.nn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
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

  private static double[][] scalar(double value) {
    return new double[][] {{value}};
  }
}
