package sqlgrad.engine.duckdb;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import sqlgrad.engine.Column;
import sqlgrad.engine.JdbcCatalog;
import sqlgrad.engine.Script;
import sqlgrad.engine.ViewWriter;
import sqlgrad.sql.Database;
import sqlgrad.sql.Name;
import sqlgrad.sql.Row;
import sqlgrad.sql.Rows;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;

/**
 * What DuckDB knows of tables and views.
 *
 * @param catalog its name for the file
 */
record DuckDbCatalog(Database database, String catalog, Name schema)
    implements JdbcCatalog, ViewWriter {
  private static final String NUMBER =
      "(U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|FLOAT|DOUBLE|DECIMAL\\(.*\\))";

  @Override
  public Name name(String text) {
    return Name.parse(text);
  }

  @Override
  public Optional<Name> find(String text) {
    Name table = name(text);
    Sql query =
        Template.of(DuckDbCatalog.class, "find.sql")
            .with("name", table.last())
            .with("qualifier", table.qualifier())
            .sql();
    return database.rows(query).stream()
        .findFirst()
        .map(
            row ->
                Name.of(
                    row.text("table_catalog"), row.text("table_schema"), row.text("table_name")))
        // Without the file's own name, a view on it outlives a change of that name.
        .map(
            found ->
                found.parts().get(0).equals(catalog)
                    ? new Name(found.parts().subList(1, 3))
                    : found);
  }

  @Override
  public List<Column> columnsOf(Sql query) {
    return database.rows("DESCRIBE FROM {}", query).stream()
        .map(row -> Column.of(row.text("column_name"), typeOf(row.text("column_type")), false))
        .toList();
  }

  @Override
  public List<Column> columns(Name table) {
    return database.rows("DESCRIBE {}", table).stream()
        .map(
            row ->
                Column.of(
                    row.text("column_name"),
                    typeOf(row.text("column_type")),
                    "PRI".equals(row.get("key"))))
        .toList();
  }

  private static Column.Type typeOf(String type) {
    if (type.matches(NUMBER)) {
      return Column.Type.NUMBER;
    } else if (type.matches(NUMBER + "\\[\\d*]")) {
      return Column.Type.VECTOR;
    } else if (type.matches("(?s).*]|(STRUCT|MAP|UNION)\\(.*|JSON|BLOB|VARIANT")) {
      return Column.Type.NESTED;
    } else if (type.matches("DATE|TIMESTAMP[A-Z_ ]*")) {
      return Column.Type.MOMENT;
    }
    return type.equals("VARCHAR")
        ? Column.Type.TEXT
        : type.equals("BOOLEAN") ? Column.Type.BOOLEAN : Column.Type.OTHER;
  }

  @Override
  public boolean reads(Sql source, Name table) {
    Sql query = Sql.of("FROM {}", source);
    return database.row(about(table, "reads.sql").with("query", query.toString())).flag("reads");
  }

  @Override
  public List<String> attachments(Name table, @Nullable Name key) {
    return database
        .rows(about(table, "attachments.sql").with("key", key == null ? null : key.last()))
        .stream()
        .map(row -> row.text("attachment"))
        .toList();
  }

  @Override
  public void empty(Name table) {
    database.execute("DELETE FROM {}", table);
  }

  /** A statement about a table that {@link #find} has named. */
  private Template about(Name table, String file) {
    List<String> parts = table.parts();
    return Template.of(DuckDbCatalog.class, file)
        .with("catalog", parts.size() == 3 ? parts.get(0) : catalog)
        .with("home", parts.get(parts.size() - 2))
        .with("name", table.last());
  }

  @Override
  public String title() {
    return catalog;
  }

  @Override
  public Rows views() {
    return database.rows(
        "SELECT schema_name, view_name AS name, comment FROM duckdb_views() WHERE database_name = {} AND comment IS NOT NULL",
        catalog);
  }

  @Override
  public boolean trustsComments() {
    return true;
  }

  @Override
  public void replaceView(Name view, Sql query) {
    database.execute("CREATE OR REPLACE VIEW {} AS\n{}", view, query);
  }

  @Override
  public void comment(Name view, String comment) {
    database.execute("COMMENT ON VIEW {} IS {}", view, comment);
  }

  @Override
  public List<String> objects() {
    return catalogued().stream().map(row -> row.text("name")).toList();
  }

  /** Listing the functions too would add a tenth of a second to every command. */
  @Override
  public boolean isInstalled() {
    return find(Name.of(catalog, schema.last(), "nn_format").quoted()).isPresent();
  }

  @Override
  public void drop(List<Script.Declared> objects) {
    List<String> names = objects.stream().map(Script.Declared::name).toList();
    for (Row object : catalogued()) {
      if (names.contains(object.text("name")) || object.text("name").matches(Answers.NAMES)) {
        database.execute("DROP " + object.text("kind") + " {}", schema.child(object.text("name")));
      }
    }
  }

  private Rows catalogued() {
    return database.rows(
        Template.of(DuckDbCatalog.class, "objects.sql")
            .with("catalog", catalog)
            .with("name", schema.last()));
  }
}
