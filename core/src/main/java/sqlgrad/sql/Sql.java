package sqlgrad.sql;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An immutable fragment of SQL. Code enters only as a template; whatever fills a placeholder is
 * data unless it is itself a {@code Sql}. So a string becomes a literal, and a {@link Name} is
 * quoted.
 */
public final class Sql {
  public static final Sql EMPTY = new Sql(List.of(""));

  private static final Pattern POSITIONAL = Pattern.compile("\\{}");
  private static final Pattern IDENTIFIER = Pattern.compile("[a-z_][a-z0-9_]*");

  // A line break inside a literal or a name stays inside its line, so indenting cannot change it.
  private final List<String> lines;

  private Sql(List<String> lines) {
    this.lines = lines;
  }

  /** Fills each <code>{}</code> of a template, in order. */
  public static Sql of(String template, @Nullable Object... arguments) {
    Iterator<@Nullable Object> remaining = Arrays.asList(arguments).iterator();
    Sql filled = fill(template, POSITIONAL, placeholder -> value(remaining.next()));
    if (remaining.hasNext()) {
      throw new IllegalArgumentException("too many arguments for " + template);
    }
    return filled;
  }

  /** A name that the compiler made up, which needs no quotes. */
  public static Sql identifier(String name) {
    if (!IDENTIFIER.matcher(name).matches()) {
      throw new IllegalArgumentException("not a plain identifier: " + name);
    }
    return word(name);
  }

  /** A whole statement that the user wrote in order to have it run. */
  public static Sql statement(String text) {
    return word(text);
  }

  /** Joins values with a separator, which is code and may hold line breaks. */
  public static Sql join(String separator, Collection<?> values) {
    var joined = new Builder();
    String before = "";
    for (Object value : values) {
      joined.code(before);
      joined.append(value(value), "");
      before = separator;
    }
    return joined.build();
  }

  public static Sql array(Collection<?> elements) {
    return of("ARRAY[{}]", join(", ", elements));
  }

  /** The branches of a CASE, one for each kind. */
  public static <T> Sql arms(List<T> kinds, Function<T, ?> name, Function<T, Sql> body) {
    return join(
        "\n",
        kinds.stream()
            .map(kind -> of("WHEN {} THEN\n  {}", name.apply(kind), body.apply(kind)))
            .toList());
  }

  static Sql value(@Nullable Object value) {
    if (value instanceof Sql sql) {
      return sql;
    } else if (value instanceof Name name) {
      return word(name.quoted());
    } else if (value instanceof String text) {
      return word("'" + text.replace("'", "''") + "'");
    } else if (value instanceof Enum<?> constant) {
      return value(constant.name().toLowerCase(Locale.ROOT));
    } else if (value instanceof Double number) {
      return floating(number);
    } else if (value instanceof Integer || value instanceof Long) {
      return signed(value.toString());
    } else if (value == null || value instanceof Boolean) {
      return word(String.valueOf(value).toUpperCase(Locale.ROOT));
    }
    throw new IllegalArgumentException("no SQL form for a " + value.getClass());
  }

  /** With an exponent, because engines read {@code 0.9} as a decimal. */
  private static Sql floating(double number) {
    if (!Double.isFinite(number)) {
      return of("CAST({} AS DOUBLE PRECISION)", Double.toString(number));
    }
    String digits =
        Double.toString(number).toLowerCase(Locale.ROOT).replaceFirst("\\.0(?=e|$)", "");
    return signed(digits.contains("e") ? digits : digits + "e0");
  }

  /** After a minus sign, a bare negative number would start a comment. */
  private static Sql signed(String number) {
    return word(number.startsWith("-") ? "(" + number + ")" : number);
  }

  private static Sql word(String text) {
    if (text.indexOf('\0') >= 0) {
      throw new SqlgradException("a name or text holds a NUL character, which SQL cannot carry.");
    }
    return new Sql(List.of(text));
  }

  /** Replaces placeholders; a value of several lines is indented like the line it lands on. */
  static Sql fill(String template, Pattern placeholders, Function<Matcher, Sql> values) {
    var filled = new Builder();
    String before = "";
    for (String line : template.stripTrailing().lines().toList()) {
      filled.code(before);
      before = "\n";
      String indent = line.substring(0, line.length() - line.stripLeading().length());
      int from = 0;
      for (Matcher match = placeholders.matcher(line); match.find(); from = match.end()) {
        filled.code(line.substring(from, match.start()));
        filled.append(values.apply(match), indent);
      }
      filled.code(line.substring(from));
    }
    return filled.build();
  }

  int lineCount() {
    return lines.size();
  }

  /** Whether it is small enough to share a line with other code. */
  public boolean isShort() {
    return lines.size() == 1 && lines.get(0).length() <= 48;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Sql sql && lines.equals(sql.lines);
  }

  @Override
  public int hashCode() {
    return lines.hashCode();
  }

  @Override
  public String toString() {
    return String.join("\n", lines);
  }

  private static final class Builder {
    private final List<StringBuilder> lines = new ArrayList<>(List.of(new StringBuilder()));

    void code(String text) {
      append(new Sql(List.of(text.split("\n", -1))), "");
    }

    void append(Sql sql, String indent) {
      lines.get(lines.size() - 1).append(sql.lines.get(0));
      for (String line : sql.lines.subList(1, sql.lines.size())) {
        lines.add(new StringBuilder(line.isEmpty() ? "" : indent).append(line));
      }
    }

    Sql build() {
      return new Sql(lines.stream().map(StringBuilder::toString).toList());
    }
  }
}
