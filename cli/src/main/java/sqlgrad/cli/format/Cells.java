package sqlgrad.cli.format;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One value as text, for a terminal or a spreadsheet. Users' text stays text in both. */
public final class Cells {
  private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\u202A-\\u202E\\u2066-\\u2069]");
  private static final Pattern FORMULA =
      Pattern.compile("(?s)(?![-+]?[\\d.]+([eE][-+]?\\d+)?$)[=+@\\t\\r-].+");
  private static final Pattern NEEDS_QUOTES = Pattern.compile("[\",;\\t\\r\\n]|^$");
  private static final int SHOWN_ELEMENTS = 8;

  private Cells() {}

  /** Rounded and shortened, to be read. */
  public static String readable(@Nullable Object value) {
    if (value instanceof List<?> list) {
      String more = list.size() > SHOWN_ELEMENTS ? ", ... " + list.size() + " in all]" : "]";
      return list.stream()
          .limit(SHOWN_ELEMENTS)
          .map(Cells::readable)
          .collect(Collectors.joining(", ", "[", more));
    }
    if ((value instanceof Double || value instanceof Float)
        && Double.isFinite(((Number) value).doubleValue())) {
      var exact = new BigDecimal(value.toString());
      int digits = Math.max(5, exact.precision() - exact.scale());
      BigDecimal rounded = exact.round(new MathContext(digits)).stripTrailingZeros();
      boolean extreme = digits > 15 || rounded.precision() - rounded.scale() < -3;
      return extreme ? "%.2e".formatted(exact) : rounded.toPlainString();
    }
    return value == null ? "" : printable(value.toString());
  }

  /** Control characters could move the cursor or rewrite the screen. */
  public static String printable(String text) {
    return CONTROL
        .matcher(text)
        .replaceAll(
            found ->
                Matcher.quoteReplacement(
                    switch (found.group()) {
                      case "\n" -> "\\n";
                      case "\r" -> "\\r";
                      case "\t" -> "\\t";
                      default -> "\\u%04x".formatted((int) found.group().charAt(0));
                    }));
  }

  /** Exact. An apostrophe goes before text that a spreadsheet would take for a formula. */
  static String csv(@Nullable Object value) {
    if (value == null) {
      return "";
    }
    String text = String.valueOf(exact(value));
    if (value instanceof String && FORMULA.matcher(text).matches()) {
      text = "'" + text;
    }
    return NEEDS_QUOTES.matcher(text).find() ? '"' + text.replace("\"", "\"\"") + '"' : text;
  }

  /** A count that shares a column with fractions is still written as a count. */
  static @Nullable Object exact(@Nullable Object value) {
    return value instanceof Double number && number == Math.rint(number) && Math.abs(number) < 1e15
        ? (Object) number.longValue()
        : value;
  }
}
