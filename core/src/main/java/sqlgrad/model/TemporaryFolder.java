package sqlgrad.model;

import java.nio.file.Path;
import sqlgrad.engine.PrivateFolder;

/**
 * A private place for users' files. It is deleted when closed or, after a kill, by the next run.
 */
public final class TemporaryFolder implements AutoCloseable {
  private final PrivateFolder folder = new PrivateFolder();

  public Path resolve(String name) {
    return folder.resolve(name);
  }

  @Override
  public void close() {
    folder.close();
  }
}
