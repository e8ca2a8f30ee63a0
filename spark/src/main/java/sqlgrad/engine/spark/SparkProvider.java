package sqlgrad.engine.spark;

import org.jspecify.annotations.Nullable;
import sqlgrad.engine.Engine;
import sqlgrad.engine.EngineProvider;
import sqlgrad.sql.SqlgradException;

/** Opens a {@code spark:} location. */
public final class SparkProvider implements EngineProvider {
  @Override
  public Engine open(String location, @Nullable String schema) {
    requireVersion(org.apache.spark.package$.MODULE$.SPARK_VERSION());
    return new Spark(SparkUrl.parse(location), schema);
  }

  /** The module uses Spark's internals, so another version would fail to link halfway through. */
  static void requireVersion(String version) {
    if (!version.startsWith("4.3.")) {
      throw new SqlgradException(
          "sqlgrad needs Spark 4.3, and this is Spark %s. Use the spark-submit of 4.3, or the sqlgrad launcher, which brings its own."
              .formatted(version));
    }
  }
}
