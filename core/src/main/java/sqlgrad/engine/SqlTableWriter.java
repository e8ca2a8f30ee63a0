package sqlgrad.engine;

import java.util.List;
import org.jspecify.annotations.Nullable;
import sqlgrad.sql.Name;
import sqlgrad.sql.Sql;

/** For an engine whose transactions cover its tables. */
record SqlTableWriter(Engine engine) implements TableWriter {
  @Override
  public void load(Name table, Sql query, @Nullable Name key) {
    execute("DROP TABLE IF EXISTS {}", table);
    create(table, engine.syntax().first(0, query));
    if (key != null) {
      execute("ALTER TABLE {} ADD PRIMARY KEY ({})", table, key);
    }
    execute("INSERT INTO {} {}", table, query);
  }

  @Override
  public void create(Name table, Sql query) {
    engine.database().execute(engine.syntax().createTable(table, query));
  }

  @Override
  public void append(Name table, Sql query) {
    insert(table, engine.scratch(query));
  }

  /** The table keeps its grants if it keeps its columns. */
  @Override
  public void replace(Name table, Sql query) {
    Name rows = engine.scratch(query);
    if (engine.catalog().columns(table).equals(engine.catalog().columns(rows))) {
      execute("DELETE FROM {}", table);
      insert(table, rows);
    } else {
      execute("DROP TABLE {}", table);
      create(table, Sql.of("SELECT * FROM {}", rows));
    }
  }

  private void insert(Name table, Name rows) {
    List<Name> columns = engine.catalog().columns(rows).stream().map(Column::sql).toList();
    execute("INSERT INTO {} ({}) SELECT * FROM {}", table, Sql.join(", ", columns), rows);
  }

  private void execute(String template, Object... arguments) {
    engine.database().execute(Sql.of(template, arguments));
  }
}
