package sqlgrad.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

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
}
