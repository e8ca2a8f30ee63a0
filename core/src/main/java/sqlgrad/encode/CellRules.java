package sqlgrad.encode;

import sqlgrad.load.Spellings;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;

/**
 * How a cell's text is read, as the expressions in {@code encode/read} that each engine's {@code
 * cells.sql} wraps. Their arguments are named alike everywhere.
 */
public final class CellRules {
  private static final String NUMERAL =
      "^ *[-+]?(?:(?:[0-9]+(?:\\.[0-9]*)?|\\.[0-9]+)(?:[eE][-+]?[0-9]{1,3})?|[Ii]nf(?:inity)?) *$";

  /** Outer spaces; the zeros of 2.0; and the mask that makes an address no less a single one. */
  private static final String FOLDINGS =
      "^[\\s<A0>]+|[\\s<A0>]+$|^(-?[0-9]+)\\.0+$|^([0-9]+\\.[0-9.]+)/32$|^([0-9a-f]*:[0-9a-f:.]*)/128$";

  /** A word of free text is a run of these, or else any one sign, such as a Chinese character. */
  private static final String IN_WORD =
      "<30>-<39><61>-<7A><C0>-<5FF><620>-<963><966>-<1FFF><A000>-<D7FF>";

  private static final String BETWEEN_WORDS = "<1>-<20><7F>-<A0><2000>-<200F><3000><FE0F><FEFF>";

  private CellRules() {}

  /**
   * The rules for words, as tests of a code point, for an engine that has no regular expressions.
   */
  public static Template words(Template wrapper, Sql codePoint) {
    return wrapper
        .with("in_word", TokenRules.among(IN_WORD, codePoint))
        .with("between_words", TokenRules.among(BETWEEN_WORDS, codePoint));
  }

  public static Sql fill(Template wrapper, Spellings spellings) {
    Template cell =
        wrapper
            .code("text", "cell", "trimmed", "trim(cell)", "spelling", "spelling")
            .code("categories", "categories", "folded", "folded")
            .code("salt", "salt", "statistic", "statistic", "fold", "fold", "a", "a", "b", "b");
    return cell.with("plain_numeral", NUMERAL)
        .with("foldings", spellings.escaped(FOLDINGS))
        .with("word", spellings.escaped("[" + IN_WORD + "]+|[^" + BETWEEN_WORDS + "]"))
        .with("numeral", spellings.numeral(cell.value("text"), Sql.of("spelling = 'comma'")))
        .with("iso_date", spellings.isoDate(cell.value("trimmed"), Sql.of("spelling = 'mdy'")))
        .with("year_first", spellings.isoFromYearFirst(cell.value("trimmed")))
        .with("is_mark", cell.code("text", "trim(cell)").value("load/is_mark.sql"))
        .sql();
  }
}
