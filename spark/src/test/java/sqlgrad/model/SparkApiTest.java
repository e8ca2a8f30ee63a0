package sqlgrad.model;

import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import sqlgrad.cli.studio.ApiContract;

@Tag("lengthy")
class SparkApiTest extends ApiContract {
  @Override
  protected String createEmpty(Path folder) {
    return "spark:local[2]?warehouse=" + folder.resolve("warehouse") + OnSpark.SMALL;
  }

  @Override
  protected boolean hasViews() {
    return false;
  }
}
