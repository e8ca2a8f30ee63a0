package sqlgrad.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIf;

class PlainPostgresTest extends PostgresContract {
  @Override
  Server.Tenant newTenant() throws SQLException {
    return Server.plain().newTenant();
  }

  @Test
  @DisabledIf(
      value = "sqlgrad.model.PgvectorTest#wanted",
      disabledReason = "kernels play no part in it, and PgvectorTest runs it")
  @Override
  public void twentyKillsAtRandomPointsLoseNothing() throws Throwable {
    super.twentyKillsAtRandomPointsLoseNothing();
  }

  @Test
  void saysOnceThatItsKernelsAreSlow() {
    assertThat(db().warnings()).singleElement().asString().contains("CREATE EXTENSION vector");
    try (Sqlgrad again = Sqlgrad.open(tenant.owner())) {
      assertThat(again.warnings()).isEmpty();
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
  void writesAReadableStep() throws IOException {
    Golden.verify("postgres-step.sql", languageModel("m", "a b").steps(0).run().trainingSql());
  }
}
