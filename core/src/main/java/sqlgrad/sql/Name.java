package sqlgrad.sql;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The name of a column, a table or a schema. In SQL it is always quoted. */
public record Name(List<String> parts) {
  private static final Pattern PART =
      Pattern.compile("\\G(?:\"((?:[^\"]|\"\")++)\"|([^\".][^.]*+))(\\.(?!\\z)|\\z)");
  private static final Pattern WHOLE =
      Pattern.compile("(?:(?:\"(?:[^\"]|\"\")++\"|[^\"./]++)(?:\\.(?!\\z)|\\z)){1,2}");
  private static final Pattern CAPITALS = Pattern.compile("[A-Z]+");
  private static final Pattern PLAIN = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");

  public Name {
    parts = List.copyOf(parts);
  }

  public static Name of(String... parts) {
    return new Name(List.of(parts));
  }

  /** Reads a name as people write it in SQL, such as {@code crm."Big.Customers"}. */
  public static Name parse(String text) {
    return parse(text, bare -> bare);
  }

  /** The same, with the ASCII letters outside quotes in lower case. */
  public static Name parseFolded(String text) {
    return parse(
        text,
        bare -> CAPITALS.matcher(bare).replaceAll(found -> found.group().toLowerCase(Locale.ROOT)));
  }

  /** Whether it reads as a table's name, with at most a schema before it. */
  public static boolean isValid(String text) {
    return WHOLE.matcher(text).matches();
  }

  private static Name parse(String text, UnaryOperator<String> fold) {
    List<String> parts = new ArrayList<>();
    int end = 0;
    for (Matcher part = PART.matcher(text); part.find(); end = part.end()) {
      parts.add(
          part.group(1) == null ? fold.apply(part.group(2)) : part.group(1).replace("\"\"", "\""));
    }
    if (parts.isEmpty() || end < text.length()) {
      throw new SqlgradException(
          "\"" + text + "\" is not a name. Write table, schema.table or schema.\"Odd.Name\".");
    }
    return new Name(parts);
  }

  public Name child(String part) {
    return new Name(Stream.concat(parts.stream(), Stream.of(part)).toList());
  }

  public String last() {
    return parts.get(parts.size() - 1);
  }

  /** All but the last part, joined by dots. */
  public String qualifier() {
    return String.join(".", parts.subList(0, parts.size() - 1));
  }

  /** The name with every part in quotes, as SQL and functions such as {@code nextval} read it. */
  public String quoted() {
    return parts.stream().map(Name::quote).collect(joining("."));
  }

  private static String quote(String part) {
    return '"' + part.replace("\"", "\"\"") + '"';
  }

  /** The name for a message, which {@link #parse} reads back. */
  @Override
  public String toString() {
    return parts.stream()
        .map(part -> PLAIN.matcher(part).matches() ? part : quote(part))
        .collect(joining("."));
  }
}
