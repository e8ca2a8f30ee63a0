package sqlgrad.engine;

import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import sqlgrad.nn.Network;
import sqlgrad.sql.Database;
import sqlgrad.sql.Name;
import sqlgrad.sql.Row;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;

/** What differs from one database to the next: its kernels, its storage and its way to loop. */
public interface Engine extends AutoCloseable {
  /** Where users' rows are. */
  Database database();

  /** What holds the stored tables, and runs the statements that read nothing else. */
  default Engine keeper() {
    return this;
  }

  /** A query on users' rows whose result is small, as one that the keeper can run. */
  default Sql handOver(Sql query) {
    return query;
  }

  /** Stores the rows of such a query. Its placeholder {@code insert} follows any WITH clause. */
  default void insert(String table, Template query) {
    database()
        .execute(
            query
                .with("insert", Sql.of("INSERT INTO {}.{}", schema(), Sql.identifier(table)))
                .sql());
  }

  /** Whether a batch is spread over machines, so that a step is slow to start and may be large. */
  default boolean isDistributed() {
    return false;
  }

  /** Where sqlgrad's own objects live. */
  Name schema();

  default Syntax syntax() {
    return Syntax.STANDARD;
  }

  Catalog catalog();

  Inference inference();

  Script script();

  /** Runs the script as one transaction, and returns the database's warnings. */
  List<String> install(Script script);

  TableWriter writer();

  /** Keeps a query's rows until the transaction ends. */
  Name scratch(Sql query);

  /** Runs a statement that changes a scratch table. */
  default void revise(Sql scratch, Sql statement) {
    database().execute(statement);
  }

  /**
   * A query as a relation whose columns are computed once for a row, however often they are read.
   */
  default Sql once(Sql query) {
    return Sql.of("(\n  {} OFFSET 0\n)", query);
  }

  /** Keeps the rows of files until the transaction ends. */
  Name scratch(Upload upload);

  /** Why a network does not run here, if it does not. */
  default Optional<String> objection(Network network) {
    return Optional.empty();
  }

  default Optional<String> objectionToTraining(Network network) {
    return objection(network);
  }

  /** A number that no version has had. */
  default int nextVersion() {
    Sql query = Sql.of("SELECT {} AS id", syntax().nextValue(schema().child("nn_version_id")));
    return database().row(query).integer("id");
  }

  /** The published tensors, with a row of {@code elements} for each row of each slot. */
  default Name tensors() {
    return schema().child("nn_version_tensor");
  }

  /** Stores the tensors that a writer puts into a table with the columns of {@link #tensors}. */
  default void receiveTensors(Consumer<Name> writer) {
    writer.accept(tensors());
  }

  /** Makes the functions ready for a network that is about to be published. */
  default void admit(Network network) {}

  /** Takes a model's lease, or fails if another trainer has it. */
  Lease lease(String model);

  /** Changes what belongs to a model's name, which any of its versions shares. */
  default void amend(String model, Sql statement) {
    database().execute(statement);
  }

  /** A query for the names of the models whose trainer is alive. */
  Sql inTraining();

  /** Sets aside examples, as {@code deal.sql} gives them, for as long as the lease lasts. */
  Trainer stage(Version version, Sql examples);

  /** The SQL that trains a version, for reading. */
  Sql describeStep(Version version);

  /** A file that lies beside a class, unless the engine has its own form of it. */
  default Template template(Class<?> neighbour, String file) {
    return Template.of(neighbour, file, getClass()).with("schema", schema());
  }

  default Versions versions() {
    return new Versions(Sql.of("{}", schema()));
  }

  /** One of the statements that all engines share. */
  default Template shared(String file) {
    return template(Engine.class, file);
  }

  /** Runs a user's statement, and hands its rows to a reader as they come. */
  default void query(Sql statement, BiConsumer<List<String>, Iterator<Row>> reader) {
    database().stream(statement, reader);
  }

  @Override
  default void close() {
    database().close();
  }
}
