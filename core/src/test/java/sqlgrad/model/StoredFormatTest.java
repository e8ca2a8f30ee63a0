package sqlgrad.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static sqlgrad.model.ReleasedFormat.FORMAT1;
import static sqlgrad.model.ReleasedFormat.FORMAT2;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import sqlgrad.engine.Engine;
import sqlgrad.engine.sqlserver.SqlServer;
import sqlgrad.sql.Sql;

/** The databases of each {@link ReleasedFormat} open whole. */
class StoredFormatTest {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void aDuckDbFileAnswersAsItDid(ReleasedFormat format) throws IOException {
    verify(format, duckDbFile(format), db -> {});
  }

  @Test
  void aDuckDbViewIsUpgradedToIgnoreTheDefaultOrder() throws IOException {
    try (Sqlgrad db = Sqlgrad.open(duckDbFile(FORMAT1))) {
      db.query("SET default_order = 'desc'");

      verifyAnswers(db, "opened", 9);
      assertThat(db.warnings()).isEmpty();
    }
  }

  @ParameterizedTest
  @EnumSource
  void aPostgresDumpAnswersAsItDid(ReleasedFormat format) throws Exception {
    try (Server.Tenant tenant = Server.plain().newTenant()) {
      tenant.restore(new String(format.read("postgres.sql.gz"), UTF_8));
      tenant.administer("ALTER DATABASE " + tenant.name() + " SET search_path = stored");
      // This server may be of another major version, after which a view must be made again.
      verify(
          format,
          tenant.administrator(),
          db -> db.model("churn").createView("customers", "risk", true));
    }
  }

  @Test
  @EnabledIfEnvironmentVariable(named = TdsServer.VARIABLE, matches = ".+")
  void aSqlServerDatabaseAnswersAsItDid() throws IOException {
    try (var server = new TdsServer()) {
      try (Engine engine = SqlServer.open(server.url(), null)) {
        engine
            .database()
            .execute(Sql.statement(new String(FORMAT2.read("sqlserver.sql.gz"), UTF_8)));
      }
      try (Sqlgrad db = Sqlgrad.open(server.url())) {
        FORMAT2.verifyExported(() -> db);
      }
    }
  }

  private String duckDbFile(ReleasedFormat format) throws IOException {
    return Files.write(folder.resolve("models.duckdb"), format.read("models.duckdb.gz")).toString();
  }

  private static void verify(
      ReleasedFormat format, String location, Consumer<Sqlgrad> beforeRollback) {
    try (Sqlgrad db = Sqlgrad.open(location)) {
      assertThat(db.models().where("status", "interrupted").texts("model"))
          .containsExactly("halted");
      assertThat(db.models().where("status", "ready").list()).hasSize(format == FORMAT1 ? 5 : 7);
      verifyAnswers(db, "opened", format == FORMAT1 ? 9 : 13);
      if (format == FORMAT1) {
        assertThat(
                audit(
                    db,
                    "('select zork from customers'), ('drop table customers'), ('select count(*) from customers')",
                    "text"))
            .containsExactly("5.354 true true", "12.434 true false", "4.912 false false");
      } else {
        assertThat(
                audit(
                    db,
                    "('ann', 'select zork from customers'), ('ann', 'drop table customers'), ('eve', 'select count(*) from customers')",
                    "user_name, text"))
            .containsExactly("5.753 true true", "5.283 false true", "12.075 true false");
      }

      db.train("halted").resume(true).run();
      verifyAnswers(db, "resumed", 1);

      beforeRollback.accept(db);
      db.model("churn").rollBack();
      verifyAnswers(db, "rolled back", 1);
    }
    assertThat(Installation.uninstall(location, null, true)).isTrue();
  }

  /** Each shape's score, whether it is new, and whether it is marked. */
  private static Stream<String> audit(Sqlgrad db, String rows, String columns) {
    return db
        .model("window")
        .audit("SELECT * FROM (VALUES %s) AS today (%s)".formatted(rows, columns), null)
        .stream()
        .map(
            row -> "%.3f %s %s".formatted(row.number("score"), row.get("new"), row.get("unusual")));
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
}
