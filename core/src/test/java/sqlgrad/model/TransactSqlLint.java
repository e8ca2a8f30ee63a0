package sqlgrad.model;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What parsers and Babelfish accept, and SQL Server 2016 rejects or answers differently. */
final class TransactSqlLint {
  /** Text in parentheses, with its own inner ones. */
  private static final String PARENTHESES =
      Stream.iterate("\\([^()]*+\\)", inner -> "\\((?:[^()]++|" + inner + ")*+\\)")
          .skip(24)
          .findFirst()
          .orElseThrow();

  /** One step through a batch that stays at the same depth of parentheses. */
  private static final String STEP = "(?:[^()]|" + PARENTHESES + ")";

  /** A fault as a regular expression, with statements that have it. */
  record Rule(String name, String pattern, List<String> examples) {
    Rule(String name, String pattern, String... examples) {
      this(name, pattern, List.of(examples));
    }

    List<String> faults(String script) {
      Pattern fault = Pattern.compile(pattern, Pattern.CASE_INSENSITIVE);
      String code =
          Pattern.compile("'[^']*+'|--.*")
              .matcher(script)
              .replaceAll(found -> found.group().startsWith("'") ? "''" : "");
      return Stream.of(code.split("(?m)^GO$"))
          .flatMap(batch -> fault.matcher(batch).results())
          .map(MatchResult::group)
          .toList();
    }

    @Override
    public String toString() {
      return name;
    }
  }

  static final List<Rule> RULES =
      List.of(
          new Rule(
              "a function of a later version",
              "\\b(GREATEST|LEAST|LN|TANH|TRIM|TRANSLATE|CONCAT_WS|STRING_AGG|GENERATE_SERIES|DATETRUNC|JSON_ARRAY|JSON_OBJECT|REGEXP_\\w+) ?\\(",
              "SELECT GREATEST(a, b) FROM t"),
          new Rule(
              "syntax of another dialect",
              "\\b(DISTINCT FROM|NULLS (FIRST|LAST)|LIMIT \\d|WINDOW \\w+ AS|FILTER \\(|USING \\(|(TRUE|FALSE)\\b)|\\|\\||::",
              "SELECT a FROM t ORDER BY a NULLS LAST",
              "SELECT a FROM t WHERE b = FALSE",
              "SELECT a || b FROM t"),
          new Rule(
              "a WITH clause in a subquery",
              "\\(\\s*WITH \\w+ AS",
              "SELECT * FROM (WITH t AS (SELECT 1 AS a) SELECT a FROM t) AS s"),
          new Rule(
              "a random number that differs between engines",
              "\\bRAND\\(|CHECKSUM\\(",
              "SELECT RAND()"),
          new Rule(
              "Msg 130: an aggregate of a subquery",
              "\\b(SUM|AVG|MIN|MAX|COUNT|STDEVP|VARP)\\(" + STEP + "*?\\(\\s*SELECT\\b",
              "SELECT SUM(a * (SELECT MAX(b) FROM u)) FROM t"),
          new Rule(
              "Msg 317: a column alias on a table-valued function",
              "\\b(nn_\\w+|OPENJSON)" + PARENTHESES + " AS (?!N?VARCHAR)\\w+ ?\\(",
              "SELECT k FROM t CROSS APPLY \"dbo\".nn_range(0, abs(width) - 1) AS elements (k)"),
          new Rule(
              "Msg 443: a side effect in a function",
              "(?s)CREATE FUNCTION.*?( #[a-z]|\\b(EXEC|THROW|RAISERROR|SET [a-z_]+ (ON|OFF))\\b|(INTO|UPDATE|DELETE FROM) [^@])",
              "CREATE FUNCTION f() RETURNS INT AS BEGIN DELETE FROM t; RETURN 1; END;"),
          new Rule(
              "Msg 449: a second COLLATE on an expression",
              "COLLATE \\w+( AS NVARCHAR\\(MAX\\))?\\)? COLLATE",
              "SELECT CAST(a COLLATE Latin1_General_BIN2 AS NVARCHAR(MAX)) COLLATE Latin1_General_BIN2 FROM t"),
          new Rule(
              "Msg 455: a function that does not end in RETURN",
              "(?s)CREATE FUNCTION(?!.*(;|BEGIN)\\s*RETURN\\b[^;]*;\\s*END;\\s*$).*\\bBEGIN\\b",
              "CREATE FUNCTION f(@a INT) RETURNS INT AS BEGIN IF @a = 1 RETURN 1; ELSE RETURN 0; END;"),
          new Rule(
              "Msg 511: more MAX columns than a row has room to point to",
              "CREATE TABLE (?>[^;]*?\\(MAX\\)){300}",
              "CREATE TABLE t (" + "c NVARCHAR(MAX), ".repeat(310) + "n INT)"),
          new Rule(
              "Msg 1033: ORDER BY in a subquery without TOP, OFFSET or FOR XML",
              "\\(\\s*SELECT (?!TOP)"
                  + upTo("ORDER BY")
                  + "ORDER BY"
                  + upTo("OFFSET|FOR XML")
                  + "\\)",
              "SELECT * FROM (SELECT a FROM t ORDER BY abs(a)) AS s"),
          new Rule(
              "Msg 4112: ROW_NUMBER without an order",
              "ROW_NUMBER\\(\\) OVER \\(" + upTo("ORDER BY") + "\\)",
              "SELECT ROW_NUMBER() OVER (PARTITION BY abs(a)) FROM t"),
          new Rule(
              "Msg 5309: a window that is ordered by a constant",
              "OVER \\("
                  + upTo("ORDER BY")
                  + "ORDER BY ("
                  + STEP
                  + "*?, )?(\\d+[,)]|NULL|N?''[,)]|CAST\\(NULL)",
              "SELECT ROW_NUMBER() OVER (ORDER BY a, CAST(NULL AS INT)) FROM t"),
          new Rule(
              "a name that a case-sensitive database does not know",
              "(?-i)\\b(SYSNAME|SYS\\.|SP_|information_schema\\.)",
              "DECLARE @name SYSNAME"),
          new Rule(
              "FOR XML whose character references are not decoded",
              "(?<!nn_joined\\(|nn_array\\()\\(\\s*SELECT" + upTo("FOR XML") + "FOR XML",
              "SELECT REPLACE((SELECT lower(a) AS c FROM t FOR XML PATH('')), '<c>', '')"),
          new Rule(
              "text in a temporary table, which takes tempdb's collation",
              "CREATE TABLE \"?#[^;]*?CHAR\\(\\w+\\)(?! COLLATE)",
              "CREATE TABLE #t (a INT, b NVARCHAR(MAX) NULL)"),
          new Rule(
              "groups of a function's text, which takes the database's collation",
              "GROUP BY \"\\w+\"\\.nn_\\w+" + PARENTHESES + "(?! COLLATE)",
              "SELECT count(*) FROM t GROUP BY \"dbo\".nn_tokens(a, 'sql')"),
          new Rule(
              "a cast that keeps 30 characters", "AS N?VARCHAR\\)", "SELECT CAST(a AS VARCHAR)"),
          // The recorded statements read a table whose columns are named for their types.
          new Rule(
              "a cast to text that rounds a value or garbles it",
              "CAST\\(\"a_(datetime|float|money|binary)\" AS N?VARCHAR",
              "SELECT CAST(\"a_datetime\" AS NVARCHAR(MAX)) FROM t"),
          new Rule(
              "Msg 273: a copy of a rowversion that keeps its type",
              "\"a_rowversion\" AS n?n?_?c\\d",
              "SELECT \"a_rowversion\" AS nn_c1 INTO #copy FROM t"),
          new Rule(
              "a result that depends on LANGUAGE, DATEFORMAT or DATEFIRST",
              "\\b(DATENAME|DATEPART|FORMAT|ISDATE|(TRY_)?PARSE)\\(|AS (SMALL)?DATETIME\\)",
              "SELECT DATEPART(weekday, a) FROM t",
              "SELECT CAST('2020-01-02' AS DATETIME)"),
          new Rule(
              "a procedure for users that keeps the caller's settings",
              "(?s)CREATE PROCEDURE \"\\w+\"\\.nn_(create_\\w*model|train|generate|drop_model)\\b(?!.*SET ROWCOUNT 0;.*SET CONCAT_NULL_YIELDS_NULL ON;)",
              "CREATE PROCEDURE \"dbo\".nn_train AS BEGIN SET NOCOUNT ON; END;"));

  private TransactSqlLint() {}

  static List<String> faults(String script) {
    return RULES.stream()
        .flatMap(rule -> rule.faults(script).stream().map(fault -> rule + ": " + fault))
        .toList();
  }

  /** Everything before some words at this depth of parentheses, or else before its end. */
  private static String upTo(String words) {
    return "(?:(?!" + words + ")" + STEP + ")*+";
  }
}
