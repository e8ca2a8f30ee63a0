package sqlgrad.engine;

import org.jspecify.annotations.Nullable;
import sqlgrad.sql.Name;
import sqlgrad.sql.Sql;

/** Writes a query's rows to a user's table. If it fails, the table is left as it was. */
public interface TableWriter {
  /** Makes a table, in the place of any other of its name, with a primary key if one is given. */
  void load(Name table, Sql query, @Nullable Name key);

  void create(Name table, Sql query);

  /** The query may read the table. */
  void append(Name table, Sql query);

  /** The query may read the table. */
  void replace(Name table, Sql query);
}
