package sqlgrad.engine;

import java.util.List;
import java.util.Map;
import sqlgrad.sql.Name;

/** Files on their way into a table. DuckDB reads them, whichever engine they are bound for. */
public interface Upload {
  /** The column that numbers the rows from 1, in the order of the files. */
  String ROW = "nn_row";

  /** Reads the files into a scratch table whose first column is {@link #ROW}. */
  Name read(JdbcEngine duckdb);

  /** What the user should know of the files, once they have been read. */
  default List<String> notices() {
    return List.of();
  }

  /** The decimal mark or the date order of each column that has one, once they have been read. */
  default Map<String, String> spellings() {
    return Map.of();
  }
}
