package sqlgrad.load;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import sqlgrad.engine.Column;
import sqlgrad.engine.Engine;
import sqlgrad.engine.JdbcCatalog;
import sqlgrad.engine.Upload;
import sqlgrad.model.option.IfExists;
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
      Engine engine,
      String name,
      String title,
      Function<Expectations, Upload> files,
      boolean replace,
      Consumer<String> notices) {
    Name fresh = newName(engine, name);
    Optional<Name> existing = engine.catalog().find(name);
    if (!replace && existing.isPresent()) {
      throw new SqlgradException(
          "table " + name + " already exists. Choose another name, or use --replace.");
    }
    Name table = existing.orElse(fresh);
    Upload upload =
        files.apply(existing.map(kept -> textOf(engine, kept)).orElse(Expectations.NONE));
    long rows =
        engine.database().transaction(() -> copy(engine, table, Source.of(engine, title, upload)));
    upload.notices().forEach(notices);
    return rows;
  }

  /**
   * A table that must be kept takes its text as it was written, even where that looks like numbers.
   */
  private static Expectations textOf(Engine engine, Name table) {
    Map<String, Expectations.Expected> named = new HashMap<>();
    if (engine.catalog() instanceof JdbcCatalog catalog
        && !catalog.attachments(table, Name.of("id")).isEmpty()) {
      engine.catalog().columns(table).stream()
          .filter(column -> column.type().isText())
          .forEach(
              column ->
                  named.put(column.name(), new Expectations.Expected(Expectations.Use.TEXT, null)));
    }
    return new Expectations(named, Expectations.Use.KEEP);
  }

  public static void write(Engine engine, String name, Sql query, IfExists ifExists) {
    Name fresh = newName(engine, name);
    Name table = engine.catalog().find(name).orElse(null);
    if (table == null) {
      engine.writer().create(fresh, query);
      return;
    }
    switch (ifExists) {
      case APPEND -> engine.writer().append(table, query);
      case REPLACE -> engine.writer().replace(table, query);
      case FAIL ->
          throw new SqlgradException(
              "table "
                  + name
                  + " already exists. Choose another name, or use --append or --replace.");
    }
  }

  /** The name for a table or view that a user asks for. */
  public static Name newName(Engine engine, String text) {
    Name name = engine.catalog().name(text);
    if (name.last().toLowerCase(Locale.ROOT).startsWith("nn_")) {
      throw new SqlgradException(
          "names that begin with nn_ are sqlgrad's own. Choose another for " + text + ".");
    }
    return name;
  }

  private static long copy(Engine engine, Name table, Source files) {
    Optional<Column> own = files.find("id");
    Name id = own.map(Column::sql).orElse(Name.of(Upload.ROW));
    Row counts =
        engine
            .database()
            .row(
                "SELECT count(*) AS total, count(DISTINCT {}) AS ids FROM {}",
                id,
                files.relation());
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
    Name key = own.map(Column::sql).orElse(Name.of("id"));
    engine.writer().load(table, rows, counts.count("ids") == counts.count("total") ? key : null);
    return counts.count("total");
  }
}
