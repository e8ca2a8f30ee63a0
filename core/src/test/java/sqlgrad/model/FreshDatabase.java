package sqlgrad.model;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.function.Executable;

/** The whole contract, transformers included, on a new database for each test. */
abstract class FreshDatabase implements EngineContract, TransformerContract {
  private String location;
  private Sqlgrad db;

  abstract String createEmpty() throws Exception;

  @BeforeEach
  void open() throws Exception {
    location = createEmpty();
    db = Sqlgrad.open(location);
  }

  @AfterEach
  void close() throws Exception {
    db.close();
  }

  @Override
  public Sqlgrad db() {
    return db;
  }

  @Override
  public String location() {
    return location;
  }

  @Override
  public void whileClosed(Executable work) throws Throwable {
    db.close();
    try {
      work.execute();
    } finally {
      db = Sqlgrad.open(location);
    }
  }
}
