package sqlgrad.model;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import sqlgrad.check.Check;
import sqlgrad.codegen.Calculator;
import sqlgrad.engine.Column;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Lease;
import sqlgrad.engine.Script;
import sqlgrad.engine.duckdb.DuckDb;
import sqlgrad.engine.duckdb.DuckDbCalculator;
import sqlgrad.load.Expectations;
import sqlgrad.load.FileUpload;
import sqlgrad.load.Loader;
import sqlgrad.load.Source;
import sqlgrad.load.TextUpload;
import sqlgrad.model.option.FileOptions;
import sqlgrad.score.Views;
import sqlgrad.sql.Database;
import sqlgrad.sql.Row;
import sqlgrad.sql.Rows;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;
import sqlgrad.sql.UsageException;
import sqlgrad.store.Import;
import sqlgrad.store.ModelFile;
import sqlgrad.store.ModelRows;
import sqlgrad.store.ModelStore;

/**
 * A database with models in it. It holds one connection until it is closed, so use one for each
 * thread. Failures are {@link SqlgradException}s.
 */
public final class Sqlgrad implements AutoCloseable {
  private final Engine engine;
  private final List<String> warnings;
  private FileOptions fileOptions = FileOptions.DEFAULT;

  private Sqlgrad(Engine engine) {
    this.engine = engine;
    try {
      warnings = Installation.ensure(engine);
    } catch (RuntimeException e) {
      engine.close();
      throw e;
    }
  }

  /** Opens a database, and installs sqlgrad's objects in its current schema if need be. */
  public static Sqlgrad open(DataSource source) {
    return open(source, null);
  }

  public static Sqlgrad open(DataSource source, @Nullable String schema) {
    return new Sqlgrad(Dialect.connect(source, schema));
  }

  /** Opens a DuckDB file, a {@code postgres://} URI or a JDBC URL. */
  public static Sqlgrad open(String location) {
    return open(location, null);
  }

  public static Sqlgrad open(String location, @Nullable String schema) {
    return new Sqlgrad(Dialect.connect(location, schema));
  }

  /** What the database said if opening it installed sqlgrad. */
  public List<String> warnings() {
    return warnings;
  }

  /** Says how to read CSV files from now on. */
  public void readFiles(FileOptions options) {
    fileOptions = options;
  }

  /** Starts to describe a model; {@link Training#run} trains it. */
  public Training train(String model) {
    return new Training(engine, model, fileOptions);
  }

  /** The model of this name, which must exist. */
  public Model model(String name) {
    return new Model(engine, name, fileOptions);
  }

  /** A row for each model that is ready, and for each that is in training or was interrupted. */
  public Rows models() {
    return new ModelStore(engine).models();
  }

  /** Stores the model in a file that {@link Model#export} wrote, under its own name or another. */
  public Model importModel(Path file, @Nullable String name, boolean replace) {
    if (OnnxImport.names(file)) {
      return importOnnx(file).as(name).replace(replace).run();
    }
    ModelFile exported = ModelFile.open(file);
    String model = requireNonNullElse(name, exported.name());
    UsageException.unless(!model.isBlank(), "a model needs a name.");
    if (exported.format() == Script.FORMAT) {
      store(file, exported, model, replace);
    } else {
      try (DuckDb scratch = DuckDb.installedInMemory(null)) {
        store(file, new Import(scratch, file, model).migrate(exported), model, replace);
      }
    }
    return model(model);
  }

  /** Starts to describe a network that was trained elsewhere; {@link OnnxImport#run} stores it. */
  public OnnxImport importOnnx(Path file) {
    return new OnnxImport(this, file);
  }

  void storeComputed(
      Path file, Function<Calculator, ModelRows> rows, String model, boolean replace) {
    try (var calculator = new DuckDbCalculator()) {
      store(file, rows.apply(calculator), model, replace);
    }
  }

  private void store(Path file, ModelRows rows, String model, boolean replace) {
    try (Lease lease = engine.lease(model)) {
      lease.hold(
          () -> {
            new Import(engine, file, model).store(rows, replace);
            Views.of(engine).refresh(model);
          });
    }
  }

  /** From another thread, makes the current call fail, or else the next. The server stops too. */
  public void cancel() {
    engine.database().cancel();
  }

  /** Makes a table of files, and returns its number of rows. */
  public long load(String table, List<Path> files, @Nullable Path labels, boolean replace) {
    return load(table, files, labels, replace, new Listener() {});
  }

  /** The same, telling a listener how many entries of a log were not understood. */
  public long load(
      String table, List<Path> files, @Nullable Path labels, boolean replace, Listener listener) {
    String title = String.join(", ", files.stream().map(Path::toString).toList());
    return Loader.load(
        engine,
        table,
        title,
        expectations -> FileUpload.of(files, labels, fileOptions, expectations),
        replace,
        listener::notice);
  }

  /** Makes a table of the bundled SQL queries, and returns their number. */
  public long loadCorpus(String table) {
    return Loader.load(
        engine, table, "the corpus", unused -> TextUpload.corpus(), false, unused -> {});
  }

  /** The engine, the database and the schema, for people to read. It holds no password. */
  public String title() {
    return "%s: %s, schema %s"
        .formatted(engine.capabilities().name(), engine.catalog().title(), engine.schema().last());
  }

  /** The names of the tables and views, apart from sqlgrad's own. */
  public List<String> tables() {
    return engine.catalog().listed();
  }

  /** The first rows of a table, a view or a file. */
  public Rows head(String source, int count) {
    return engine
        .database()
        .snapshot(
            () -> {
              Source opened = Source.open(engine, source, fileOptions, Expectations.NONE);
              Sql columns = Sql.join(", ", opened.columns(), Column::sql);
              Sql all = Sql.of("SELECT {} FROM {}", columns, opened.from());
              return engine.database().rows(engine.syntax().first(count, all));
            });
  }

  public boolean hasTable(String table) {
    return engine.catalog().find(table).isPresent();
  }

  public Rows query(String statement) {
    return engine.database().rows(Sql.statement(statement));
  }

  /** Hands a statement's columns and rows to a reader as they come, if it has a result. */
  public void query(String statement, BiConsumer<List<String>, Iterator<Row>> reader) {
    engine.query(Sql.statement(statement), reader);
  }

  /** The query behind the last answer, with its time. */
  public Database.Timed lastQuery() {
    return engine.database().lastQuery();
  }

  /** Whether its connection still works. */
  public boolean isAlive() {
    return engine.database().isAlive();
  }

  /** Compares this database's arithmetic with the reference, and stores nothing. */
  public List<Comparison> check() {
    List<Comparison> lines = new ArrayList<>();
    new Check(
            engine,
            (network, subject, difference, tolerance) ->
                lines.add(new Comparison(network, subject, difference, tolerance)))
        .run();
    return lines;
  }

  Engine engine() {
    return engine;
  }

  @Override
  public void close() {
    engine.close();
  }
}
