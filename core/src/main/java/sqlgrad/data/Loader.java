package sqlgrad.data;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import sqlgrad.engine.Column;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Upload;
import sqlgrad.sql.Database;
import sqlgrad.sql.Name;
import sqlgrad.sql.Row;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;

/** Writes the tables that users ask for. */
public final class Loader {
  private Loader() {}

  /**
   * Makes a table of files, and returns its number of rows. Its key is {@code id}: the files' own
   * if it is unique, or the row number. If this fails, a table that it would replace is left as it
   * was.
   */
  public static long load(
      Engine engine, String name, String title, Upload upload, boolean replace) {
    Name fresh = newName(engine, name);
    Optional<Name> existing = engine.find(name);
    if (!replace && existing.isPresent()) {
      throw new SqlgradException(
          "table " + name + " already exists. Choose another name, or use --replace.");
    }
    Name table = existing.orElse(fresh);
    return engine
        .database()
        .transaction(() -> copy(engine, table, Source.of(engine, title, upload)));
  }

  /** Writes a query's rows. A replaced table keeps its grants if it keeps its columns. */
  public static void write(Engine engine, String name, Sql query, IfExists ifExists) {
    Name fresh = newName(engine, name);
    Database database = engine.database();
    Name table = engine.find(name).orElse(null);
    if (table == null) {
      database.execute(engine.syntax().createTable(fresh, query));
      return;
    } else if (ifExists == IfExists.FAIL) {
      throw new SqlgradException(
          "table " + name + " already exists. Choose another name, or use --append or --replace.");
    }
    // By way of scratch, since the query may read the table itself.
    Name rows = engine.scratch(query);
    List<Column> columns = engine.columns(rows);
    if (ifExists == IfExists.REPLACE && engine.columns(table).equals(columns)) {
      database.execute(Sql.of("DELETE FROM {}", table));
    } else if (ifExists == IfExists.REPLACE) {
      database.execute(Sql.of("DROP TABLE {}", table));
      database.execute(engine.syntax().createTable(table, Sql.of("SELECT * FROM {}", rows)));
      return;
    }
    database.execute(
        Sql.of(
            "INSERT INTO {} ({}) SELECT * FROM {}",
            table,
            Sql.join(", ", columns.stream().map(Column::sql).toList()),
            rows));
  }

  /** The name for a table or view that a user asks for. */
  public static Name newName(Engine engine, String text) {
    Name name = engine.name(text);
    if (name.last().toLowerCase(Locale.ROOT).startsWith("nn_")) {
      throw new SqlgradException(
          "names that begin with nn_ are sqlgrad's own. Choose another for " + text + ".");
    }
    return name;
  }

  private static long copy(Engine engine, Name table, Source files) {
    Database database = engine.database();
    Optional<Column> own = files.find("id");
    Name id = own.map(Column::sql).orElse(Name.of(Upload.ROW));
    Row counts =
        database.row(
            Sql.of(
                "SELECT count(*) AS total, count(DISTINCT {}) AS ids FROM {}",
                id,
                files.relation()));
    // With --replace, an export that came out empty would take the place of good rows.
    if (counts.count("total") == 0) {
      throw new SqlgradException("there are no rows in " + files.title() + ".");
    }
    List<Sql> columns = new ArrayList<>();
    if (own.isEmpty()) {
      columns.add(Sql.of("{} AS id", id));
    }
    files.columns().forEach(column -> columns.add(Sql.of("{}", column.sql())));
    Sql rows = Sql.of("SELECT {} FROM {}", Sql.join(", ", columns), files.relation());

    database.execute(Sql.of("DROP TABLE IF EXISTS {}", table));
    database.execute(engine.syntax().createTable(table, engine.syntax().first(0, rows)));
    if (counts.count("ids") == counts.count("total")) {
      Name key = own.map(Column::sql).orElse(Name.of("id"));
      database.execute(Sql.of("ALTER TABLE {} ADD PRIMARY KEY ({})", table, key));
    }
    database.execute(Sql.of("INSERT INTO {} {}", table, rows));
    return counts.count("total");
  }
}
