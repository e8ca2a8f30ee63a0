package sqlgrad.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import sqlgrad.engine.sqlserver.SqlServerSpelling;
import sqlgrad.model.TransactSqlLint.Rule;
import sqlgrad.sql.Name;

/** What can be known of the T-SQL with no server. CI also parses the golden file. */
class SqlServerScriptTest {
  private final String script = Dialect.SQLSERVER.installScript(null);

  @Test
  void isTheGoldenScript() throws IOException {
    Golden.verify("sqlserver-install.sql", script);
  }

  static List<Rule> rules() {
    return TransactSqlLint.RULES;
  }

  @ParameterizedTest
  @MethodSource("rules")
  void eachRuleCatchesItsExamples(Rule rule) {
    assertThat(rule.examples()).isNotEmpty().allMatch(example -> !rule.faults(example).isEmpty());
  }

  @Test
  void theScriptAndTheRecordedStatementsBreakNoRule() throws IOException {
    assertThat(TransactSqlLint.faults(script + "\n" + RecordedStatements.read())).isEmpty();
  }

  /** Babelfish runs an unqualified one as the login, and an error after it keeps that role. */
  @Test
  void systemProceduresAreNamedWithTheirSchema() throws IOException {
    assertThat(script + RecordedStatements.read()).doesNotContainPattern("\\ssp_\\w+");
  }

  @Test
  void theRecordedStatementsAreCurrent() throws IOException {
    assertThat(RecordedStatements.read().lines().findFirst())
        .withFailMessage(
            "%s is stale. Set %s to a SQL Server or Babelfish, and run: mvn test -pl core -Dgolden -Dtest='SqlServerTest#sendsTheGoldenStatements'",
            RecordedStatements.FILE, TdsServer.VARIABLE)
        .contains(RecordedStatements.heading());
  }

  @Test
  void routinesOpenTheirBatch() {
    List<String> batches = List.of(script.replaceAll("(?m)^--.*", "").split("(?m)^GO$"));
    assertThat(batches)
        .filteredOn(batch -> batch.matches("(?s).*CREATE (FUNCTION|PROCEDURE|VIEW).*"))
        .hasSizeGreaterThan(60)
        .allSatisfy(batch -> assertThat(batch.strip()).startsWith("CREATE"));
  }

  @Test
  void sqlcmdFindsNothingToSubstituteOrMisread() {
    assertThat(script).doesNotContain("$(", "\\").matches("\\p{ASCII}*");
    assertThat(SqlServerSpelling.forScripts(Name.of("dbo")).text("a'$(b)\\\nGO"))
        .isEqualTo(
            "(CAST(N'' AS NVARCHAR(MAX)) + N'a''' + NCHAR(36) + N'(b)' + NCHAR(92) + N'' + NCHAR(10) + N'GO')");
  }
}
