package sqlgrad.engine.sqlserver;

import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sqlgrad.engine.Column;
import sqlgrad.engine.JdbcCatalog;
import sqlgrad.engine.ScoringViews;
import sqlgrad.engine.Script;
import sqlgrad.engine.ViewWriter;
import sqlgrad.sql.JdbcDatabase;
import sqlgrad.sql.Name;
import sqlgrad.sql.Row;
import sqlgrad.sql.Rows;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;

/**
 * What SQL Server knows of tables, views and routines.
 *
 * @param altersViews Babelfish cannot
 */
record SqlServerCatalog(JdbcDatabase database, Name schema, Templates files, boolean altersViews)
    implements JdbcCatalog, ViewWriter {
  private static final Pattern QUOTED = Pattern.compile("\"[^\"]*+\"|\\[((?:[^]]|]])++)]");

  /** What each declared type is taken for. Any other is nested. */
  static final Map<String, Column.Type> TYPES = types();

  private static final String AS_TEXT = "CAST({} AS VARCHAR) " + SqlServerSpelling.BINARY;

  /** Brackets quote a name too. */
  @Override
  public Name name(String text) {
    return Name.parse(
        QUOTED
            .matcher(text)
            .replaceAll(
                found ->
                    Matcher.quoteReplacement(
                        found.group(1) == null
                            ? found.group()
                            : Name.of(found.group(1).replace("]]", "]")).quoted())));
  }

  /**
   * A table or view, with its {@code object_id}. A bare name is in the user's schema, or else in
   * dbo.
   */
  private Optional<Row> object(Name table) {
    Sql schemas =
        table.parts().size() == 1
            ? Sql.of("SCHEMA_ID(), SCHEMA_ID('dbo')")
            : Sql.of("SCHEMA_ID({})", table.qualifier());
    return database
        .rows(files.own("object.sql").with("name", table.last()).with("schemas", schemas))
        .stream()
        .findFirst();
  }

  @Override
  public Optional<Name> find(String text) {
    return object(name(text)).map(row -> Name.of(row.text("home"), row.text("name")));
  }

  /** The object's id, or NULL. */
  private Sql id(Name table) {
    boolean temporary = table.last().startsWith("#");
    return Sql.of(
        "{}", temporary ? null : object(table).map(row -> row.count("object_id")).orElse(null));
  }

  @Override
  public List<Column> columns(Name table) {
    List<String> key =
        database.rows(files.own("key.sql").with("object", id(table))).stream()
            .map(row -> row.text("name"))
            .toList();
    return columns(Sql.of("{}", table), key);
  }

  @Override
  public List<Column> columnsOf(Sql query) {
    if (query.toString().regionMatches(true, 0, "(WITH", 0, 5)) {
      throw new SqlgradException(
          "on SQL Server a source cannot start with WITH, which no subquery may. Make a view of the query, and name that.");
    }
    return columns(query, List.of());
  }

  private List<Column> columns(Sql relation, List<String> key) {
    List<Column> columns = new ArrayList<>();
    types(relation)
        .forEach((name, type) -> columns.add(column(relation, name, type, key.contains(name))));
    return columns;
  }

  private Column column(Sql relation, String name, String declared, boolean key) {
    Column column = Column.of(name, TYPES.getOrDefault(declared, Column.Type.NESTED), key);
    if (column.type() == Column.Type.TEXT) {
      return Column.of(name, held(relation, name), key).readAs(AS_TEXT);
    }
    return switch (declared) {
      case "binary", "varbinary", "image" -> column;
      // A copy that kept the type rowversion could not be inserted into.
      case "timestamp" -> column.as(Sql.of("CAST({} AS BINARY(8))", column.sql()));
      default -> column.type() == Column.Type.NESTED ? column.readAs(AS_TEXT) : column;
    };
  }

  /** From a result, since the catalog does not list a temporary table. */
  private Map<String, String> types(Sql relation) {
    return database.withConnection(
        connection -> {
          try (Statement statement = connection.createStatement();
              ResultSet none =
                  statement.executeQuery("SELECT TOP (0) * FROM " + relation + " AS source")) {
            ResultSetMetaData described = none.getMetaData();
            Map<String, String> types = new LinkedHashMap<>();
            for (int i = 1; i <= described.getColumnCount(); i++) {
              String type = described.getColumnTypeName(i);
              // Babelfish describes a rowversion as binary(8).
              boolean rowversion = type.equals("binary") && described.getPrecision(i) == 8;
              types.put(described.getColumnLabel(i), rowversion ? "timestamp" : type);
            }
            return types;
          }
        });
  }

  private Column.Type held(Sql table, String column) {
    return database
        .row(files.own("held.sql").with("table", table).with("column", Name.of(column)))
        .constant("type", Column.Type.class);
  }

  private static Map<String, Column.Type> types() {
    Map<String, Column.Type> types = new HashMap<>();
    Map.of(
            Column.Type.NUMBER,
                "tinyint smallint int bigint decimal numeric real float money smallmoney",
            Column.Type.BOOLEAN, "bit",
            Column.Type.MOMENT, "date datetime datetime2 smalldatetime datetimeoffset",
            Column.Type.TEXT, "char varchar text nchar nvarchar ntext",
            Column.Type.OTHER, "uniqueidentifier time")
        .forEach(
            (type, names) -> Stream.of(names.split(" ")).forEach(name -> types.put(name, type)));
    return Map.copyOf(types);
  }

  @Override
  public boolean reads(Sql source, Name table) {
    Sql query =
        files
            .own("reads.sql")
            .with("source", source)
            .with("name", source.toString())
            .with("table", table)
            .sql();
    return database.row(query).count("lost") > 0;
  }

  @Override
  public List<String> attachments(Name table, @Nullable Name key) {
    Sql query =
        files
            .own("attachments.sql")
            .with("object", id(table))
            .with("key", key == null ? null : key.last())
            .sql();
    return database.rows(query).stream().map(row -> row.text("attachment")).toList();
  }

  @Override
  public void empty(Name table) {
    for (Row key : database.rows(files.own("cascades.sql").with("object", id(table)))) {
      throw new SqlgradException(
          "replacing the rows of %s would change those of %s, through its foreign key %s"
              .formatted(table, key.text("other"), key.text("name")));
    }
    database.execute("DELETE FROM {}", table);
  }

  @Override
  public String title() {
    return database.row("SELECT DB_NAME() AS name").text("name");
  }

  @Override
  public Rows views() {
    return database.rows(files.own("commented.sql"));
  }

  @Override
  public String definitionOf(Name view) {
    return altersViews
        ? String.valueOf(database.row("SELECT OBJECT_DEFINITION({}) AS text", id(view)).get("text"))
        : "";
  }

  @Override
  public void replaceView(Name view, Sql query) {
    database.execute(
        altersViews
            ? Sql.of("CREATE OR ALTER VIEW {} AS\n{}", view, query)
            : Sql.of("DROP VIEW IF EXISTS {};\nGO\nCREATE VIEW {} AS\n{}", view, view, query));
  }

  @Override
  public void comment(Name view, String comment) {
    database.execute(files.own("comment.sql").with("object", id(view)).with("comment", comment));
  }

  @Override
  public List<String> objects() {
    return database
        .rows("SELECT name FROM sys.objects WHERE schema_id = SCHEMA_ID({})", schema.last())
        .stream()
        .map(row -> row.text("name"))
        .toList();
  }

  @Override
  public void drop(List<Script.Declared> objects) {
    database.execute(Routines.drop(schema, objects));
    database.execute("DROP TYPE {}.nn_matrices; DROP TYPE {}.nn_examples;", schema, schema);
  }

  /**
   * Babelfish drops no function that a view calls. So there, scoring views make way for the work.
   */
  void withoutBoundViews(Runnable work) {
    List<Runnable> restorations = new ArrayList<>();
    for (Row row : altersViews ? List.<Row>of() : views()) {
      if (row.text("comment").startsWith(ScoringViews.COMMENT + schema.quoted() + ".")) {
        Name view = Name.of(row.text("schema_name"), row.text("name"));
        Row module =
            database.row("SELECT definition FROM sys.sql_modules WHERE object_id = {}", id(view));
        database.execute("DROP VIEW {}", view);
        restorations.add(
            () -> {
              database.execute(Sql.statement(module.text("definition")));
              comment(view, row.text("comment"));
            });
      }
    }
    work.run();
    restorations.forEach(Runnable::run);
  }
}
