package sqlgrad.sql;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One row of a result. A value is a number, a boolean, a list, or else the engine's text for it.
 */
public record Row(List<String> columns, List<@Nullable Object> values) {
  public @Nullable Object get(String column) {
    int position = columns.indexOf(column);
    if (position < 0) {
      throw new IllegalArgumentException("no column " + column + " among " + columns);
    }
    return values.get(position);
  }

  /** Its values by the names of their columns, in order. */
  public Map<String, @Nullable Object> named() {
    Map<String, @Nullable Object> named = new LinkedHashMap<>();
    columns.forEach(column -> named.put(column, get(column)));
    return named;
  }

  public String text(String column) {
    return required(column).toString();
  }

  public double number(String column) {
    return ((Number) required(column)).doubleValue();
  }

  public long count(String column) {
    return ((Number) required(column)).longValue();
  }

  public int integer(String column) {
    return Math.toIntExact(count(column));
  }

  public boolean flag(String column) {
    return (Boolean) required(column);
  }

  public double[] vector(String column) {
    return list(column).stream().mapToDouble(element -> ((Number) element).doubleValue()).toArray();
  }

  public List<String> texts(String column) {
    return list(column).stream().map(String::valueOf).toList();
  }

  public <E extends Enum<E>> E constant(String column, Class<E> type) {
    return Enum.valueOf(type, text(column).toUpperCase(Locale.ROOT));
  }

  /** Where an engine has no arrays, it holds them as JSON. */
  private List<?> list(String column) {
    try {
      return required(column) instanceof List<?> list
          ? list
          : Json.READER.readValue(text(column), List.class);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Loaded on first use, which is slow. */
  private static final class Json {
    static final ObjectMapper READER = new ObjectMapper();
  }

  private Object required(String column) {
    return requireNonNull(get(column), column);
  }
}
