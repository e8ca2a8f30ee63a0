package sqlgrad.engine;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import sqlgrad.nn.Network;
import sqlgrad.sql.Database;
import sqlgrad.sql.Name;
import sqlgrad.sql.Rows;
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

  Script script();

  /** Runs the script as one transaction, and returns the database's warnings. */
  List<String> install(Script script);

  /** The names in the schema that the script could collide with. */
  List<String> objects();

  default boolean isInstalled() {
    return objects().contains("nn_format");
  }

  /**
   * Drops these of the script's objects, and any staging. It fails if a user's object needs one.
   */
  void drop(List<Script.Declared> objects);

  /** What a name that a user typed means in this engine's SQL. */
  Name name(String text);

  /** The table or view that a user means, if there is one. */
  Optional<Name> find(String text);

  /** A table's or view's columns, in order. */
  List<Column> columns(Name table);

  default TableWriter writer() {
    return new SqlTableWriter(this);
  }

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

  /**
   * A query for each {@code target} that is not NULL, with its {@code loss}, the index of the
   * {@code best} output, and a {@code score}: the log-odds of the positive class, or else the first
   * output.
   *
   * @param inTraining whether to read the version's checkpoint, and not its published weights
   * @param examples a query for {@code input} and its array of {@code targets}
   */
  Sql apply(Version version, boolean inTraining, Sql examples, @Nullable Integer positive);

  /**
   * The rows of {@link #apply}, from those of each {@code target, loss} and array of {@code
   * output}.
   */
  default Sql applied(Sql outputs, @Nullable Integer positive) {
    return shared("applied.sql")
        .with("outputs", outputs)
        .with("first", syntax().element(Sql.of("output"), Sql.of("0")))
        .with("positive", positive)
        .sql();
  }

  /** Adds {@code nn_input} to some rows, given the expression for their array of raw numbers. */
  Sql encode(Sql version, Sql rows, Sql raw);

  /**
   * Adds {@code nn_output}, the probabilities or the standardised value, to rows that have {@code
   * nn_input} and only columns whose names begin with {@code nn_}. A filter on those is applied
   * first.
   *
   * @param id an expression for the version's number, or that of a later one of the same shape
   */
  Sql predict(Version version, Sql id, Sql rows);

  /**
   * From rows of {@code nn_row, nn_input} to {@code nn_row, nn_output} and each input's {@code
   * nn_shares}.
   */
  Sql attribute(Version version, Sql rows);

  /**
   * From rows of {@code nn_key, nn_tokens} to each position's {@code nn_key, pos, token, known,
   * log_p, expected}, in time that grows with the tokens alone.
   */
  Sql scoreTokens(String model, Sql texts);

  /** The {@code schema_name}, {@code name} and {@code comment} of each view that has one. */
  Rows views();

  /** What changes when a view is edited. Empty where editing it takes its comment away. */
  default String definitionOf(Name view) {
    return "";
  }

  /** Creates a view, or redefines it and keeps its grants. */
  void replaceView(Name view, Sql query);

  default void comment(Name view, String comment) {
    database().execute(Sql.of("COMMENT ON VIEW {} IS {}", view, comment));
  }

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

  @Override
  default void close() {
    database().close();
  }
}
