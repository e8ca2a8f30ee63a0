package sqlgrad.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ScheduleTest {
  private static final Dimension N = Dimension.of("n");
  private static final Dimension M = Dimension.of("m");
  private static final Matrix X = Matrix.input("x", N, M);
  private static final Matrix W = Matrix.input("w", M, M);

  @Test
  void fusesWhatIsUsedOnce() {
    assertThat(schedule(X.times(W.transpose()).plus(X).tanh()).assignments()).isEmpty();
  }

  @Test
  void namesWhatIsUsedTwiceEvenIfItWasWrittenTwice() {
    assertThat(schedule(X.exp().named("exp_x").divide(X.exp().rowSum())).assignments())
        .extracting(Schedule.Assignment::name)
        .containsExactly("exp_x", "exp_x_row_sum");
  }

  @Test
  void neverFillsAMatrixOnlyToBroadcastIt() {
    Schedule schedule = schedule(X.multiply(Matrix.scalar("s").broadcast(X.shape()).negate()));
    assertThat(schedule.assignments())
        .extracting(a -> a.value().shape())
        .containsExactly(Shape.SCALAR);
  }

  @Test
  void refusesShapesThatDoNotFit() {
    assertThatThrownBy(() -> X.plus(W)).hasMessage("n x m does not broadcast with m x m");
    assertThatThrownBy(() -> W.times(X)).hasMessage("w (m x m) cannot be multiplied by n x m");
  }

  private static Schedule schedule(Matrix result) {
    return Schedule.of(Program.of("y", result), (operand, user) -> true);
  }

  @Test
  void foldsConstantsInDecimalAndDropsFactorsOfOne() {
    Matrix tenth = Matrix.of(1).minus(Matrix.of(0.9));
    Schedule schedule = schedule(tenth.multiply(X.multiply(1).divide(Matrix.of(1))));
    assertThat(schedule.assignments()).isEmpty();
    Matrix y = schedule.results().result("y");
    assertThat(y.operand(0).constant()).isEqualTo(0.1);
    assertThat(y.operand(1).isInput("x")).isTrue();
  }

  @Test
  void namesDoNotGrowAlongAChain() {
    assertThat(schedule(X.exp().square().tanh().square().negate().square()).assignments())
        .extracting(Schedule.Assignment::name)
        .containsExactly("x_exp", "x_tanh", "x_negated");
  }

  @Test
  void aSectionWaitsForTheOneBefore() {
    Matrix first = X.exp().square().named("first");
    Matrix second = X.times(W).plus(first);
    var program =
        new Program(
            Map.of("y", second),
            List.of(
                new Program.Section("A", List.of(first), false),
                new Program.Section("B", List.of(second), true)));
    assertThat(Stages.of(program, (operand, user) -> true).list())
        .map(stage -> stage.stream().map(each -> each.section() + " " + each.name()).toList())
        .containsExactly(List.of("A x_exp"), List.of("A first"), List.of("B w_t"));
  }
}
