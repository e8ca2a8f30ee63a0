package sqlgrad.engine.sqlserver;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import sqlgrad.sql.Name;
import sqlgrad.sql.Spelling;

/**
 * T-SQL's words for what the shared statements say. Names are in double quotes here too.
 *
 * @param special the characters that a literal cannot hold as they are
 */
public record SqlServerSpelling(Name schema, Pattern special) implements Spelling {
  /** The server joins lines at a backslash, even inside a literal. */
  static final Pattern ON_THE_WIRE = Pattern.compile("\\\\(?=[\r\n])");

  /** sqlcmd also reads {@code $(} and a line of {@code GO} there. */
  static final Pattern IN_A_SCRIPT = Pattern.compile("[\\x00-\\x1F$\\\\]");

  /** Case and accents count in it, whatever the database's own collation is. */
  static final String BINARY = "COLLATE Latin1_General_BIN2";

  private static final Map<String, String> WORDS =
      Map.ofEntries(
          // A comparison pads the shorter text with spaces, unless each ends in something else.
          Map.entry("COLLATE \"C\"", BINARY + " + NCHAR(1)"),
          Map.entry(BINARY + " COLLATE \"C\"", BINARY + " + NCHAR(1)"),
          Map.entry("AS VARCHAR)", "AS NVARCHAR(MAX))"),
          Map.entry("DOUBLE PRECISION", "FLOAT"),
          Map.entry("FLOAT8", "FLOAT"),
          Map.entry("BOOLEAN", "BIT"),
          Map.entry("TIMESTAMP", "DATETIME2"),
          Map.entry("TIMESTAMPTZ", "DATETIMEOFFSET"),
          Map.entry("TRUE", "CAST(1 AS BIT)"),
          Map.entry("FALSE", "CAST(0 AS BIT)"),
          Map.entry("current_timestamp", "SYSDATETIMEOFFSET()"),
          Map.entry("ceil(", "CEILING("),
          Map.entry("chr(", "NCHAR("),
          Map.entry("length(", "LEN("),
          Map.entry("ln(", "LOG("),
          Map.entry("stddev_pop(", "STDEVP("),
          Map.entry("var_pop(", "VARP("),
          Map.entry("row_number() OVER ()", "row_number() OVER (ORDER BY (SELECT NULL))"),
          Map.entry("CROSS JOIN LATERAL", "CROSS APPLY"),
          Map.entry("AS MATERIALIZED", "AS"),
          Map.entry("DESC NULLS LAST", "DESC"),
          Map.entry("OFFSET NULL", ""),
          Map.entry("key", "[key]"));

  private static final String QUOTED = "'[^']*+'|--.*|\\[[^]]*+]";
  private static final Pattern WORD =
      Pattern.compile(
          QUOTED
              + "|(?<![\\w@])(?:LIMIT ([\\w@]+)|generate_series(\\([^()]*\\))|"
              + WORDS.keySet().stream()
                  .sorted(Comparator.reverseOrder())
                  .map(word -> Pattern.quote(word) + (word.matches(".*\\w") ? "\\b" : ""))
                  .collect(joining("|"))
              + ")");
  private static final Pattern GO =
      Pattern.compile(QUOTED + "|\"[^\"]*+\"|(?s:/\\*.*?\\*/)|(?im)^ *(GO) *$");

  public static Spelling forScripts(Name schema) {
    return new SqlServerSpelling(schema, IN_A_SCRIPT);
  }

  @Override
  public String code(String code) {
    return WORD.matcher(code).replaceAll(found -> Matcher.quoteReplacement(respell(found)));
  }

  private String respell(MatchResult found) {
    if (found.group(1) != null) {
      return "OFFSET 0 ROWS FETCH NEXT " + found.group(1) + " ROWS ONLY";
    }
    // A subquery can have a column alias, and a table-valued function cannot.
    return found.group(2) != null
        ? "(SELECT n FROM " + schema.quoted() + ".nn_range" + found.group(2) + ")"
        : WORDS.getOrDefault(found.group(), found.group());
  }

  @Override
  public String text(String text) {
    String literal = "N" + STANDARD.text(text);
    String pieces =
        special
            .matcher(literal)
            .replaceAll(found -> "' + NCHAR(" + (int) found.group().charAt(0) + ") + N'");
    // Without the cast, a sum of pieces is cut off at 4,000 characters.
    return pieces.equals(literal) ? literal : "(CAST(N'' AS NVARCHAR(MAX)) + " + pieces + ")";
  }

  @Override
  public List<String> batches(String script) {
    List<String> batches = new ArrayList<>();
    int from = 0;
    for (Matcher found = GO.matcher(script); found.find(); ) {
      if (found.group(1) != null) {
        batches.add(script.substring(from, found.start()));
        from = found.end();
      }
    }
    batches.add(script.substring(from));
    batches.removeIf(String::isBlank);
    return batches;
  }
}
