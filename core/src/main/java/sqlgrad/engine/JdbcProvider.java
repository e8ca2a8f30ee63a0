package sqlgrad.engine;

import java.sql.Connection;
import org.jspecify.annotations.Nullable;
import sqlgrad.nn.Network;

/** A provider for a database that JDBC reaches, and whose own client can run scripts. */
public interface JdbcProvider extends EngineProvider {
  /** Takes over a connection from an application's {@code DataSource}. */
  Engine open(Connection connection, @Nullable String schema);

  /** Installs sqlgrad in a schema or, given none, in the default one. */
  String installScript(@Nullable String schema);

  ModelScript modelScript(String model, Network network);
}
