package sqlgrad.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A {@code .sql} resource with <code>${named}</code> placeholders, filled as {@link Sql} does. */
public final class Template {
  private static final Pattern NAMED = Pattern.compile("\\$\\{(\\w+)}(\\.?)");

  private final String text;
  private final Map<String, Sql> values;

  private Template(String text, Map<String, Sql> values) {
    this.text = text;
    this.values = values;
  }

  /** Reads a file that lies beside a class. */
  public static Template of(Class<?> neighbour, String file) {
    try (InputStream stream = requireNonNull(neighbour.getResourceAsStream(file), file)) {
      return new Template(new String(stream.readAllBytes(), UTF_8), Map.of());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * A file that lies beside a class, unless an engine has its own in its {@code instead} folder.
   */
  public static Template of(Class<?> neighbour, String file, Class<?> engine) {
    String own = "instead/" + file;
    return engine.getResource(own) == null ? of(neighbour, file) : of(engine, own);
  }

  public Template with(String name, @Nullable Object value) {
    var more = new HashMap<>(values);
    more.put(name, Sql.value(value));
    return new Template(text, more);
  }

  /** Fills placeholders with code. The arguments are names and code by turns. */
  public Template code(String... pairs) {
    Template filled = this;
    for (int i = 0; i < pairs.length; i += 2) {
      filled = filled.with(pairs[i], Sql.code(pairs[i + 1]));
    }
    return filled;
  }

  /** Another file, with the values given so far. */
  public Template reading(Class<?> neighbour, String file) {
    return new Template(of(neighbour, file).text, values);
  }

  public Sql sql() {
    return Sql.fill(text, NAMED, this::value);
  }

  /** An empty qualifier takes its dot with it. */
  private Sql value(Matcher placeholder) {
    Sql value = requireNonNull(values.get(placeholder.group(1)), placeholder.group());
    return placeholder.group(2).isEmpty() || value.equals(Sql.EMPTY) ? value : Sql.of("{}.", value);
  }
}
