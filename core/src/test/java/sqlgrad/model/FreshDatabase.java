package sqlgrad.model;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.function.Executable;

/** A new database for each test, which the contracts that a subclass implements then run on. */
abstract class FreshDatabase implements Fixture {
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

  public String location() {
    return location;
  }

  public void whileClosed(Executable work) throws Throwable {
    db.close();
    try {
      work.execute();
    } finally {
      db = Sqlgrad.open(location);
    }
  }
}
