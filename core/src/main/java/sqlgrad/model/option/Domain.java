package sqlgrad.model.option;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The values that an option takes.
 *
 * @param type the SQL type of a value, or of each element of a list
 * @param lowest with {@code highest}, the range of a number
 * @param requirement what a message says that a value must be
 */
public record Domain(
    Kind kind,
    String type,
    @Nullable Double lowest,
    @Nullable Double highest,
    List<String> choices,
    String requirement,
    @Nullable Limit limit) {
  /** How a value is written. */
  public enum Kind {
    FLAG,
    TEXT,
    /** A table, a view, a query or a file. */
    SOURCE,
    COLUMN,
    COLUMNS,
    /** Columns, each with an equals sign and its kind. */
    KINDS,
    CHOICE,
    WHOLE,
    NUMBER,
    /** A probability, or else a choice. */
    CHANCE,
    SIZES
  }

  static Domain plain(Kind kind) {
    String type = kind == Kind.FLAG ? "BOOLEAN" : kind == Kind.WHOLE ? "BIGINT" : "VARCHAR";
    return new Domain(kind, type, null, null, List.of(), "", null);
  }

  static Domain atLeast(double lowest, String type, @Nullable Limit limit) {
    return new Domain(Kind.WHOLE, type, lowest, 1e19, List.of(), (int) lowest + " or more", limit);
  }

  static Domain count(@Nullable Limit limit) {
    return atLeast(1, "INTEGER", limit);
  }

  static Domain sizes() {
    return new Domain(Kind.SIZES, "INTEGER", 1.0, 1e19, List.of(), "1 or more", Limit.WIDTH);
  }

  static Domain number(double lowest, double highest, String requirement) {
    return new Domain(
        Kind.NUMBER, "DOUBLE PRECISION", lowest, highest, List.of(), requirement, null);
  }

  static Domain chanceOr(String word) {
    return new Domain(
        Kind.CHANCE,
        "VARCHAR",
        1e-5,
        1 - 1e-5,
        List.of(word),
        "from 0.00001 to 0.99999, or " + word,
        null);
  }

  @SafeVarargs
  @SuppressWarnings("varargs")
  static <T> Domain oneOf(T... values) {
    List<String> choices =
        Stream.of(values).map(value -> value.toString().toLowerCase(Locale.ROOT)).toList();
    String listed = String.join(", ", choices).replaceFirst(", (\\w+)$", " or $1");
    return new Domain(Kind.CHOICE, "VARCHAR", null, null, choices, listed, null);
  }

  public boolean namesColumns() {
    return kind == Kind.COLUMN || kind == Kind.COLUMNS;
  }

  /** What stands for a value in the help. */
  public String label() {
    return switch (kind) {
      case CHOICE -> String.join("|", choices);
      case KINDS -> "COLUMN=KIND";
      case WHOLE -> "N";
      case NUMBER -> "X";
      case CHANCE -> "P|" + choices.get(0);
      default -> kind.name();
    };
  }

  /** How a value is written, for a message about one that is not. */
  public String form() {
    return switch (kind) {
      case SIZES -> "sizes such as 128,64, or none";
      case WHOLE -> "a whole number";
      case CHANCE -> "a probability, or " + choices.get(0);
      default -> "a finite number";
    };
  }

  public boolean isList() {
    return kind == Kind.COLUMNS || kind == Kind.KINDS || kind == Kind.SIZES;
  }

  /**
   * The values in what a user typed, in the form in which they are stored.
   *
   * @throws IllegalArgumentException if the text is not of this kind
   */
  public List<String> parse(String text) {
    return switch (kind) {
      case FLAG, TEXT, SOURCE, COLUMN -> List.of(text);
      case CHOICE -> List.of(text.toLowerCase(Locale.ROOT));
      case WHOLE, NUMBER -> List.of(digits(text));
      case CHANCE -> text.equalsIgnoreCase(choices.get(0)) ? choices : List.of(digits(text));
      case COLUMNS, KINDS -> List.of(text.split(",", -1));
      case SIZES ->
          text.strip().matches("|none")
              ? List.of()
              : Stream.of(text.split(",", -1)).map(this::digits).toList();
    };
  }

  private String digits(String text) {
    return switch (type) {
      case "INTEGER" -> Integer.valueOf(text.strip()).toString();
      case "BIGINT" -> Long.valueOf(text.strip()).toString();
      default -> BigDecimal.valueOf(Double.parseDouble(text)).stripTrailingZeros().toPlainString();
    };
  }
}
