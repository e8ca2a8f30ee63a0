package sqlgrad.cli.studio;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import sqlgrad.model.Server;

@EnabledIf(
    value = "sqlgrad.cli.studio.Browser#isInstalled",
    disabledReason = "chromium and chromedriver are not on the PATH")
class PostgresPageTest extends PageContract {
  private Server.Tenant tenant;

  @Override
  String createEmpty(Path folder) throws Exception {
    tenant = Postgres.newTenant();
    return tenant.owner();
  }

  @Override
  void dropDatabase() throws Exception {
    tenant.close();
  }

  @Test
  void aNetworkThatWasMadeByHandTakesAVector() {
    db.query("SELECT nn_create_model('tiny', 1, ARRAY[1])");
    db.query("SELECT nn_set_weight('tiny', 'layer1.weight', 0, 0, 3)");
    open("model=tiny&view=try");
    browser.type("input", "2.5");
    browser.expect(".verdict", "7.5");
  }
}
