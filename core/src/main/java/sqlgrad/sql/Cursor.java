package sqlgrad.sql;

import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a driver's result as {@link Row}s. */
record Cursor(ResultSet result, Function<SQLException, SqlgradException> failure) {
  void handTo(BiConsumer<List<String>, Iterator<Row>> reader) throws SQLException {
    List<String> columns = new ArrayList<>();
    for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
      columns.add(result.getMetaData().getColumnLabel(i));
    }
    reader.accept(
        columns, Stream.generate(() -> next(columns)).takeWhile(Objects::nonNull).iterator());
  }

  private @Nullable Row next(List<String> columns) {
    try {
      if (!result.next()) {
        return null;
      }
      List<@Nullable Object> values = new ArrayList<>();
      for (int i = 1; i <= columns.size(); i++) {
        Object value = result.getObject(i);
        boolean simple = value instanceof Number || value instanceof Boolean;
        values.add(simple || value instanceof Array ? unwrap(value) : result.getString(i));
      }
      return new Row(columns, Collections.unmodifiableList(values));
    } catch (SQLException e) {
      throw failure.apply(e);
    }
  }

  private static @Nullable Object unwrap(@Nullable Object value) throws SQLException {
    if (value instanceof Array array) {
      return unwrap(array.getArray());
    }
    if (value instanceof Object[] elements) {
      List<@Nullable Object> list = new ArrayList<>();
      for (Object element : elements) {
        list.add(unwrap(element));
      }
      return list;
    }
    boolean simple = value == null || value instanceof Number || value instanceof Boolean;
    return simple ? value : String.valueOf(value);
  }
}
