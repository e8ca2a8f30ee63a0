package sqlgrad.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A {@code .sql} resource with <code>${named}</code> placeholders, filled as {@link Sql} does. A
 * placeholder that is a path, such as <code>${train/records.sql}</code>, includes that file.
 */
public final class Template {
  private static final String ROOT = "/sqlgrad/";
  private static final Pattern NAMED = Pattern.compile("\\$\\{([\\w/.]+)}(\\.?)");
  private static final Map<String, Optional<String>> FILES = new ConcurrentHashMap<>();

  /** No file yet, and no values. */
  public static final Template BLANK = new Template(() -> "", "", (name, files) -> null);

  /** Works out placeholders as they are met. */
  public interface Values {
    /** Null for a name that it does not know. {@code files} has all the values that are given. */
    @Nullable Sql of(String name, Template files);
  }

  private final Supplier<String> text;
  private final String overrides;
  private final Values values;

  private Template(Supplier<String> text, String overrides, Values values) {
    this.text = text;
    this.overrides = overrides;
    this.values = values;
  }

  /** A file by its path below {@code sqlgrad}. */
  public static Template of(String path) {
    return BLANK.reading(path);
  }

  /** A file that lies beside a class. */
  public static Template of(Class<?> neighbour, String file) {
    return of(folder(neighbour) + file);
  }

  /** From now on, prefers files of the same name in the folder {@code instead} beside a class. */
  public Template overriddenBy(Class<?> engine) {
    return new Template(text, folder(engine) + "instead/", values);
  }

  public Template with(String name, @Nullable Object value) {
    Sql sql = Sql.value(value);
    return with((asked, files) -> asked.equals(name) ? sql : null);
  }

  /** Adds values that come before those given so far. */
  public Template with(Values first) {
    return new Template(text, overrides, either(first, values));
  }

  /** Adds values that come after those given so far. */
  public Template orElse(Values last) {
    return new Template(text, overrides, either(values, last));
  }

  /**
   * Fills placeholders with code, which may have placeholders too. Give names and code by turns.
   */
  public Template code(String... pairs) {
    Template filled = this;
    for (int i = 0; i < pairs.length; i += 2) {
      String name = pairs[i];
      String code = pairs[i + 1];
      filled = filled.with((asked, files) -> asked.equals(name) ? files.fill(code) : null);
    }
    return filled;
  }

  /** Another file, with the values given so far. */
  public Template reading(String path) {
    String own = overrides + path.substring(path.lastIndexOf('/') + 1);
    return new Template(
        () -> file(own).or(() -> file(path)).orElseThrow(() -> new IllegalArgumentException(path)),
        overrides,
        values);
  }

  /** Some code in place of a file, with the values given so far. */
  public Template holding(String code) {
    return new Template(() -> code, overrides, values);
  }

  /** Whether the file itself has this placeholder. */
  public boolean has(String name) {
    return text.get().contains("${" + name + "}");
  }

  public Sql sql() {
    return fill(text.get());
  }

  /** Fills some code in place of the file. */
  public Sql fill(String code) {
    return Sql.fill(code, NAMED, this::qualifier);
  }

  public Sql value(String name) {
    return name.endsWith(".sql")
        ? reading(name).sql()
        : requireNonNull(values.of(name, this), name);
  }

  /** With an empty schema, <code>${schema}.t</code> becomes {@code t}. */
  private Sql qualifier(Matcher placeholder) {
    Sql value = value(placeholder.group(1));
    return placeholder.group(2).isEmpty() || value.equals(Sql.EMPTY) ? value : Sql.of("{}.", value);
  }

  private static Values either(Values first, Values second) {
    return (name, files) -> {
      Sql value = first.of(name, files);
      return value == null ? second.of(name, files) : value;
    };
  }

  private static Optional<String> file(String path) {
    return FILES.computeIfAbsent(
        path,
        unused -> {
          try (InputStream stream = Template.class.getResourceAsStream(ROOT + path)) {
            return Optional.ofNullable(
                stream == null ? null : new String(stream.readAllBytes(), UTF_8));
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  private static String folder(Class<?> neighbour) {
    return neighbour.getPackageName().substring("sqlgrad.".length()).replace('.', '/') + "/";
  }
}
