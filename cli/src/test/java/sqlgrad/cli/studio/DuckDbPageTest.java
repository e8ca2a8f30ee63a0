package sqlgrad.cli.studio;

import java.nio.file.Path;
import org.junit.jupiter.api.condition.EnabledIf;

@EnabledIf(
    value = "sqlgrad.cli.studio.Browser#isInstalled",
    disabledReason = "chromium and chromedriver are not on the PATH")
class DuckDbPageTest extends PageContract {

  @Override
  String createEmpty(Path folder) throws Exception {
    return folder.resolve("studio.duckdb").toString();
  }
}
