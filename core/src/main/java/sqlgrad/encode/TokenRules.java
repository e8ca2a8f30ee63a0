package sqlgrad.encode;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import sqlgrad.load.Spellings;
import sqlgrad.model.option.Limit;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;

/**
 * The rules for cutting and joining text, as expressions that each engine's {@code tokenizer.sql}
 * wraps.
 */
public final class TokenRules {
  private static final List<String> RULES =
      List.of("lexemes", "well_quoted", "fold_word", "fold_lists", "fold_values", "spell", "prose");

  // Ranges of code points. Unicode's classes differ between engines, and are slow to compile.
  private static final String SPACE =
      "<1>-<20><7F>-<A0><2000>-<200B><2028><2029><202F><3000><FEFF>";
  private static final String LETTER =
      "<41>-<5A><5F><61>-<7A><A1>-<1FFF><200C>-<2017><201E>-<2027><2030>-<2FFF><3001>-<FEFE><FF00>-<10FFFF>";

  private static final Pattern RANGE = Pattern.compile("<(\\w+)>(?:-<(\\w+)>)?");

  private TokenRules() {}

  public static Sql fill(Template wrapper, Spellings spellings) {
    Template filled =
        limits(wrapper)
            .code("chunk", "nn_chunk")
            .code("space", spellings.escaped(SPACE), "letter", spellings.escaped(LETTER))
            .code(
                "opening",
                spellings.escaped("<2018><201C>"),
                "closing",
                spellings.escaped("<2019><201D>"));
    for (String rule : RULES) {
      filled = filled.with(rule, filled.value("encode/tokenizer/" + rule + ".sql"));
    }
    return filled.sql();
  }

  /** What every engine's tokeniser needs, even one that has no regular expressions. */
  public static Template limits(Template wrapper) {
    return wrapper
        .with("longest", Limit.TEXT.most())
        .with(
            "too_long",
            String.format(
                Locale.ROOT,
                "a text is longer than the limit of %,d characters",
                Limit.TEXT.most()))
        .with("spaced", wrapper.value("encode/tokenizer/spaced.sql"));
  }

  public static Sql isLetter(Sql codePoint) {
    return among(LETTER, codePoint);
  }

  public static Sql isSpace(Sql codePoint) {
    return among(SPACE, codePoint);
  }

  static Sql among(String ranges, Sql codePoint) {
    return Sql.join(
        "\n  OR ",
        RANGE
            .matcher(ranges)
            .results()
            .map(
                range ->
                    Sql.of(
                        "{} BETWEEN {} AND {}",
                        codePoint,
                        code(range.group(1)),
                        code(requireNonNullElse(range.group(2), range.group(1)))))
            .toList());
  }

  private static int code(String end) {
    return Integer.parseInt(end, 16);
  }
}
