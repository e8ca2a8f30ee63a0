package sqlgrad.data;

import java.util.ArrayList;
import java.util.List;
import sqlgrad.engine.Column;
import sqlgrad.engine.Engine;
import sqlgrad.sql.Sql;

/**
 * What tells a source's rows apart, the same on every engine and in every run.
 *
 * @param order the rows' order when they are not shuffled
 */
record Keys(Sql key, Sql order) {
  /** The primary key, or else a row's content and its occurrence. */
  static Keys of(Engine engine, Source source, List<Column> content) {
    if (!source.key().isEmpty()) {
      List<Sql> parts =
          source.key().stream()
              .map(part -> engine.syntax().printed(part, typeOf(source, part)))
              .toList();
      return new Keys(colons(parts), Sql.join(", ", source.key()));
    }
    List<Sql> digested = new ArrayList<>();
    List<Sql> numbers = new ArrayList<>();
    List<Sql> texts = new ArrayList<>();
    List<Sql> order = new ArrayList<>();
    // Engines print fractions and times differently, so those are digested as numbers.
    for (Column column : content) {
      switch (column.type()) {
        case VECTOR -> digested.add(column.value());
        case NUMBER -> numbers.add(Values.number(engine, column));
        case MOMENT -> numbers.add(Sql.of("{} / 86400", Values.moment(engine, column)));
        case TEXT, BLANK, BOOLEAN, NESTED, OTHER -> texts.add(Values.text(engine, column));
      }
      order.add(
          column.type() == Column.Type.OTHER || column.type() == Column.Type.NESTED
              ? Values.text(engine, column)
              : Values.exact(column));
    }
    if (!numbers.isEmpty()) {
      digested.add(engine.syntax().array(numbers));
    }
    List<Sql> digests = new ArrayList<>();
    digested.forEach(part -> digests.add(Sql.of("{}.nn_digest({})", engine.schema(), part)));
    if (!texts.isEmpty()) {
      digests.add(
          Sql.of("{}.nn_sha256({})", engine.schema(), engine.syntax().separated("|", texts)));
    }
    Sql digest = colons(digests);
    Sql ordering = Sql.join(", ", order);
    return new Keys(
        Sql.of(
            "concat({}, '#', row_number() OVER (PARTITION BY {} ORDER BY {}))",
            digest,
            digest,
            ordering),
        ordering);
  }

  /** A part that is no column is a row number, which any cast prints in full. */
  private static Column.Type typeOf(Source source, Sql part) {
    return source.columns().stream()
        .filter(column -> column.value().equals(part))
        .map(Column::type)
        .findFirst()
        .orElse(Column.Type.TEXT);
  }

  private static Sql colons(List<Sql> parts) {
    return parts.size() == 1 ? parts.get(0) : Sql.of("concat({})", Sql.join(", ':', ", parts));
  }
}
