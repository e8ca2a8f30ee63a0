package sqlgrad.nn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import sqlgrad.graph.Matrix;
import sqlgrad.graph.Program;
import sqlgrad.graph.Reference;

class LayerTest {
  @ParameterizedTest
  @CsvSource({
    "NONE, -1, 2",
    "RELU, 0, 2",
    "TANH, -0.76159416, 0.96402758",
    "SIGMOID, 0.26894142, 0.88079708"
  })
  void denseLayer(Activation activation, double first, double second) {
    Map<String, double[][]> inputs =
        Map.of(
            "input", new double[][] {{1, 2}},
            "weight", new double[][] {{1, -1}, {0, 0.5}},
            "bias", new double[][] {{0}, {1}});
    assertThat(
            Reference.evaluate(CompiledLayer.of(new Dense(activation)).forward(), inputs)
                .get("output")[0])
        .containsExactly(new double[] {first, second}, within(1e-8));
  }

  @Test
  void embeddingSetsVectorsSideBySide() {
    Map<String, double[][]> inputs =
        Map.of("input", new double[][] {{1, 0, 1}}, "embedding", new double[][] {{1, 2}, {3, 4}});
    assertThat(
            Reference.evaluate(CompiledLayer.of(new Embedding()).forward(), inputs)
                .get("output")[0])
        .containsExactly(3, 4, 1, 2, 3, 4);
  }

  @Test
  void savesOnlyWhatTheWayBackReads() {
    assertThat(CompiledLayer.of(new Dense(Activation.RELU)).forward().results())
        .containsOnlyKeys("output");
    assertThat(CompiledLayer.of(new Dense(Activation.SIGMOID)).forward().results())
        .containsOnlyKeys("output", "tanh");
  }

  @Test
  void aWeightGradientAloneDoesNotReadTheWeights() {
    Program backward = CompiledLayer.of(new Dense(Activation.RELU)).backward();
    assertThat(Program.of("weight_grad", backward.result("weight_grad")).inputs())
        .extracting(Matrix::name)
        .containsExactlyInAnyOrder("input", "output", "output_grad");
  }

  @Test
  void crossEntropyOfHugeLogits() {
    Map<String, double[][]> results =
        Reference.evaluate(
            Objective.CROSS_ENTROPY.compile(),
            Map.of(
                "output",
                new double[][] {{5000, 5000}, {0, 2000}},
                "target",
                new double[][] {{0}, {0}}));
    assertThat(results.get("loss")[0][0]).isCloseTo((Math.log(2) + 2000) / 2, within(1e-9));
    assertThat(results.get("output_grad"))
        .isDeepEqualTo(new double[][] {{-0.25, 0.25}, {-0.5, 0.5}});
  }

  @Test
  void aQuantileIsPushedOutByAMissAndDrawnInByAHit() {
    Map<String, double[][]> results =
        Reference.evaluate(
            Objective.SQUARED_INTERVAL.compile(),
            Map.of("output", new double[][] {{1, 0, 2}}, "target", new double[][] {{4}}));
    assertThat(results.get("loss")[0][0]).isCloseTo(9 + 4 * (0.05 * 4 + 0.95 * 2), within(1e-9));
    assertThat(results.get("output_grad")[0])
        .containsExactly(new double[] {-6, -0.2, -3.8}, within(1e-9));
  }

  @Test
  void logisticLossOfHugeLogOdds() {
    Map<String, double[][]> results =
        Reference.evaluate(
            Objective.LOGISTIC.compile(),
            Map.of("output", new double[][] {{0}, {5000}}, "target", new double[][] {{1}, {0}}));
    assertThat(results.get("loss")[0][0]).isCloseTo((Math.log(2) + 5000) / 2, within(1e-9));
    assertThat(results.get("output_grad")).isDeepEqualTo(new double[][] {{-0.25}, {0.5}});
  }

  @Test
  void squaredError() {
    Map<String, double[][]> results =
        Reference.evaluate(
            Objective.SQUARED_ERROR.compile(),
            Map.of("output", new double[][] {{1}, {5}}, "target", new double[][] {{2}, {2}}));
    assertThat(results.get("loss")[0][0]).isEqualTo(5);
    assertThat(results.get("output_grad")).isDeepEqualTo(new double[][] {{-1}, {3}});
  }
}
