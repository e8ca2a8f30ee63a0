package sqlgrad.engine;

import java.util.Iterator;
import java.util.List;
import java.util.function.BiConsumer;
import sqlgrad.sql.Database;
import sqlgrad.sql.Name;
import sqlgrad.sql.Row;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;

/** What differs from one database to the next: its kernels, its storage and its way to loop. */
public interface Engine extends AutoCloseable {
  /** Where users' rows are. */
  Database database();

  /** Where sqlgrad's own objects live. */
  Name schema();

  Capabilities capabilities();

  Syntax syntax();

  Storage storage();

  Catalog catalog();

  Inference inference();

  TableWriter writer();

  /** Keeps a query's rows until the transaction ends. */
  Name scratch(Sql query);

  /**
   * The same for a query that may have a WITH clause, and then has the placeholder {@code into}.
   */
  default Name scratch(Template query) {
    return scratch(query.with("into", Sql.EMPTY).sql());
  }

  /**
   * A query as a relation that a statement may read several times, even in a read-only database.
   */
  default Sql shared(Sql query) {
    return Sql.of("{}", scratch(query));
  }

  /** Keeps the rows of files until the transaction ends. */
  Name scratch(Upload upload);

  /**
   * A query as a relation whose columns are computed once for a row, however often they are read.
   * Shared statements use the same fence. With {@code OFFSET 0}, PostgreSQL would not scan the rows
   * in parallel.
   */
  default Sql once(Sql query) {
    return Sql.of("(\n  {} OFFSET NULL\n)", query);
  }

  /** Takes a model's lease, or fails if another trainer has it. */
  Lease lease(String model);

  /** Sets aside examples, as {@code shuffle.sql} gives them, for as long as the lease lasts. */
  Trainer stage(Plan plan, Sql examples);

  /** The SQL that trains a version, for reading. */
  Sql describeStep(Plan plan);

  /** What reads files of SQL, or this engine's own forms of them. */
  default Template files() {
    return Template.BLANK
        .overriddenBy(getClass())
        .with("schema", schema())
        .with("binary", Sql.EMPTY);
  }

  default Template template(String path) {
    return files().reading(path);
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
