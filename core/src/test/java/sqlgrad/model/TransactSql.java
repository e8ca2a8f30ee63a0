package sqlgrad.model;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Puts the forms that only the tests use into T-SQL. The engine's own spelling does the rest. */
final class TransactSql {
  private static final Pattern ARRAY = Pattern.compile("ARRAY\\[([^]]*)]");

  private static final List<String> FORMS =
      List.of(
          "(?s)^CREATE TABLE (\\S+) AS\\s(.* ORDER BY [\\w ]+)$",
              "CREATE TABLE $1 AS $2 OFFSET 0 ROWS",
          "(?s)^CREATE TABLE (\\S+) AS\\s(.*)", "SELECT * INTO $1 FROM ($2) AS given",
          "ALTER TABLE (\\w+) RENAME (\\w+) TO (\\w+)", "EXEC sp_rename '$1.$2', '$3', 'COLUMN'",
          "REAL\\[]|(?<!AS )\\bVARCHAR\\b", "NVARCHAR(MAX)",
          "'NaN'", "NULL",
          "'-Infinity'", "'-1e308'",
          "\\bplan\\b", "[plan]",
          "TIMESTAMP ('.*?') \\+ (.*) \\* INTERVAL '(\\d+) hours'",
              "DATEADD(hour, $2 * $3, CAST($1 AS DATETIME2))",
          "\\brepeat\\(('\\w+')", "REPLICATE(CAST($1 AS NVARCHAR(MAX))",
          "to_json\\((\\w+)\\)",
              "(SELECT $1.* FOR JSON PATH, WITHOUT_ARRAY_WRAPPER, INCLUDE_NULL_VALUES)",
          "\\b(nn_random|nn_tokens|nn_detokenize)\\(", "dbo.$1(");

  private TransactSql() {}

  static String of(String statement) {
    String translated = ARRAY.matcher(statement).replaceAll(array -> json(array.group(1)));
    for (int i = 0; i < FORMS.size(); i += 2) {
      translated = translated.replaceAll(FORMS.get(i), FORMS.get(i + 1));
    }
    return translated;
  }

  /** JSON has no NaN or infinity, so null stands for them. */
  private static String json(String elements) {
    return Stream.of(
            elements.replaceAll("CAST\\('-?(NaN|Infinity)' AS REAL\\)", "NULL").split(", ", -1))
        .map(element -> "dbo.nn_numeral(" + element + ")")
        .collect(joining(", ',', ", "CAST(CONCAT('[', ", ", ']') AS NVARCHAR(MAX))"));
  }
}
