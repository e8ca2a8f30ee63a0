package sqlgrad.sql;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A whole result, which has its columns even when it has no rows. */
public record Rows(List<String> columns, List<Row> list) implements Iterable<Row> {
  /** All that a statement hands to the reader that it is given. */
  static Rows collect(Consumer<BiConsumer<List<String>, Iterator<Row>>> statement) {
    List<String> names = new ArrayList<>();
    List<Row> all = new ArrayList<>();
    statement.accept(
        (columns, rows) -> {
          names.addAll(columns);
          rows.forEachRemaining(all::add);
        });
    return new Rows(List.copyOf(names), List.copyOf(all));
  }

  public Row only() {
    if (list.size() != 1) {
      throw new IllegalStateException("expected one row, not " + list.size());
    }
    return list.get(0);
  }

  public boolean isEmpty() {
    return list.isEmpty();
  }

  public Rows first(int count) {
    return new Rows(columns, stream().limit(count).toList());
  }

  public Rows where(String column, Object value) {
    return new Rows(columns, stream().filter(row -> value.equals(row.get(column))).toList());
  }

  /** The same rows with only some of the columns. */
  public Rows keep(Predicate<String> wanted) {
    List<String> kept = columns.stream().filter(wanted).toList();
    return new Rows(
        kept, stream().map(row -> new Row(kept, kept.stream().map(row::get).toList())).toList());
  }

  public List<String> texts(String column) {
    return stream().map(row -> row.text(column)).toList();
  }

  public Stream<Row> stream() {
    return list.stream();
  }

  @Override
  public Iterator<Row> iterator() {
    return list.iterator();
  }
}
