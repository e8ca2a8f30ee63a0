package sqlgrad.engine.spark;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import sqlgrad.data.FileOptions;
import sqlgrad.data.PathReader;
import sqlgrad.data.Source;
import sqlgrad.engine.Catalog;
import sqlgrad.engine.Column;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Inference;
import sqlgrad.engine.Lease;
import sqlgrad.engine.Script;
import sqlgrad.engine.Syntax;
import sqlgrad.engine.TableWriter;
import sqlgrad.engine.Trainer;
import sqlgrad.engine.Upload;
import sqlgrad.engine.Version;
import sqlgrad.engine.duckdb.DuckDb;
import sqlgrad.nn.Chain;
import sqlgrad.nn.Network;
import sqlgrad.sql.Name;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;
import sqlgrad.sql.UsageException;

/** Spark SQL 4.3, with its built-in functions alone: the workers need none of sqlgrad's code. */
final class Spark implements Engine, PathReader {

  private static final int MOST_PARAMETERS = 2_000_000;

  private final Warehouse warehouse;
  private final Shelf shelf;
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
    shelf = new Shelf(warehouse, schemaName);
    schema = shelf.asItIs().schema();
    session = new Session(url::connect, shelf, warehouse, schema);
    bridge = new Bridge(session, shelf);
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
  public Engine keeper() {
    return shelf.current();
  }

  @Override
  public Sql handOver(Sql query) {
    return session.with(query, rows -> Bridge.toKeeper(rows.schema(), rows.collectAsList()));
  }

  @Override
  public void insert(String table, Template query) {
    Sql rows = handOver(query.with("insert", Sql.EMPTY).sql());
    keeper().database().execute(Sql.of("INSERT INTO {} {}", schema.child(table), rows));
  }

  @Override
  public boolean isDistributed() {
    return true;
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
    return new SparkCatalog(tables, shelf, lineage());
  }

  @Override
  public Inference inference() {
    return scoring;
  }

  @Override
  public Script script() {
    return shelf.asItIs().script();
  }

  @Override
  public List<String> install(Script script) {
    shelf.create();
    return List.of();
  }

  @Override
  public TableWriter writer() {
    return new SparkWriter(session, warehouse, tables);
  }

  @Override
  public Optional<Source> readInPlace(String path, FileOptions options) {
    return new Paths(this, tables).read(path, options);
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

  /** Spark cannot change rows, so its form of the statement is a query for the new ones. */
  @Override
  public void revise(Sql scratch, Sql statement) {
    scratches().replace(scratch, statement);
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
    return session.run(spark -> scratches().view(spark.read().parquet(file.toString())));
  }

  /** Every task is sent all the weights. */
  @Override
  public Optional<String> objection(Network network) {
    long parameters = new Chain(network).parameters();
    return Optional.of(
            String.format(
                Locale.ROOT,
                "the model has %,d parameters, and the limit on Spark is %,d.",
                parameters,
                MOST_PARAMETERS))
        .filter(unused -> parameters > MOST_PARAMETERS);
  }

  @Override
  public Optional<String> objectionToTraining(Network network) {
    return network.isLanguageModel()
        ? Optional.of(
            "a language model does not train on Spark. Train it on another engine, and import it here to audit with it.")
        : objection(network);
  }

  @Override
  public int nextVersion() {
    return shelf.nextVersion();
  }

  @Override
  public Lease lease(String model) {
    return new SparkLease(this, shelf, warehouse, model);
  }

  @Override
  public void amend(String model, Sql statement) {
    try (Lease lease = lease(model)) {
      lease.hold(() -> keeper().database().execute(statement));
    }
  }

  @Override
  public Sql inTraining() {
    return Sql.of("SELECT unnest({}::VARCHAR[])", Sql.array(shelf.claimed()));
  }

  @Override
  public Trainer stage(Version version, Sql examples) {
    return new SparkTrainer(this, bridge, version, examples);
  }

  @Override
  public Sql describeStep(Version version) {
    return Sql.statement(session.spell(Step.of(this, version)));
  }
}
