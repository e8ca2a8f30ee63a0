package sqlgrad.engine.duckdb;

import java.sql.Connection;
import org.jspecify.annotations.Nullable;
import sqlgrad.engine.Engine;
import sqlgrad.engine.JdbcProvider;
import sqlgrad.engine.ModelScript;
import sqlgrad.nn.Network;
import sqlgrad.sql.Name;
import sqlgrad.sql.Sql;

/** Opens a DuckDB file, and writes scripts for DuckDB's own shell. */
public final class DuckDbProvider implements JdbcProvider {
  @Override
  public Engine open(String location, @Nullable String schema) {
    return DuckDb.open(location, schema);
  }

  @Override
  public Engine open(Connection connection, @Nullable String schema) {
    return new DuckDb(connection, schema);
  }

  @Override
  public String installScript(@Nullable String schema) {
    return DuckDb.script(Name.of(schema == null ? "main" : schema)).inTransaction();
  }

  @Override
  public ModelScript modelScript(String model, Network network) {
    return ModelScript.of(model, DuckDb.SYNTAX, Sql.EMPTY, Macros.widening(Sql.EMPTY, network));
  }
}
