package sqlgrad.engine;

import java.util.List;
import sqlgrad.sql.Name;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;

/** Where an engine keeps the stored tables. Except on Spark, that is beside the users' rows. */
public interface Storage {
  /** What runs the statements that read only the stored tables. */
  JdbcEngine engine();

  /** A query on users' rows whose result is small, as one that such a statement can hold. */
  Sql receive(Sql query);

  /** Keeps such a result under a name that all statements can read, until the transaction ends. */
  Name summarise(Template query);

  /** A number that no version has had. */
  int nextVersion();

  /** A query for the names of the models whose trainer is alive. */
  Sql inTraining();

  /** Runs the script as one transaction, and returns the database's warnings. */
  List<String> install(Script script);
}
