package sqlgrad.engine;

import org.jspecify.annotations.Nullable;

/** Opens one kind of database. {@link java.util.ServiceLoader} finds one in another module. */
public interface EngineProvider {
  Engine open(String location, @Nullable String schema);
}
