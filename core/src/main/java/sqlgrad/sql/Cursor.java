package sqlgrad.sql;

import java.sql.Array;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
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
    List<Boolean> asText = new ArrayList<>();
    ResultSetMetaData described = result.getMetaData();
    for (int i = 1; i <= described.getColumnCount(); i++) {
      columns.add(described.getColumnLabel(i));
      asText.add(isText(described, i));
    }
    reader.accept(
        columns,
        Stream.generate(() -> next(columns, asText)).takeWhile(Objects::nonNull).iterator());
  }

  /** PostgreSQL's driver takes money for a double, and fails on its currency sign and commas. */
  private static boolean isText(ResultSetMetaData described, int column) throws SQLException {
    int type = described.getColumnType(column);
    return (type == Types.DOUBLE || type == Types.ARRAY)
        && described.getColumnTypeName(column).matches("_?money");
  }

  private @Nullable Row next(List<String> columns, List<Boolean> asText) {
    try {
      if (!result.next()) {
        return null;
      }
      List<@Nullable Object> values = new ArrayList<>();
      for (int i = 1; i <= columns.size(); i++) {
        Object value = asText.get(i - 1) ? null : result.getObject(i);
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
