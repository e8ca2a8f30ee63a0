package sqlgrad.engine;

import org.jspecify.annotations.Nullable;

/** An engine in a module of its own, which {@link java.util.ServiceLoader} finds. */
public interface EngineProvider {
  Engine open(String location, @Nullable String schema);
}
