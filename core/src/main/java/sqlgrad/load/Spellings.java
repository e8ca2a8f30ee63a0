package sqlgrad.load;

import java.util.List;
import java.util.regex.Pattern;
import sqlgrad.sql.Sql;

/**
 * The ways in which people write numbers and dates, as SQL that rewrites each into the plain one.
 * The file reader and every engine that has regular expressions use the same rules.
 *
 * @param escape the format in which the engine's regular expressions take a code point
 */
public record Spellings(String escape) {
  public static final Spellings DUCKDB = new Spellings("\\x{%X}");

  private static final Pattern CODE_POINT = Pattern.compile("<(\\w+)>");

  private record Rule(String pattern, String replacement) {}

  private static final List<Rule> NUMBER =
      List.of(
          // Outer spaces, and currencies.
          new Rule("^[\\s<A0>]+|[\\s<A0>]+$|[ <A0>]?[$<A3><A5><20AC><20B9>][ <A0>]?", ""),
          // Three more ways to write a minus.
          new Rule("^\\((.*)\\)$|^<2212>(.*)|^(.*[0-9])-$", "-\\1\\2\\3"),
          thousands("[ '<A0><2019><202F>]", "[.,]"),
          thousands(",", "\\."),
          // Points count thousands only if there are two of them, or a comma follows.
          new Rule(
              "^([-+]?[1-9][0-9]{0,2})\\.([0-9]{3})(?:\\.([0-9]{3})(?:\\.([0-9]{3}))?(,[0-9]*)?|(,[0-9]*))$",
              "\\1\\2\\3\\4\\5\\6"),
          new Rule(",", "."),
          new Rule("[ <A0><202F>]?%$", "e-2"));

  private static final Rule SWAP = new Rule("^([0-9]{1,2})[-/]([0-9]{1,2})[-/]", "\\2/\\1/");

  private static final List<Rule> DAY_FIRST =
      List.of(
          // A day past the 12th is a day, wherever it stands.
          new Rule("^([0-9]{1,2})[-/](1[3-9]|[23][0-9])[-/]", SWAP.replacement),
          new Rule("^([0-9]{1,2})[-/.]([0-9]{1,2})[-/.](69|[7-9][0-9])( |$)", "19\\3-\\2-\\1\\4"),
          new Rule("^([0-9]{1,2})[-/.]([0-9]{1,2})[-/.]([0-9]{2})( |$)", "20\\3-\\2-\\1\\4"),
          new Rule("^([0-9]{1,2})[-/.]([0-9]{1,2})[-/.]([0-9]{4})", "\\3-\\2-\\1"));

  private static final List<Rule> YEAR_FIRST =
      List.of(
          new Rule("^(69|[7-9][0-9])[-/.]([0-9]{1,2})[-/.]", "19\\1-\\2-"),
          new Rule("^([0-9]{2})[-/.]([0-9]{1,2})[-/.]", "20\\1-\\2-"));

  private static Rule thousands(String mark, String decimal) {
    return new Rule(
        "^([-+]?[1-9][0-9]{0,2})_([0-9]{3})(?:_([0-9]{3}))?(?:_([0-9]{3}))?(?:_([0-9]{3}))?(%s[0-9]*)?( ?%%)?$"
            .formatted(decimal)
            .replace("_", mark),
        "\\1\\2\\3\\4\\5\\6\\7");
  }

  /**
   * A number as a plain numeral. Only one such as 1,250 or 1.250 depends on {@code comma}, the
   * condition that fractions follow a comma. What is no number comes out as no numeral.
   */
  public Sql numeral(Sql text, Sql comma) {
    return apply(
        NUMBER,
        Sql.of("CASE WHEN {} THEN translate({}, ',.', '.,') ELSE {} END", comma, text, text));
  }

  /** A date in digits with its year last, in ISO's order. */
  public Sql isoDate(Sql text, Sql monthFirst) {
    return apply(
        DAY_FIRST,
        Sql.of("CASE WHEN {} THEN {} ELSE {} END", monthFirst, apply(List.of(SWAP), text), text));
  }

  /** The same for one whose year comes first, in two digits. */
  public Sql isoFromYearFirst(Sql text) {
    return apply(YEAR_FIRST, text);
  }

  /** A pattern with the engine's escape for each {@code <code point>}. */
  public String escaped(String pattern) {
    return CODE_POINT
        .matcher(pattern)
        .replaceAll(found -> "\\" + escape.formatted(Integer.parseInt(found.group(1), 16)));
  }

  private Sql apply(List<Rule> rules, Sql text) {
    Sql rewritten = text;
    for (Rule rule : rules) {
      rewritten =
          Sql.of(
              "regexp_replace({},\n{}, {}, 'g')",
              rewritten,
              escaped(rule.pattern),
              rule.replacement);
    }
    return rewritten;
  }
}
