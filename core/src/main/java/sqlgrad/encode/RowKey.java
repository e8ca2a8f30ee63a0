package sqlgrad.encode;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.Stream;
import sqlgrad.engine.Column;
import sqlgrad.engine.Engine;
import sqlgrad.load.Source;
import sqlgrad.sql.Sql;

/**
 * What tells a source's rows apart, the same on every engine and in every run.
 *
 * @param order the rows' order when they are not shuffled
 */
record RowKey(Sql key, Sql order) {
  /** The primary key, or else a digest of a row's content and the number of its occurrence. */
  static RowKey of(Engine engine, Source source, List<Column> content) {
    var cells = new CellReader(engine.syntax());
    if (!source.key().isEmpty()) {
      return new RowKey(
          colons(source.key().stream().map(cells::printed).toList()),
          Sql.join(", ", source.key(), Column::value));
    }
    List<Sql> texts = texts(cells, content);
    List<Sql> digests = new ArrayList<>();
    arrays(cells, content)
        .forEach(array -> digests.add(Sql.of("{}.nn_digest({})", engine.schema(), array)));
    if (!texts.isEmpty()) {
      digests.add(
          Sql.of("{}.nn_sha256({})", engine.schema(), engine.syntax().separated("|", texts)));
    }
    Sql digest = colons(digests);
    Sql order = Sql.join(", ", content, cells::sorted);
    return new RowKey(
        Sql.of(
            "concat({}, '#', row_number() OVER (PARTITION BY {} ORDER BY {}))",
            digest,
            digest,
            order),
        order);
  }

  /** What is the same for copies of a row, which differ at most in their key or their id. */
  static Sql fingerprint(Engine engine, List<Column> content) {
    var cells = new CellReader(engine.syntax());
    List<Column> compared =
        content.stream()
            .filter(column -> !column.key() && !column.name().equalsIgnoreCase("id"))
            .toList();
    return colons(
        Stream.concat(
                arrays(cells, compared).stream(),
                Stream.of(engine.syntax().strings(texts(cells, compared))))
            .map(array -> Sql.of("{}.nn_fingerprint({})", engine.schema(), array))
            .toList());
  }

  /** Each vector, and then all numbers. Engines print fractions and times differently. */
  private static List<Sql> arrays(CellReader cells, List<Column> content) {
    List<Sql> arrays = new ArrayList<>();
    List<Sql> numbers = new ArrayList<>();
    for (Column column : content) {
      switch (column.type()) {
        case VECTOR -> arrays.add(column.value());
        case NUMBER -> numbers.add(cells.number(column));
        case MOMENT -> numbers.add(Sql.of("{} / 86400", cells.number(column)));
        default -> {}
      }
    }
    if (!numbers.isEmpty()) {
      arrays.add(cells.syntax().array(numbers));
    }
    return arrays;
  }

  private static List<Sql> texts(CellReader cells, List<Column> content) {
    var numeric = EnumSet.of(Column.Type.VECTOR, Column.Type.NUMBER, Column.Type.MOMENT);
    return content.stream()
        .filter(column -> !numeric.contains(column.type()))
        .map(cells::text)
        .toList();
  }

  private static Sql colons(List<Sql> parts) {
    return parts.size() == 1 ? parts.get(0) : Sql.of("concat({})", Sql.join(", ':', ", parts));
  }
}
