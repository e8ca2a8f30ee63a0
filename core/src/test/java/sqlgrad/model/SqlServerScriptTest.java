package sqlgrad.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import sqlgrad.engine.sqlserver.SqlServerSpelling;
import sqlgrad.sql.Name;

/** What can be known of the T-SQL with no server. CI also parses the golden file. */
class SqlServerScriptTest {
  private final String script = Dialect.SQLSERVER.installScript(null);

  @Test
  void isTheGoldenScript() throws IOException {
    Golden.verify("sqlserver-install.sql", script);
  }

  /** Parsers and Babelfish accept these, and SQL Server 2016 does not. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "\\b(GREATEST|LEAST|LN|TANH|TRIM|TRANSLATE|CONCAT_WS|STRING_AGG|GENERATE_SERIES|DATETRUNC|JSON_ARRAY|JSON_OBJECT|REGEXP_\\w+) ?\\(",
        "\\b(DISTINCT FROM|NULLS (FIRST|LAST)|LIMIT \\d|WINDOW \\w+ AS|FILTER \\(|USING \\(|TRUE|FALSE)",
        "\\|\\||::",
        "ROW_NUMBER\\(\\) OVER \\((PARTITION BY [\\w, ]+)?\\)(?<!ORDER BY [\\w, ]{1,60}\\))",
        "\\(\\s*WITH \\w+ AS",
        "AS N?VARCHAR\\)",
        "COLLATE \\w+\\)? COLLATE",
        "\\bRAND\\(|CHECKSUM\\("
      })
  void usesNothingThat2016Lacks(String construct) throws IOException {
    String sent = Files.readString(Path.of("src/test/resources/golden/sqlserver-statements.sql"));
    String code = (script + sent).replaceAll("'(?:[^']|'')*+'|--.*", "''");
    assertThat(
            Pattern.compile(construct, Pattern.CASE_INSENSITIVE)
                .matcher(code)
                .results()
                .map(MatchResult::group))
        .isEmpty();
  }

  @Test
  void functionsHaveNoSideEffectsAndRoutinesOpenTheirBatch() {
    List<String> batches = List.of(script.replaceAll("(?m)^--.*", "").split("(?m)^GO$"));
    assertThat(batches)
        .filteredOn(batch -> batch.matches("(?s).*CREATE (FUNCTION|PROCEDURE|VIEW).*"))
        .hasSizeGreaterThan(60)
        .allSatisfy(batch -> assertThat(batch.strip()).startsWith("CREATE"))
        .filteredOn(batch -> batch.strip().startsWith("CREATE FUNCTION"))
        .allSatisfy(
            function ->
                assertThat(function)
                    .doesNotContainPattern(
                        " #[a-z]|\\b(EXEC|THROW|RAISERROR)\\b|(INTO|UPDATE|DELETE FROM) [^@]"));
  }

  @Test
  void sqlcmdFindsNothingToSubstituteOrMisread() {
    assertThat(script).doesNotContain("$(", "\\").matches("\\p{ASCII}*");
    assertThat(SqlServerSpelling.forScripts(Name.of("dbo")).text("a'$(b)\\\nGO"))
        .isEqualTo(
            "(CAST(N'' AS NVARCHAR(MAX)) + N'a''' + NCHAR(36) + N'(b)' + NCHAR(92) + N'' + NCHAR(10) + N'GO')");
  }
}
