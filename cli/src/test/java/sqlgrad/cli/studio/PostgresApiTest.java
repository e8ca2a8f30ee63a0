package sqlgrad.cli.studio;

import java.nio.file.Path;
import sqlgrad.model.Server;

class PostgresApiTest extends ApiContract {
  private Server.Tenant tenant;

  @Override
  protected String createEmpty(Path folder) throws Exception {
    tenant = Postgres.newTenant();
    return tenant.owner();
  }

  @Override
  protected void dropDatabase() throws Exception {
    tenant.close();
  }
}
