package sqlgrad.cli.studio;

import java.nio.file.Path;

class DuckDbApiTest extends ApiContract {

  @Override
  protected String createEmpty(Path folder) throws Exception {
    return folder.resolve("studio.duckdb").toString();
  }
}
