package sqlgrad.engine.postgres;

import java.sql.Connection;
import org.jspecify.annotations.Nullable;
import sqlgrad.engine.Engine;
import sqlgrad.engine.JdbcProvider;
import sqlgrad.engine.ModelScript;
import sqlgrad.engine.Syntax;
import sqlgrad.nn.Network;
import sqlgrad.sql.Sql;

/** Connects to PostgreSQL, and writes scripts for psql. */
public final class PostgresProvider implements JdbcProvider {
  @Override
  public Engine open(String location, @Nullable String schema) {
    return open(PostgresUrl.parse(location, System.getenv()).connect(), schema);
  }

  @Override
  public Engine open(Connection connection, @Nullable String schema) {
    return new Postgres(connection, schema);
  }

  @Override
  public String installScript(@Nullable String schema) {
    return Postgres.script(schema).inTransaction();
  }

  @Override
  public ModelScript modelScript(String model, Network network) {
    return ModelScript.of(
        model,
        Syntax.STANDARD,
        Sql.of("\nSET LOCAL client_encoding = 'UTF8';\n{}", Settings.local()),
        Sql.EMPTY);
  }
}
