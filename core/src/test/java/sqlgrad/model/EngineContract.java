package sqlgrad.model;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** The whole contract. An engine inherits it by saying how to open an empty database. */
abstract class EngineContract
    implements TrainingContract,
        TableContract,
        LanguageContract,
        InferenceContract,
        TokenizerContract,
        LoadingContract {
  private Sqlgrad db;

  abstract Sqlgrad openEmpty() throws Exception;

  @BeforeEach
  void open() throws Exception {
    db = openEmpty();
  }

  @AfterEach
  void close() throws Exception {
    db.close();
  }

  @Override
  public Sqlgrad db() {
    return db;
  }
}
