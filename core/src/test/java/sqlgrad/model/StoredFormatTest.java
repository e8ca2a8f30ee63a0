package sqlgrad.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Databases of format 1 open whole. See the README beside them. */
class StoredFormatTest {
  @Test
  void aDuckDbFileAnswersAsItDid(@TempDir Path folder) throws IOException {
    Path file = Files.write(folder.resolve("models.duckdb"), unzipped("models.duckdb.gz"));
    verify(file.toString(), db -> {});
  }

  @Test
  void aDuckDbViewIsUpgradedToIgnoreTheDefaultOrder(@TempDir Path folder) throws IOException {
    Path file = Files.write(folder.resolve("models.duckdb"), unzipped("models.duckdb.gz"));
    try (Sqlgrad db = Sqlgrad.open(file.toString())) {
      db.query("SET default_order = 'desc'");

      verifyAnswers(db, "opened", 9);
      assertThat(db.warnings()).isEmpty();
    }
  }

  @Test
  void aPostgresDumpAnswersAsItDid() throws Exception {
    try (Server.Tenant tenant = Server.plain().newTenant()) {
      tenant.administer(new String(unzipped("postgres.sql.gz"), UTF_8));
      tenant.administer("ALTER DATABASE " + tenant.name() + " SET search_path = stored");
      // This server is of another major version, after which a view must be made again.
      verify(tenant.administrator(), db -> db.model("churn").createView("customers", "risk", true));
    }
  }

  private static void verify(String location, Consumer<Sqlgrad> beforeRollback) {
    try (Sqlgrad db = Sqlgrad.open(location)) {
      assertThat(db.models().stream().map(row -> row.text("model") + " " + row.text("status")))
          .containsExactly(
              "churn ready",
              "halted interrupted",
              "spend ready",
              "transformer ready",
              "vectors ready",
              "window ready");
      verifyAnswers(db, "opened", 9);

      verifyAudit(db);

      db.train("halted").resume(true).run();
      verifyAnswers(db, "resumed", 1);

      beforeRollback.accept(db);
      db.model("churn").rollBack();
      verifyAnswers(db, "rolled back", 1);
    }
    assertThat(Installation.uninstall(location, null, true)).isTrue();
  }

  /** The scores are those of the release that stored the model. */
  private static void verifyAudit(Sqlgrad db) {
    String today =
        "SELECT * FROM (VALUES ('select zork from customers'), ('drop table customers'), ('select count(*) from customers')) AS today (text)";
    assertThat(
            db.model("window").audit(today, null).stream()
                .map(
                    row ->
                        "%.3f %s %s"
                            .formatted(row.number("score"), row.get("new"), row.get("unusual"))))
        .containsExactly("5.354 true true", "12.434 true false", "4.912 false false");
  }

  private static void verifyAnswers(Sqlgrad db, String stage, int count) {
    assertThat(db.query("SELECT * FROM answers").where("stage", stage).list())
        .hasSize(count)
        .allSatisfy(
            row ->
                assertThat(
                        ((Number) db.query(row.text("question")).only().values().get(0))
                            .doubleValue())
                    .as(row.text("question"))
                    .isCloseTo(row.number("answer"), withinPercentage(0.001)));
  }

  private static byte[] unzipped(String name) throws IOException {
    try (var in =
        new GZIPInputStream(StoredFormatTest.class.getResourceAsStream("/format1/" + name))) {
      return in.readAllBytes();
    }
  }
}
