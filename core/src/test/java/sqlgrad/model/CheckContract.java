package sqlgrad.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import sqlgrad.sql.Row;

/** The engine's arithmetic against the reference evaluator. */
interface CheckContract extends Fixture {
  @Test
  default void checkPassesAndStoresNothing() {
    List<List<Row>> before = stored();
    assertThat(db().check())
        .hasSize(!hasRoutines() ? 42 : hasArrays() ? 77 : 48)
        .allMatch(Comparison::passed);
    assertThat(stored()).isEqualTo(before);
  }
}
