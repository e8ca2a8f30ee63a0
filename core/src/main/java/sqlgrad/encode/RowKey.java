package sqlgrad.encode;

import java.util.ArrayList;
import java.util.List;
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
    List<Sql> arrays = new ArrayList<>();
    List<Sql> numbers = new ArrayList<>();
    List<Sql> texts = new ArrayList<>();
    // Engines print fractions and times differently, so those are digested as numbers.
    for (Column column : content) {
      switch (column.type()) {
        case VECTOR -> arrays.add(column.value());
        case NUMBER -> numbers.add(cells.number(column));
        case MOMENT -> numbers.add(Sql.of("{} / 86400", cells.number(column)));
        case TEXT, BLANK, BOOLEAN, NESTED, OTHER -> texts.add(cells.text(column));
      }
    }
    if (!numbers.isEmpty()) {
      arrays.add(engine.syntax().array(numbers));
    }
    List<Sql> digests = new ArrayList<>();
    arrays.forEach(array -> digests.add(Sql.of("{}.nn_digest({})", engine.schema(), array)));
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

  private static Sql colons(List<Sql> parts) {
    return parts.size() == 1 ? parts.get(0) : Sql.of("concat({})", Sql.join(", ':', ", parts));
  }
}
