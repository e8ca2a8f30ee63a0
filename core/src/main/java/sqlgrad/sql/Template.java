package sqlgrad.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A {@code .sql} resource with <code>${named}</code> placeholders, filled as {@link Sql} does. */
public final class Template {
  private static final Pattern NAMED = Pattern.compile("\\$\\{(\\w+)}");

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

  public Template with(String name, @Nullable Object value) {
    var more = new HashMap<>(values);
    more.put(name, Sql.value(value));
    return new Template(text, more);
  }

  public Sql sql() {
    return Sql.fill(
        text, NAMED, match -> requireNonNull(values.get(match.group(1)), match.group()));
  }
}
