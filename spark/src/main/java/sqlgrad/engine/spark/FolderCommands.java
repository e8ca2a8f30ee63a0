package sqlgrad.engine.spark;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import sqlgrad.sql.Name;
import sqlgrad.sql.SqlgradException;

/**
 * Spark takes a folder's table for a view of this session, so a user's DDL needs help or a refusal.
 */
record FolderCommands(Tables tables, Warehouse warehouse) {
  private static final Pattern DDL =
      Pattern.compile(
          "(?is)\\s*(CREATE|DROP|ALTER)\\s+TABLE\\s+(?:IF\\s+(?:NOT\\s+)?EXISTS\\s+)?`?(\\w++)`?+(?!\\.)[\\s;]*(.*)");
  private static final Pattern LASTING =
      Pattern.compile("(?is)(USING\\s+parquet\\s+)?(PARTITIONED\\s+BY\\s*\\(.*?\\)\\s*)?AS\\b.*");

  void prepare(String statement) {
    Matcher command = DDL.matcher(statement);
    if (statement.matches("(?is)\\s*SHOW\\s+TABLES\\b.*")) {
      warehouse.list(warehouse.root()).forEach(folder -> tables.show(folder.getPath().getName()));
    } else if (command.matches() && tables.isInFolder(Name.of(command.group(2)))) {
      prepare(
          command.group(1).toUpperCase(Locale.ROOT),
          command.group(2).toLowerCase(Locale.ROOT),
          command.group(3));
    }
  }

  private void prepare(String verb, String table, String rest) {
    boolean exists = tables.show(table);
    if (verb.equals("CREATE") && exists) {
      throw new SqlgradException("table " + table + " already exists.");
    } else if (verb.equals("CREATE") && !LASTING.matcher(rest).matches()) {
      throw new SqlgradException(
          "without a metastore, a table is only its Parquet files. Write CREATE TABLE "
              + table
              + " AS SELECT ...");
    } else if (exists && verb.equals("DROP") && rest.matches("(?i)(PURGE)?[\\s;]*")) {
      warehouse.delete(tables.replaced(table));
      warehouse.delete(tables.folder(table));
    } else if (exists) {
      throw new SqlgradException(
          "without a metastore, table "
              + table
              + " is only a folder of the warehouse, which can be dropped and not altered.");
    }
  }
}
