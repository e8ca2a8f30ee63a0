package sqlgrad.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Map;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class AutodiffTest {
  private static final double NUDGE = 1e-6;

  @Property(tries = 400, seed = "1")
  void agreesWithFiniteDifferences(@ForAll long seed) {
    var graph = new RandomGraph(seed);
    Map<String, double[][]> results = Reference.evaluate(graph.withGradients(), graph.values);
    for (Matrix variable : graph.variables) {
      double[][] value = graph.values.get(variable.name());
      double[][] gradient = results.get(variable.name() + "_grad");
      assertThat(gradient).hasSameDimensionsAs(value);
      for (int i = 0; i < value.length; i++) {
        for (int j = 0; j < value[i].length; j++) {
          double slope =
              (lossAt(graph, value[i], j, NUDGE) - lossAt(graph, value[i], j, -NUDGE))
                  / (2 * NUDGE);
          assertThat(gradient[i][j]).isCloseTo(slope, within(1e-6));
        }
      }
    }
  }

  @Example
  void aValueUsedTwiceCollectsBothGradients() {
    Matrix x = Matrix.scalar("x");
    Matrix shared = x.multiply(3);
    assertThat(slope(shared.multiply(shared).plus(shared), x, 2)).isEqualTo(2 * 6 * 3 + 3);
  }

  @Example
  void sharingDoesNotMultiplyTheWork() {
    Matrix x = Matrix.scalar("x");
    Matrix doubled = x;
    for (int i = 0; i < 50; i++) {
      doubled = doubled.plus(doubled);
    }
    assertThat(slope(doubled, x, 1)).isEqualTo(Math.pow(2, 50));
  }

  @Example
  void nothingFlowsThroughADetachedValue() {
    Matrix x = Matrix.scalar("x");
    assertThat(slope(x.multiply(x.detach()), x, 5)).isEqualTo(5);
  }

  private static double slope(Matrix y, Matrix x, double at) {
    Program gradient = Program.of("slope", Autodiff.gradients(y, Matrix.of(1)).apply(x));
    return Reference.evaluate(gradient, Map.of("x", new double[][] {{at}})).get("slope")[0][0];
  }

  private static double lossAt(RandomGraph graph, double[] row, int j, double offset) {
    double original = row[j];
    row[j] += offset;
    double loss =
        Reference.evaluate(Program.of("loss", graph.loss), graph.values).get("loss")[0][0];
    row[j] = original;
    return loss;
  }
}
