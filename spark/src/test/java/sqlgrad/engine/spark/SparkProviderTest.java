package sqlgrad.engine.spark;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SparkProviderTest {
  @ParameterizedTest
  @ValueSource(strings = {"3.5.1", "4.0.1", "4.30.0"})
  void anotherSparkIsRefusedByItsVersion(String version) {
    assertThatThrownBy(() -> SparkProvider.requireVersion(version))
        .hasMessageStartingWith("sqlgrad needs Spark 4.3, and this is Spark " + version);
  }
}
