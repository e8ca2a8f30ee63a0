package sqlgrad.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sqlgrad.sql.Name;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;

/** For an engine whose transactions cover its tables. */
record SqlTableWriter(JdbcEngine engine) implements TableWriter {
  @Override
  public void load(Name table, Sql query, @Nullable Name key) {
    if (engine.catalog().find(table.quoted()).isPresent()) {
      replace(table, Sql.of("({})", query), key);
    } else {
      createWithKey(table, query, key);
    }
  }

  @Override
  public void create(Name table, Sql query) {
    engine.database().execute(engine.syntax().createTable(table, query));
    engine.catalog().protectCopy(table);
  }

  @Override
  public void append(Name table, Sql query) {
    Sql rows = Sql.of("{}", engine.scratch(query));
    insert(table, rows, List.copyOf(types(rows).keySet()));
  }

  @Override
  public void replace(Name table, Sql query) {
    replace(table, Sql.of("{}", engine.scratch(query)), null);
  }

  private void replace(Name table, Sql rows, @Nullable Name key) {
    requireNoView(table);
    Map<String, String> types = types(rows);
    if (types.equals(types(Sql.of("{}", table)))) {
      engine.catalog().empty(table);
      insert(table, rows, List.copyOf(types.keySet()));
      return;
    }
    List<String> attachments = engine.catalog().attachments(table, key);
    if (attachments.isEmpty()) {
      execute("DROP TABLE {}", table);
      createWithKey(table, all(rows), key);
      return;
    }
    SqlgradException.raiseIf(
        convert(table, rows)
            .map(
                misfit ->
                    "the new rows do not fit table %s, as %s, and creating it again would lose %s. Alter or drop it first."
                        .formatted(table, misfit, String.join(", ", attachments))));
  }

  /** Replaces the rows with ones of other types, or says why they do not fit. */
  private Optional<String> convert(Name table, Sql rows) {
    List<Column> kept = engine.catalog().columns(table);
    List<Column> given =
        engine.catalog().columns(engine.scratch(engine.syntax().first(100, all(rows))));
    Optional<String> unmatched =
        Stream.concat(
                missing(given, kept).map(name -> "it has no column \"" + name + "\""),
                missing(kept, given).map(name -> "they have no column \"" + name + "\""))
            .findFirst();
    if (unmatched.isPresent()) {
      return unmatched;
    }
    List<Sql> values = new ArrayList<>();
    for (Column column : kept) {
      Column fresh = named(given, column.name()).orElseThrow();
      boolean alike = fresh.type() == column.type() || column.type() == Column.Type.BLANK;
      if (!alike && fresh.type() == Column.Type.TEXT && column.type().isText()) {
        values.add(engine.catalog().parsed(table, column.name(), Sql.of("{}", fresh.sql())));
        continue;
      }
      // A file's empty column has no type of its own.
      if (!alike
          && hasRows("SELECT 1 AS one FROM {} AS given WHERE {} IS NOT NULL", rows, fresh.sql())) {
        return Optional.of("column \"" + column.name() + "\" has another type");
      }
      values.add(alike ? Sql.of("{}", fresh.sql()) : Sql.of("NULL"));
    }
    engine.catalog().empty(table);
    insert(table, rows, kept.stream().map(Column::name).toList(), values);
    return kept.stream()
        .filter(
            column -> wasRounded(table, column, rows, named(given, column.name()).orElseThrow()))
        .map(column -> "column \"" + column.name() + "\" would round their values")
        .findFirst();
  }

  /** An engine rounds in silence to fit a column, such as 1.5 to a whole number. */
  private boolean wasRounded(Name table, Column column, Sql rows, Column fresh) {
    return fresh.type() == column.type()
        && List.of(Column.Type.NUMBER, Column.Type.MOMENT, Column.Type.VECTOR)
            .contains(column.type())
        && hasRows(
            "SELECT {} AS x FROM {} AS given EXCEPT SELECT {} FROM {}",
            fresh.value(),
            rows,
            column.value(),
            table);
  }

  /** Deleting from a view would delete the rows of the table beneath it. */
  private void requireNoView(Name table) {
    if (hasRows(
        "SELECT TABLE_NAME FROM INFORMATION_SCHEMA.VIEWS WHERE TABLE_SCHEMA = {} AND TABLE_NAME = {}",
        table.parts().get(table.parts().size() - 2),
        table.last())) {
      throw new SqlgradException(table + " is a view. Choose another name, or drop it first.");
    }
  }

  private void createWithKey(Name table, Sql query, @Nullable Name key) {
    create(table, engine.syntax().first(0, query));
    if (key != null) {
      execute("ALTER TABLE {} ADD PRIMARY KEY ({})", table, key);
    }
    execute("INSERT INTO {} {}", table, query);
  }

  private void insert(Name table, Sql rows, List<String> columns) {
    insert(table, rows, columns, columns.stream().map(Name::of).toList());
  }

  private void insert(Name table, Sql rows, List<String> columns, List<?> values) {
    execute(
        "INSERT INTO {} ({}) SELECT {} FROM {} AS given",
        table,
        Sql.join(", ", columns, Name::of),
        Sql.join(", ", values),
        rows);
  }

  private static Stream<String> missing(List<Column> wanted, List<Column> among) {
    return wanted.stream().map(Column::name).filter(name -> named(among, name).isEmpty());
  }

  private static Optional<Column> named(List<Column> columns, String name) {
    return columns.stream().filter(column -> column.name().equals(name)).findFirst();
  }

  private Map<String, String> types(Sql rows) {
    return engine.database().types(engine.syntax().first(0, all(rows)));
  }

  private static Sql all(Sql rows) {
    return Sql.of("SELECT * FROM {} AS given", rows);
  }

  private boolean hasRows(String query, Object... arguments) {
    return !engine.database().rows(engine.syntax().first(1, Sql.of(query, arguments))).isEmpty();
  }

  private void execute(String template, Object... arguments) {
    engine.database().execute(template, arguments);
  }
}
