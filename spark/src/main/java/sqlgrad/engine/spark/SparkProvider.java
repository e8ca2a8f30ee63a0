package sqlgrad.engine.spark;

import org.jspecify.annotations.Nullable;
import sqlgrad.engine.Engine;
import sqlgrad.engine.EngineProvider;

/** Opens a {@code spark:} location. */
public final class SparkProvider implements EngineProvider {
  @Override
  public Engine open(String location, @Nullable String schema) {
    return new Spark(SparkUrl.parse(location), schema);
  }
}
