package sqlgrad.cli.studio;

import java.sql.SQLException;
import sqlgrad.model.Server;

/** A new database, with pgvector if a server that has it was named. */
final class Postgres {
  private Postgres() {}

  static Server.Tenant newTenant() throws SQLException {
    String given = System.getenv("SQLGRAD_TEST_POSTGRES");
    if (given == null) {
      return Server.plain().newTenant();
    }
    Server.Tenant tenant = new Server(given).newTenant();
    tenant.addPgvector();
    return tenant;
  }
}
