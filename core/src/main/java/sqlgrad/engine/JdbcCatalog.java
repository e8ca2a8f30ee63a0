package sqlgrad.engine;

import java.util.List;
import org.jspecify.annotations.Nullable;
import sqlgrad.sql.Database;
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

  Database database();

  /** A case-sensitive SQL Server knows these names only in capitals. */
  @Override
  default List<Name> relations() {
    return database()
        .rows(
            """
            SELECT TABLE_SCHEMA AS schema_name, TABLE_NAME AS name FROM INFORMATION_SCHEMA.TABLES
            WHERE TABLE_CATALOG = {} AND TABLE_SCHEMA NOT IN ('pg_catalog', 'information_schema', 'sys') AND TABLE_TYPE <> 'LOCAL TEMPORARY'
            """,
            title())
        .stream()
        .map(row -> Name.of(row.text("schema_name"), row.text("name")))
        .toList();
  }

  /** Deletes all of a table's rows, or fails if that would change another table. */
  void empty(Name table);

  /** Keeps a table that was just filled from showing rows that its source's policies hide. */
  default void protectCopy(Name table) {}

  /** Text as a value that can be inserted into a column of another type. */
  default Sql parsed(Name table, String column, Sql text) {
    return text;
  }
}
