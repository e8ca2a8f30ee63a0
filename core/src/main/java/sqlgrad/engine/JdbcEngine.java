package sqlgrad.engine;

import java.util.List;
import java.util.function.Consumer;
import sqlgrad.nn.Network;
import sqlgrad.sql.JdbcDatabase;
import sqlgrad.sql.Name;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;

/** An engine that is one JDBC connection, and so holds the stored tables itself. */
public interface JdbcEngine extends Engine, Storage {
  @Override
  JdbcDatabase database();

  @Override
  JdbcCatalog catalog();

  /** What installs sqlgrad here. */
  Script script();

  /** The published tensors, with a row of {@code elements} for each row of each slot. */
  default Name tensors() {
    return schema().child("nn_version_tensor");
  }

  /** Stores the tensors that a writer puts into a table with the columns of {@link #tensors}. */
  default void receiveTensors(Consumer<Name> writer) {
    writer.accept(tensors());
  }

  /** Makes the functions ready for a network that is about to be stored. */
  default void admit(Network network) {}

  @Override
  default Storage storage() {
    return this;
  }

  @Override
  default JdbcEngine engine() {
    return this;
  }

  @Override
  default Sql receive(Sql query) {
    return query;
  }

  @Override
  default Name summarise(Template query) {
    return scratch(query);
  }

  @Override
  default int nextVersion() {
    Sql query = Sql.of("SELECT {} AS id", syntax().nextValue(schema().child("nn_version_id")));
    return database().row(query).integer("id");
  }

  @Override
  default TableWriter writer() {
    return new SqlTableWriter(this);
  }

  @Override
  default List<String> install(Script script) {
    return database().transaction(() -> database().warningsOf(script.sql()));
  }
}
