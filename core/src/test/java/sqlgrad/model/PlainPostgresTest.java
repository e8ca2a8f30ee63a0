package sqlgrad.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import sqlgrad.nn.Optimizer;

/** What differs without pgvector. {@link PgvectorTest} runs the rest of the contract. */
class PlainPostgresTest extends PostgresKernelContract {
  @Override
  Server.Tenant newTenant() throws SQLException {
    return Server.plain().newTenant();
  }

  @Test
  void saysOnceThatItsKernelsAreSlow() throws SQLException {
    try (Server.Tenant fresh = newTenant();
        Sqlgrad first = Sqlgrad.open(fresh.owner());
        Sqlgrad again = Sqlgrad.open(fresh.owner())) {
      assertThat(first.warnings()).singleElement().asString().contains("CREATE EXTENSION vector");
      assertThat(again.warnings()).isEmpty();
    }
  }

  /** The first layer is wide enough to look its rows up, in two strips. */
  @ParameterizedTest
  @CsvSource({
    "AVERAGED_ADAM, 1, worth, rmse",
    "CENTRED_ADAM, 1, churned, log_loss",
    "SGD, 3, churned, log_loss"
  })
  void sparseInputsTrainTheModelThatDuckDbDoes(
      Optimizer optimizer, int workers, String target, String metric, @TempDir Path folder) {
    try (Sqlgrad duckdb = Sqlgrad.open(folder.resolve("other.duckdb").toString())) {
      TableContract here = this::db;
      TableContract other = () -> duckdb;
      for (TableContract engine : List.of(here, other)) {
        engine.customers(700);
        engine
            .churn()
            .target(target)
            .hidden(40, 24)
            .batch(330)
            .optimizer(optimizer)
            .workers(workers)
            .run();
      }
      assertThat(weights("churn")).containsExactly(other.weights("churn"), within(1e-4));
      assertThat(metric("churn", "customers", metric))
          .isCloseTo(other.metric("churn", "customers", metric), withinPercentage(0.01));
    }
  }

  @Test
  void aWrongPrivilegeOrPortIsOneLine() {
    refusal(() -> Sqlgrad.open(tenant.owner(), "public"))
        .hasMessageContaining("cannot install sqlgrad in schema public: ")
        .hasMessageContaining("permission");
    refusal(() -> Sqlgrad.open(tenant.owner() + "&dbname=missing"))
        .hasMessage("cannot connect to PostgreSQL: database \"missing\" does not exist");
  }

  @Test
  void aNulInAFileIsNamed(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("a.jsonl"), "{\"note\": \"a\\u0000b\"}");
    refusal(() -> db().load("t", List.of(file), null, false))
        .hasMessage("column \"note\" holds a NUL character, which PostgreSQL cannot store.");
  }

  @Test
  void writesAReadableStep() throws IOException {
    Golden.verify("postgres-step.sql", languageModel("m", "a b").steps(0).run().trainingSql());
  }

  @Test
  void thePrintedStepIsWhatIsInstalledAndRunningItKeepsNothing() {
    String step = languageModel("m", "a b").steps(0).run().trainingSql();
    String routines = step.substring(step.indexOf("\nBEGIN;") + 7, step.indexOf("\nROLLBACK;"));

    assertThat(Dialect.POSTGRES.installScript(null).lines().toList())
        .containsAll(routines.lines().toList());

    db().query(step);

    assertThat(column("SELECT nn_rate('constant', 1, 0, 1)::text")).containsExactly("1");
  }
}
