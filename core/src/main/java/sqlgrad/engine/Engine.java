package sqlgrad.engine;

import java.util.List;
import java.util.function.Supplier;
import sqlgrad.graph.Program;
import sqlgrad.nn.Chain;
import sqlgrad.sql.Database;
import sqlgrad.sql.Name;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;

/** What differs from one database to the next: its kernels, its storage and its way to loop. */
public interface Engine extends AutoCloseable {
  Database database();

  /** Where sqlgrad's own objects live. */
  Name schema();

  /** The statements that create the views and functions, which come after the stored tables. */
  Sql routines();

  /** The names of the tables and views in the schema. */
  List<String> objects();

  /** Whether a table or view exists. */
  boolean exists(Name table);

  /** A table's or view's columns, in order. */
  List<Column> columns(Name table);

  /** Runs work as one transaction, in which it may make scratch tables. */
  <T> T withScratch(Supplier<T> work);

  /** Keeps a query's rows until {@link #withScratch} ends. */
  Name scratch(Sql query);

  /** Keeps the rows of files until {@link #withScratch} ends. */
  Name scratch(Upload upload);

  /**
   * A query that adds a program's results to each of some rows.
   *
   * @param program over one example's {@code input} and {@code target}, and the chain's tensors
   * @param tensors rows in the form of {@code nn_version_tensor}, of one version
   */
  Sql apply(Program program, Chain chain, Sql tensors, Sql rows);

  /**
   * Sets aside numbered examples ({@code split, position, input, target}) to train a version on.
   */
  Trainer stage(Version version, Sql examples);

  /** The SQL that trains a version, for reading. */
  Sql describeStep(Version version);

  default Template template(Class<?> neighbour, String file) {
    return Template.of(neighbour, file).with("schema", schema());
  }

  @Override
  default void close() {
    database().close();
  }
}
