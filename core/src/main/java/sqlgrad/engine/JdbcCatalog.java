package sqlgrad.engine;

import java.util.List;
import org.jspecify.annotations.Nullable;
import sqlgrad.sql.Name;
import sqlgrad.sql.Sql;

/** What {@link SqlTableWriter} needs in order to replace a user's table without harm. */
public interface JdbcCatalog extends Catalog {
  /**
   * Names what would be lost if a table were dropped and created again, such as its indexes.
   *
   * @param key the column that the new table would have as its primary key
   */
  List<String> attachments(Name table, @Nullable Name key);

  /** Deletes all of a table's rows, or fails if that would change another table. */
  void empty(Name table);

  /** Keeps a table that was just filled from showing rows that its source's policies hide. */
  default void protectCopy(Name table) {}

  /** Text as a value that can be inserted into a column of another type. */
  default Sql parsed(Name table, String column, Sql text) {
    return text;
  }
}
