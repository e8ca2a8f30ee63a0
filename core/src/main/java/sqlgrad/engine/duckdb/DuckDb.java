package sqlgrad.engine.duckdb;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import sqlgrad.engine.Column;
import sqlgrad.engine.JdbcEngine;
import sqlgrad.engine.Lease;
import sqlgrad.engine.Script;
import sqlgrad.engine.Syntax;
import sqlgrad.engine.Trainer;
import sqlgrad.engine.Upload;
import sqlgrad.engine.Version;
import sqlgrad.graph.Program;
import sqlgrad.nn.Attribution;
import sqlgrad.nn.Chain;
import sqlgrad.nn.Network;
import sqlgrad.sql.JdbcDatabase;
import sqlgrad.sql.Name;
import sqlgrad.sql.Row;
import sqlgrad.sql.Rows;
import sqlgrad.sql.Spelling;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;
import sqlgrad.sql.Template;

/** The embedded engine. */
public final class DuckDb implements JdbcEngine {
  private static final String NUMBER =
      "(U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|FLOAT|DOUBLE|DECIMAL\\(.*\\))";
  private static final Pattern ERROR_KIND =
      Pattern.compile("^(\\S+Exception: )?(Invalid Input Error: )?");

  private final JdbcDatabase database;
  private final String catalog;
  private final Name schema;
  private int scratchTables;

  public DuckDb(Connection connection, @Nullable String schemaName) {
    database =
        new JdbcDatabase(connection, Spelling.STANDARD, DuckDb::explain, Sql.EMPTY, Sql.EMPTY);
    database.execute(Sql.of("SET max_expression_depth = 20000")); // Each stage of a step counts.
    Row current =
        database.row(Sql.of("SELECT current_catalog() AS file, current_schema() AS name"));
    catalog = current.text("file");
    String name = schemaName == null ? current.text("name") : schemaName;
    // No view can live in a schema named like its file. To DuckDB, that name means the main one.
    schema = Name.of(name.equalsIgnoreCase(catalog) ? "main" : name);
  }

  /** Opens a file or a JDBC URL. */
  public static DuckDb open(String location, @Nullable String schema) {
    try {
      return new DuckDb(
          DriverManager.getConnection(
              location.startsWith("jdbc:") ? location : "jdbc:duckdb:" + location),
          schema);
    } catch (SQLException e) {
      String cause = explain(e);
      throw new SqlgradException(
          cause.contains("Could not set lock")
              ? location
                  + " is open in another process, and DuckDB admits one at a time. Close that one first."
              : "cannot open the database: " + cause,
          e);
    }
  }

  /** One in memory that can read files for another engine, and holds no models. */
  public static DuckDb inMemory() {
    DuckDb reader = open("jdbc:duckdb:", null);
    reader.database.execute(Macros.forReading(reader.schema));
    return reader;
  }

  public static Script script(Name schema) {
    return Script.of(
        Sql.of("CREATE SCHEMA IF NOT EXISTS {};", schema),
        Sql.of("{}", schema),
        Macros.all(schema));
  }

  /** A driver's message as one line, without the statement that it quotes. */
  private static String explain(SQLException error) {
    String message = String.valueOf(error.getMessage()).split("\n\n|\nLINE ", 2)[0];
    return ERROR_KIND.matcher(message).replaceFirst("").strip().replaceAll("\\s*\n\\s*", " ");
  }

  @Override
  public JdbcDatabase database() {
    return database;
  }

  @Override
  public Name schema() {
    return schema;
  }

  @Override
  public Syntax syntax() {
    return new Syntax() {
      @Override
      public Sql vector(double... elements) {
        return Sql.of("{}::DOUBLE[]", Arrays.toString(elements));
      }
    };
  }

  @Override
  public Script script() {
    return script(schema);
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
      if (names.contains(object.text("name"))) {
        database.execute(
            Sql.of("DROP " + object.text("kind") + " {}", schema.child(object.text("name"))));
      }
    }
  }

  private Rows catalogued() {
    return database.rows(
        template(DuckDb.class, "objects.sql")
            .with("catalog", catalog)
            .with("name", schema.last())
            .sql());
  }

  @Override
  public Name name(String text) {
    return Name.parse(text);
  }

  @Override
  public Optional<Name> find(String text) {
    Name table = name(text);
    Sql query =
        template(DuckDb.class, "find.sql")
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
  public List<Column> columns(Name table) {
    return database.rows(Sql.of("DESCRIBE {}", table)).stream()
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
  public Name scratch(Sql query) {
    Name table = Name.of("temp", "nn_scratch_" + scratchTables++);
    database.execute(Sql.of("CREATE TEMP TABLE {} AS\n{}", table, query));
    database.beforeCommit(() -> database.execute(Sql.of("DROP TABLE {}", table)));
    return table;
  }

  @Override
  public Name scratch(Upload upload) {
    return upload.read(this);
  }

  @Override
  public Sql apply(Version version, boolean inTraining, Sql examples, @Nullable Integer positive) {
    var chain = new Chain(version.network());
    boolean sequence = version.network().takesSequences();
    Sql rows =
        Sql.of(
            "SELECT input::FLOAT[] AS input, len(input) AS length, targets, {} AS target FROM ({})",
            Sql.of(
                sequence
                    ? "list_transform(targets, lambda id: coalesce(id, 0))"
                    : "coalesce(targets[1], 0)"),
            examples);
    Sql applied =
        run(
                chain,
                chain.example().only("output", "loss"),
                new Checkpoint(this, version).weights(Sql.of("{}", version.id()), inTraining))
            .with("rows", rows)
            .code("kept", "targets")
            .sql();
    Sql outputs =
        Sql.of(
            "SELECT * FROM (SELECT {} FROM (\n  {}\n)) WHERE target IS NOT NULL",
            Sql.of(
                sequence
                    ? "unnest(targets) AS target, unnest(output) AS output, unnest(loss) AS loss"
                    : "targets[1] AS target, output, loss"),
            applied);
    return applied(outputs, positive);
  }

  @Override
  public Sql predict(Version version, Sql id, Sql rows) {
    var chain = new Chain(version.network());
    return run(
            chain,
            Program.of("nn_output", chain.example().result("prediction")),
            new Checkpoint(this, version).weights(id, false))
        .with("rows", Sql.of("SELECT * RENAME (nn_input AS input) FROM (\n  {}\n)", rows))
        .code("kept", "COLUMNS('^nn_')")
        .sql();
  }

  private Template run(Chain chain, Program program, Sql weights) {
    var code = new Projections(program, chain.sizes());
    return template(DuckDb.class, "apply.sql")
        .with("weights", weights)
        .with("stages", code.stages())
        .with("results", code.results());
  }

  @Override
  public Sql encode(Sql version, Sql rows, Sql raw) {
    return template(DuckDb.class, "encode.sql")
        .with("version", version)
        .with("rows", rows)
        .with("raw", raw)
        .sql();
  }

  @Override
  public Sql attribute(Version version, Sql rows) {
    return template(DuckDb.class, "attribute.sql")
        .with("version", version.id())
        .with("model", version.model())
        .with("rows", rows)
        .with("path_steps", Attribution.STEPS)
        .with(
            "path",
            new Pipeline(Attribution.path(), Sql::identifier, Attribution.SIZES).expression())
        .with(
            "shares",
            new Pipeline(Attribution.shares(), Sql::identifier, Attribution.SIZES).expression())
        .sql();
  }

  @Override
  public Sql scoreTokens(String model, Sql texts) {
    return Sql.of(
        "WITH nn_net AS MATERIALIZED (FROM {}.nn_network({}, 'language'))\n{}",
        schema,
        model,
        template(DuckDb.class, "score_tokens.sql").with("texts", texts).sql());
  }

  @Override
  public Rows views() {
    return database.rows(
        Sql.of(
            "SELECT schema_name, view_name AS name, comment FROM duckdb_views() WHERE database_name = {} AND comment IS NOT NULL",
            catalog));
  }

  @Override
  public void replaceView(Name view, Sql query) {
    database.execute(Sql.of("CREATE OR REPLACE VIEW {} AS\n{}", view, query));
  }

  @Override
  public void admit(Network network) {
    if (network.takesSequences()
        && database
            .row(Sql.of("SELECT {}.nn_family() AS family", schema))
            .text("family")
            .equals("flat")) {
      database.execute(Macros.widening(Sql.of("{}", schema)));
    }
  }

  /** The same as statements, for the current schema. */
  public static Sql admission(Network network) {
    return network.takesSequences() ? Macros.widening(Sql.EMPTY) : Sql.EMPTY;
  }

  @Override
  public Lease lease(String model) {
    return DuckDbLease.claim(database, place(), model);
  }

  @Override
  public Sql inTraining() {
    return Sql.of("SELECT unnest({}::VARCHAR[])", Sql.array(DuckDbLease.taken(place())));
  }

  private String place() {
    Sql place =
        Sql.of(
            "SELECT coalesce(path, {}) AS place FROM duckdb_databases() WHERE database_name = {}",
            "memory " + System.identityHashCode(this),
            catalog);
    return database.row(place).text("place") + schema;
  }

  @Override
  public Trainer stage(Version version, Sql examples) {
    return DuckDbTrainer.stage(this, version, examples);
  }

  @Override
  public Sql describeStep(Version version) {
    return new DuckDbTrainer(this, version).query(version.priorSteps(), version.batches());
  }
}
