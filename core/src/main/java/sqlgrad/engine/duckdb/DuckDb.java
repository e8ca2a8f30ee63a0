package sqlgrad.engine.duckdb;

import java.io.File;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import sqlgrad.engine.Capabilities;
import sqlgrad.engine.Column;
import sqlgrad.engine.Inference;
import sqlgrad.engine.JdbcCatalog;
import sqlgrad.engine.JdbcEngine;
import sqlgrad.engine.Lease;
import sqlgrad.engine.Plan;
import sqlgrad.engine.PrivateFolder;
import sqlgrad.engine.Script;
import sqlgrad.engine.Syntax;
import sqlgrad.engine.Trainer;
import sqlgrad.engine.Upload;
import sqlgrad.nn.Network;
import sqlgrad.sql.JdbcDatabase;
import sqlgrad.sql.Name;
import sqlgrad.sql.Row;
import sqlgrad.sql.Spelling;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;
import sqlgrad.sql.Template;
import sqlgrad.store.Migration;
import sqlgrad.store.Schema;

/** The embedded engine. */
public final class DuckDb implements JdbcEngine {
  static final Syntax SYNTAX =
      new Syntax() {
        @Override
        public String bracketed(String numbers) {
          return numbers;
        }

        @Override
        public Sql printed(Sql value, Column.Type type) {
          Sql text = Syntax.super.printed(value, type);
          return type == Column.Type.MOMENT
              ? Sql.of(
                  "if(typeof({}) = 'TIMESTAMP WITH TIME ZONE', timezone('UTC', {}::TIMESTAMPTZ) || '+00', {})",
                  value,
                  value,
                  text)
              : text;
        }
      };

  private static final Pattern ERROR_KIND =
      Pattern.compile("^(\\S+Exception: )?(Invalid Input Error: )?");

  private final JdbcDatabase database;
  private final String catalog;
  private final Name schema;
  private int scratchTables;
  private @Nullable SideFiles sideFiles;

  public DuckDb(Connection connection, @Nullable String schemaName) {
    database =
        new JdbcDatabase(connection, Spelling.STANDARD, DuckDb::explain, Sql.EMPTY, Sql.EMPTY);
    database.aroundTransactions(() -> Settings.pin(database));
    database.execute("SET max_expression_depth = 20000"); // Each stage of a step counts.
    Row current = database.row("SELECT current_catalog() AS file, current_schema() AS name");
    catalog = current.text("file");
    String name = schemaName == null ? current.text("name") : schemaName;
    // No view can live in a schema named like its file. To DuckDB, that name means the main one.
    schema = Name.of(name.equalsIgnoreCase(catalog) ? "main" : name);
  }

  /** Opens a file or a JDBC URL. */
  public static DuckDb open(String location, @Nullable String schema) {
    String url = location.startsWith("jdbc:") ? location : "jdbc:duckdb:" + location;
    var file = new File(url.replaceAll("^jdbc:duckdb:|;.*", ""));
    boolean existed = file.exists();
    try {
      Connection connection;
      synchronized (DuckDb.class) {
        connection = DriverManager.getConnection(url);
      }
      if (!existed && file.exists()) {
        // DuckDB cannot take over an empty file, so this comes after it has written its header.
        restrictToOwner(file);
      }
      var duckdb = new DuckDb(connection, schema);
      // Otherwise a thread takes 122,880 rows at a time, however costly each is to encode or score.
      duckdb.database.execute("PRAGMA verify_parallelism");
      if (file.isFile()) {
        duckdb.keepPrivate();
      }
      return duckdb;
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

  private void keepPrivate() {
    Sql writable =
        Sql.of(
            "SELECT path FROM duckdb_databases() WHERE database_name = {} AND NOT readonly",
            catalog);
    for (Row file : database.rows(writable)) {
      sideFiles = new SideFiles(Path.of(file.text("path")));
      database.beforeStatements(sideFiles::makePrivate);
    }
  }

  /** No connection opens meanwhile, so the last one to close knows that it is. */
  @Override
  public void close() {
    synchronized (DuckDb.class) {
      try (database) {
        SideFiles files = sideFiles;
        sideFiles = null;
        if (files != null
            && database.isAlive()
            && database.row("FROM duckdb_connection_count()").integer("count") == 1) {
          files.deleteIfEmpty();
        }
      }
    }
  }

  private static void restrictToOwner(File file) {
    file.setReadable(false, false);
    file.setWritable(false, false);
    file.setReadable(true);
    file.setWritable(true);
  }

  /** One in memory that can read files for another engine, and holds no models. */
  public static DuckDb inMemory() {
    DuckDb reader = open("jdbc:duckdb:", null);
    reader.database.execute(Macros.forReading(reader.schema));
    return reader;
  }

  /** Reads files for another engine, and hands it the table that they became. */
  public static void relay(Upload upload, BiConsumer<DuckDb, Name> receiver) {
    try (var folder = new PrivateFolder();
        DuckDb duckdb = inMemory()) {
      // Rows that outgrow the memory would go to .tmp in the current folder, for anyone to read.
      duckdb.database.execute("SET temp_directory = {}", folder.resolve("spill").toString());
      duckdb.database.transaction(() -> receiver.accept(duckdb, upload.read(duckdb)));
    }
  }

  /** One in memory that can hold models. */
  public static DuckDb installedInMemory(@Nullable String schema) {
    DuckDb duckdb = open("jdbc:duckdb:", schema);
    duckdb.install(duckdb.script());
    return duckdb;
  }

  static Script script(Name schema) {
    Template files = Template.BLANK.with("schema", schema).with("binary", Sql.EMPTY);
    return new Script(
        Sql.of("CREATE SCHEMA IF NOT EXISTS {};", schema),
        Sql.join(
            "\n\n",
            List.of(
                Schema.tables(files.value("schema")),
                files.value("engine/duckdb/format.sql"),
                Schema.views(files, "CREATE OR REPLACE VIEW {} AS\n{};"),
                Macros.all(schema))),
        files.reading("store/stamp.sql"),
        // These of format 1 stay until sqlgrad is uninstalled, since an edited view may call them.
        Script.Declared.all(
            "MACRO", "nn_answering nn_calendar nn_category nn_number nn_raw_feature nn_sound"));
  }

  /** DuckDB's SQL has no IF, so it is Java that sees whether there is a format to migrate. */
  @Override
  public List<String> install(Script script) {
    return database.transaction(
        () -> {
          Sql older = Sql.of("FROM {}.nn_format WHERE format = 1", schema);
          boolean migrates = catalog().isInstalled() && database.count(older) > 0;
          if (migrates) {
            database.execute("DELETE {}", older);
            database.execute(Migration.addColumns(Sql.of("{}", schema), Script.FORMAT, 1));
          }
          database.execute(script.sql());
          if (migrates) {
            database.execute(Migration.moveValues(files(), SYNTAX));
          }
          return List.of();
        });
  }

  /** A driver's message as one line, without the statement that it quotes. */
  private static String explain(SQLException error) {
    String message = String.valueOf(error.getMessage()).split("\n\n|\nLINE ", 2)[0];
    return SqlgradException.oneLine(ERROR_KIND.matcher(message).replaceFirst(""));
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
  public Capabilities capabilities() {
    return Capabilities.all("DuckDB");
  }

  @Override
  public Syntax syntax() {
    return SYNTAX;
  }

  @Override
  public JdbcCatalog catalog() {
    return new DuckDbCatalog(database, catalog, schema);
  }

  @Override
  public Inference inference() {
    return new DuckDbInference(this);
  }

  @Override
  public Script script() {
    return script(schema);
  }

  @Override
  public Name scratch(Sql query) {
    Name table = Name.of("temp", "nn_scratch_" + scratchTables++);
    database.execute("CREATE TEMP TABLE {} AS\n{}", table, query);
    database.beforeCommit(() -> database.execute("DROP TABLE {}", table));
    return table;
  }

  @Override
  public Name scratch(Upload upload) {
    return upload.read(this);
  }

  @Override
  public void admit(Network network) {
    if (network.hasUncommonLayers()
        || (network.takesSequences()
            && database
                .row("SELECT {}.nn_family() AS family", schema)
                .text("family")
                .equals("flat"))) {
      database.execute(Macros.widening(Sql.of("{}", schema), network));
    }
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
  public Trainer stage(Plan plan, Sql examples) {
    return DuckDbTrainer.stage(this, plan, examples);
  }

  @Override
  public Sql describeStep(Plan plan) {
    return new DuckDbTrainer(this, plan).query(plan.priorSteps(), plan.batches());
  }
}
