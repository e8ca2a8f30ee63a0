package sqlgrad.cli.studio;

import java.nio.file.Path;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import sqlgrad.model.TdsServer;

@EnabledIfEnvironmentVariable(named = TdsServer.VARIABLE, matches = ".+")
class SqlServerApiTest extends ApiContract {
  private TdsServer server;

  @Override
  protected String createEmpty(Path folder) throws Exception {
    server = new TdsServer();
    return server.url();
  }

  @Override
  protected void dropDatabase() throws Exception {
    server.close();
  }
}
