package sqlgrad.engine.postgres;

import static java.util.stream.Collectors.groupingBy;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sqlgrad.engine.Column;
import sqlgrad.engine.JdbcCatalog;
import sqlgrad.engine.ScoringViews;
import sqlgrad.engine.Script;
import sqlgrad.engine.ViewWriter;
import sqlgrad.sql.Database;
import sqlgrad.sql.Name;
import sqlgrad.sql.Rows;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;

/** What PostgreSQL knows of tables, views and routines. */
record PostgresCatalog(Database database, Name schema) implements JdbcCatalog {
  @Override
  public Name name(String text) {
    return Name.parseFolded(text);
  }

  /**
   * A shell eats the quotes of {@code crm."Customers"}, so a name is also tried as it was typed.
   */
  @Override
  public Optional<Name> find(String text) {
    return Stream.of(name(text), Name.parse(text))
        .flatMap(
            table ->
                database
                    .rows(
                        "SELECT nspname, relname FROM pg_class AS c JOIN pg_namespace AS n ON n.oid = relnamespace WHERE c.oid = to_regclass({})",
                        table.quoted())
                    .stream())
        .map(row -> Name.of(row.text("nspname"), row.text("relname")))
        .findFirst();
  }

  @Override
  public List<Column> columns(Name table) {
    return columnsOf(Sql.of("{}", table));
  }

  @Override
  public List<Column> columnsOf(Sql relation) {
    return database.rows("SELECT * FROM {}.nn_columns({})", schema, relation.toString()).stream()
        .map(
            row ->
                Column.of(
                        row.text("name"),
                        row.constant("type", Column.Type.class),
                        row.flag("is_key"))
                    .readAs(row.text("reading")))
        .toList();
  }

  @Override
  public String qualify(String query) {
    return database.row("SELECT {}.nn_address({}) AS address", schema, query).text("address");
  }

  @Override
  public ScoringViews scoringViews(Function<ViewWriter, ScoringViews> inJava) {
    return new PostgresViews(database, schema);
  }

  /** Reading a source locks every table that it reaches, even from inside a function. */
  @Override
  public boolean reads(Sql source, Name table) {
    database.execute("SELECT count(source.*) FROM {} AS source", source);
    return database.row("SELECT {}.nn_was_read({}) AS reads", schema, table.quoted()).flag("reads");
  }

  @Override
  public List<String> attachments(Name table, @Nullable Name key) {
    Sql query =
        file("attachments.sql")
            .with("table", table.quoted())
            .with("key", key == null ? null : key.last())
            .sql();
    return database.rows(query).stream().map(row -> row.text("attachment")).toList();
  }

  @Override
  public Sql parsed(Name table, String column, Sql text) {
    String type =
        database
            .row(
                "SELECT sql_type FROM {}.nn_columns({}) WHERE name = {}",
                schema,
                table.quoted(),
                column)
            .text("sql_type");
    return Sql.of("CAST({} AS {})", text, Sql.statement(type));
  }

  @Override
  public void empty(Name table) {
    database.execute("SELECT {}.nn_empty({})", schema, table.quoted());
  }

  @Override
  public void protectCopy(Name table) {
    database.execute("SELECT {}.nn_protect_copy({})", schema, table.quoted());
  }

  @Override
  public String title() {
    return database.row("SELECT current_database() AS name").text("name");
  }

  @Override
  public Rows views() {
    return database.rows(file("views.sql"));
  }

  @Override
  public List<String> objects() {
    return database.rows(file("objects.sql").with("name", schema.last())).stream()
        .map(row -> row.text("name"))
        .toList();
  }

  @Override
  public void drop(List<Script.Declared> objects) {
    Template statements = file("uninstall.sql").with("name", schema.last());
    Map<String, List<String>> names =
        objects.stream()
            .collect(
                groupingBy(
                    Script.Declared::kind,
                    Collectors.mapping(Script.Declared::name, Collectors.toList())));
    for (Map.Entry<String, List<String>> kind : names.entrySet()) {
      statements =
          statements.with(kind.getKey().toLowerCase(Locale.ROOT), Sql.array(kind.getValue()));
    }
    database
        .rows(statements)
        .forEach(row -> database.execute(Sql.statement(row.text("statement"))));
  }

  private Template file(String name) {
    return Template.of(PostgresCatalog.class, name).with("schema", schema);
  }
}
