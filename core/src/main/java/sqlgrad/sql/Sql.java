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
  public static final Sql EMPTY = new Sql(List.of());

  private static final Pattern POSITIONAL = Pattern.compile("\\{}");
  private static final Pattern IDENTIFIER = Pattern.compile("[a-z_][a-z0-9_]*");

  private static final Pattern LINE_START = Pattern.compile("\n(?!\n)");

  /**
   * Code, unless it has a {@code fixed} form. Only code is indented, and only its words are
   * respelt.
   */
  private record Piece(String text, @Nullable Function<Spelling, String> fixed) {
    String spelt(Spelling spelling) {
      return fixed == null ? spelling.code(text) : fixed.apply(spelling);
    }
  }

  private final List<Piece> pieces;

  private Sql(List<Piece> pieces) {
    this.pieces = pieces;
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
    return code(name);
  }

  /** A whole statement that the user wrote in order to have it run. */
  public static Sql statement(String text) {
    return piece(text, spelling -> text);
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

  public static <T> Sql join(String separator, Collection<T> items, Function<T, ?> value) {
    return join(separator, items.stream().map(value).toList());
  }

  public static Sql array(Collection<?> elements) {
    return of("ARRAY[{}]", join(", ", elements));
  }

  /** The rows of a VALUES list of one column. */
  public static Sql column(Collection<?> values) {
    return join(", ", values.stream().map(value -> of("({})", value)).toList());
  }

  /** The rows of a VALUES list, one for each item. */
  public static <T> Sql rows(Collection<T> items, Function<T, List<?>> row) {
    return join(
        ",\n", items.stream().map(item -> of("({})", join(", ", row.apply(item)))).toList());
  }

  /** One of sqlgrad's own names after a schema, which may be empty. */
  public static Sql qualified(Sql schema, String name) {
    return schema.equals(EMPTY) ? identifier(name) : of("{}.{}", schema, identifier(name));
  }

  /** The branches of a CASE, one for each kind. */
  public static <T> Sql arms(List<T> kinds, Function<T, ?> name, Function<T, Sql> body) {
    return join(
        "\n",
        kinds.stream()
            .map(kind -> of("WHEN {} THEN\n  {}", name.apply(kind), body.apply(kind)))
            .toList());
  }

  public static <E extends Enum<E>> Sql arms(E[] constants, Function<E, Sql> body) {
    return arms(List.of(constants), constant -> constant, body);
  }

  static Sql value(@Nullable Object value) {
    if (value instanceof Sql sql) {
      return sql;
    } else if (value instanceof Name name) {
      return piece(name.quoted(), spelling -> spelling.name(name));
    } else if (value instanceof String text) {
      return piece(text, spelling -> spelling.text(text));
    } else if (value instanceof Enum<?> constant) {
      return value(constant.name().toLowerCase(Locale.ROOT));
    } else if (value instanceof Double number) {
      return floating(number);
    } else if (value instanceof Integer || value instanceof Long) {
      return signed(value.toString());
    } else if (value == null || value instanceof Boolean) {
      return code(String.valueOf(value).toUpperCase(Locale.ROOT));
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
    return code(number.startsWith("-") ? "(" + number + ")" : number);
  }

  static Sql code(String text) {
    return text.isEmpty() ? EMPTY : piece(text, null);
  }

  private static Sql piece(String text, @Nullable Function<Spelling, String> fixed) {
    if (text.indexOf('\0') >= 0) {
      throw new SqlgradException("a name or text holds a NUL character, which SQL cannot carry.");
    }
    return new Sql(List.of(new Piece(text, fixed)));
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

  /** Whether it is small enough to share a line with other code. */
  public boolean isShort() {
    String text = toString();
    return text.length() <= 48 && !text.contains("\n");
  }

  public String spelt(Spelling spelling) {
    var spelt = new StringBuilder();
    pieces.forEach(piece -> spelt.append(piece.spelt(spelling)));
    return spelt.toString();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Sql && toString().equals(other.toString());
  }

  @Override
  public int hashCode() {
    return toString().hashCode();
  }

  @Override
  public String toString() {
    return spelt(Spelling.STANDARD);
  }

  private static final class Builder {
    private final List<Piece> pieces = new ArrayList<>();
    private final StringBuilder code = new StringBuilder();

    void code(String text) {
      code.append(text);
    }

    void append(Sql sql, String indent) {
      for (Piece piece : sql.pieces) {
        if (piece.fixed == null) {
          code(
              indent.isEmpty()
                  ? piece.text
                  : LINE_START.matcher(piece.text).replaceAll("\n" + indent));
        } else {
          endCode();
          pieces.add(piece);
        }
      }
    }

    Sql build() {
      endCode();
      return new Sql(pieces);
    }

    private void endCode() {
      if (!code.isEmpty()) {
        pieces.add(new Piece(code.toString(), null));
        code.setLength(0);
      }
    }
  }
}
