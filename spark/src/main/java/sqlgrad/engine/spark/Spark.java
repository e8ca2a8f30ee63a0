package sqlgrad.engine.spark;

import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import sqlgrad.engine.Capabilities;
import sqlgrad.engine.Catalog;
import sqlgrad.engine.Column;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Inference;
import sqlgrad.engine.Lease;
import sqlgrad.engine.Plan;
import sqlgrad.engine.Storage;
import sqlgrad.engine.Syntax;
import sqlgrad.engine.TableWriter;
import sqlgrad.engine.Trainer;
import sqlgrad.engine.Upload;
import sqlgrad.engine.duckdb.DuckDb;
import sqlgrad.load.Expectations;
import sqlgrad.load.PathReader;
import sqlgrad.load.Source;
import sqlgrad.model.option.FileOptions;
import sqlgrad.sql.Name;
import sqlgrad.sql.Sql;
import sqlgrad.sql.UsageException;

/** Spark SQL 4.3, with its built-in functions alone: the workers need none of sqlgrad's code. */
final class Spark implements Engine, PathReader {

  private final Warehouse warehouse;
  private final WarehouseStore store;
  private final Name schema;
  private final Session session;
  private final Bridge bridge;
  private final Tables tables;
  private final Scoring scoring;

  Spark(SparkUrl url, @Nullable String schemaName) {
    UsageException.unless(
        schemaName == null || schemaName.matches("\\w+"),
        "on Spark, --schema takes only letters, digits and underscores.");
    warehouse = url.warehouse();
    store = new WarehouseStore(warehouse, schemaName);
    schema = store.lastSeen().schema();
    session = new Session(url::connect, store, warehouse, schema);
    bridge = new Bridge(session, store);
    tables = new Tables(session, warehouse);
    scoring = new Scoring(this, bridge);
    session.onMention(bridge::show);
    session.onMention(tables::show);
    session.onStatement(new FolderCommands(tables, warehouse)::prepare);
  }

  @Override
  public Session database() {
    return session;
  }

  Scratches scratches() {
    return session.scratches();
  }

  @Override
  public Storage storage() {
    return new SparkStorage(store, session);
  }

  /** Every task is sent all the weights, which limits their number. */
  @Override
  public Capabilities capabilities() {
    return new Capabilities("Spark", true, false, true, false, 2_000_000);
  }

  @Override
  public Name schema() {
    return schema;
  }

  @Override
  public Syntax syntax() {
    return new SparkSyntax();
  }

  @Override
  public Catalog catalog() {
    return new SparkCatalog(tables, store, lineage());
  }

  @Override
  public Inference inference() {
    return scoring;
  }

  @Override
  public TableWriter writer() {
    return new SparkWriter(session, warehouse, tables);
  }

  @Override
  public Optional<Source> readInPlace(String path, FileOptions options, Expectations expectations) {
    return new Paths(this, tables).read(path, options, expectations);
  }

  @Override
  public boolean holds(Name table, String file) {
    return lineage().holds(table, file);
  }

  private Lineage lineage() {
    return new Lineage(session, warehouse, tables);
  }

  @Override
  public Name scratch(Sql query) {
    return scratches().keep(query);
  }

  @Override
  public Name scratch(Upload upload) {
    Path file = scratches().folder();
    DuckDb.relay(
        upload,
        (duckdb, rows) -> {
          List<Sql> values =
              duckdb.catalog().columns(rows).stream()
                  .map(
                      column ->
                          Sql.of(
                              column.type() == Column.Type.OTHER ? "{}::VARCHAR AS {}" : "{} AS {}",
                              column.sql(),
                              column.sql()))
                  .toList();
          warehouse.upload(
              duckdb.database(), Sql.of("SELECT {} FROM {}", Sql.join(", ", values), rows), file);
        });
    return scratches().viewOfParquet(file);
  }

  @Override
  public Lease lease(String model) {
    return new SparkLease(this, store, warehouse, model);
  }

  @Override
  public Trainer stage(Plan plan, Sql examples) {
    return new SparkTrainer(this, bridge, plan, examples);
  }

  @Override
  public Sql describeStep(Plan plan) {
    return Sql.statement(session.spell(Step.of(this, plan)));
  }
}
