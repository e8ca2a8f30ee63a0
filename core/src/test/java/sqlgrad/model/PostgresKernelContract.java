package sqlgrad.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import sqlgrad.nn.Optimizer;

/** What depends on PostgreSQL's kernels, for a role that has only its own schema. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class PostgresKernelContract extends FreshDatabase
    implements CheckContract, InferenceContract {
  Server.Tenant tenant;

  abstract Server.Tenant newTenant() throws SQLException;

  @BeforeAll
  void installOnce() throws SQLException {
    tenant = newTenant();
    Installation.install(tenant.owner(), null);
    tenant.saveAsTemplate();
  }

  @Override
  String createEmpty() throws SQLException {
    tenant.restoreFromTemplate();
    return tenant.owner();
  }

  @AfterAll
  void dropDatabases() throws SQLException {
    tenant.close();
  }

  @ParameterizedTest
  @EnumSource
  void oneSeedGivesTheWeightsOfDuckDb(Optimizer optimizer) {
    try (Sqlgrad duckdb = Sqlgrad.open("jdbc:duckdb:")) {
      Fixture other = () -> duckdb;
      for (Fixture engine : List.of(this, other)) {
        engine.points(100);
        engine.query("CREATE TABLE keyless AS SELECT v, label FROM points");
        engine.db().loadCorpus("corpus");
        engine.query("CREATE VIEW texts AS SELECT text FROM corpus");
        engine.classifier("keyed").optimizer(optimizer).epochs(4).steps(20).validation(0.1).run();
        engine
            .classifier("keyless")
            .from("keyless")
            .optimizer(optimizer)
            .epochs(4)
            .steps(20)
            .validation(0.1)
            .run();
        engine
            .db()
            .train("text")
            .from("texts")
            .text("text")
            .context(2)
            .embedding(4)
            .hidden(8)
            .batch(16)
            .optimizer(optimizer)
            .steps(20)
            .run();
      }
      for (String model : List.of("keyed", "keyless", "text")) {
        assertThat(weights(model)).as(model).containsExactly(other.weights(model), within(1e-5));
      }
      var sampling = new Sampling(10, 1, 0, 3, 5);
      assertThat(db().model("text").generate("", sampling))
          .isEqualTo(duckdb.model("text").generate("", sampling));
    }
  }

  @Test
  void psqlAloneTrainsTheTransformerThatJavaDoes() {
    transformer("m").optimizer(Optimizer.ADAM).run();
    query(
        "SELECT nn_create_language_model('psql', 'm', 'body', 5, 4, ARRAY[16], arch => 'transformer', layers => 1, heads => 2, batch => 3)");
    query("CALL nn_train('psql', 'm')");
    assertThat(weights("psql")).isEqualTo(weights("m"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"momentum", "adam"})
  @Tag(SLOW)
  void deadUnitsRareTokensAndExtremeLogitsRaiseNoError(String optimizer) {
    query("CREATE TABLE docs AS SELECT 'rare a' AS body");
    query(
        "SELECT nn_create_language_model('m', 'docs', 'body', 1, 2, ARRAY[3], optimizer => {}, schedule => 'constant', batch => 4)",
        optimizer);
    query("CALL nn_train('m', 'docs')");
    query("UPDATE docs SET body = repeat('a ', 20000)");
    query(
        "UPDATE nn_version_tensor SET elements = '{-1000}' WHERE parameter = 'bias' AND slot = 'value' AND i = 0");
    query("CALL nn_train('m', 'docs', steps => 5000)");
    assertThat(number("SELECT p FROM nn_next_token('m', 'a') WHERE token = 'a'"))
        .isGreaterThan(0.99);
  }

  @Test
  void layersAndVocabulariesMayBeWiderThanAPage() {
    query(
        "CREATE TABLE docs AS SELECT string_agg('w' || n, ' ') AS body FROM generate_series(1, 2500) AS n");
    Model model =
        db().train("m")
            .from("docs")
            .text("body")
            .context(1)
            .embedding(2)
            .hidden(2100, 2)
            .batch(4)
            .steps(2)
            .run();
    assertThat(model.next("w1").list()).hasSize(2503);
    assertThat(number("SELECT sum(p) FROM nn_next_token('m', 'w1')")).isCloseTo(1, within(1e-4));
  }
}
