package sqlgrad.engine.sqlserver;

import java.sql.Connection;
import org.jspecify.annotations.Nullable;
import sqlgrad.engine.Engine;
import sqlgrad.engine.JdbcProvider;
import sqlgrad.engine.ModelScript;
import sqlgrad.nn.Network;
import sqlgrad.sql.Name;
import sqlgrad.sql.Sql;

/** Connects to SQL Server, and writes scripts for sqlcmd. */
public final class SqlServerProvider implements JdbcProvider {
  static final Name DBO = Name.of("dbo");

  @Override
  public Engine open(String location, @Nullable String schema) {
    return SqlServer.open(location, schema);
  }

  @Override
  public Engine open(Connection connection, @Nullable String schema) {
    return new SqlServer(connection, schema);
  }

  @Override
  public String installScript(@Nullable String schema) {
    Name home = schema == null ? DBO : Name.of(schema);
    return Routines.script(home).sql().spelt(SqlServerSpelling.forScripts(home));
  }

  @Override
  public ModelScript modelScript(String model, Network network) {
    SqlServer.CAPABILITIES.require(network);
    Sql lines = Sql.of("@lines");
    return new ModelScript(
        new Templates(DBO).own("import_begin.sql").with("model", model).sql(),
        Sql.of("@version"),
        lines,
        Sql.of("{}\nCOMMIT;\nGO", Tables.spread(Sql.EMPTY, lines)),
        new SqlServerSyntax(DBO),
        SqlServerSpelling.forScripts(DBO));
  }
}
