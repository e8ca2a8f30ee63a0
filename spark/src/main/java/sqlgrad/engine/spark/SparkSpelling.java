package sqlgrad.engine.spark;

import static java.util.stream.Collectors.joining;

import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import sqlgrad.sql.Name;
import sqlgrad.sql.Spelling;

/** Spark's words for what the shared statements say. Some become {@link Macros}. */
final class SparkSpelling implements Spelling {
  static final Spelling INSTANCE = new SparkSpelling();

  private static final Map<String, String> WORDS =
      Map.ofEntries(
          Map.entry("COLLATE \"C\"", ""),
          Map.entry("AS VARCHAR", "AS STRING"),
          Map.entry("DOUBLE PRECISION", "DOUBLE"),
          Map.entry("FLOAT8", "DOUBLE"),
          Map.entry("concat(", "concat_ws('', "),
          Map.entry("floor(", "nn_floor("),
          Map.entry("regexp_replace(", "nn_replace_all("),
          Map.entry("generate_series(", "nn_series("),
          Map.entry("AS MATERIALIZED (", "AS nn_materialized("),
          Map.entry("LATERAL (VALUES", "LATERAL nn_values("),
          Map.entry(
              "row_number() OVER ()", "row_number() OVER (ORDER BY monotonically_increasing_id())"),
          Map.entry(" OFFSET 0 ROWS", ""),
          Map.entry("OFFSET NULL", ""));

  private static final Pattern WORD =
      Pattern.compile(
          "'[^']*+'|--.*|\"(\\w+)\"|"
              + WORDS.keySet().stream()
                  .map(word -> (word.matches("\\w.*") ? "\\b" : "") + Pattern.quote(word))
                  .collect(joining("|")));

  private SparkSpelling() {}

  @Override
  public String code(String code) {
    return WORD.matcher(code).replaceAll(found -> Matcher.quoteReplacement(respell(found)));
  }

  private static String respell(MatchResult found) {
    return found.group(1) != null
        ? "`" + found.group(1) + "`"
        : WORDS.getOrDefault(found.group(), found.group().replace("\\", "\\\\"));
  }

  @Override
  public String text(String text) {
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
  }

  @Override
  public String name(Name name) {
    return name.parts().stream()
        .map(part -> "`" + part.replace("`", "``") + "`")
        .collect(joining("."));
  }
}
