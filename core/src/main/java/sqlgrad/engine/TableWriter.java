package sqlgrad.engine;

import org.jspecify.annotations.Nullable;
import sqlgrad.sql.Name;
import sqlgrad.sql.Sql;

/** Writes a query's rows to a user's table. If it fails, the table is left as it was. */
public interface TableWriter {
  /** Makes a table, with a primary key if one is given, or replaces the rows of one that exists. */
  void load(Name table, Sql query, @Nullable Name key);

  void create(Name table, Sql query);

  /** The query may read the table. */
  void append(Name table, Sql query);

  /**
   * Keeps the table if the rows fit its columns. Otherwise it is created again, unless that would
   * lose something, such as an index.
   */
  void replace(Name table, Sql query);
}
