package sqlgrad.model;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.function.Executable;

/** The whole contract. An engine inherits it by saying where to find an empty database. */
abstract class EngineContract
    implements TrainingContract,
        TableContract,
        LanguageContract,
        InferenceContract,
        TokenizerContract,
        LoadingContract,
        ResumeContract,
        PublishingContract,
        ExportContract,
        TransformerContract {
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
