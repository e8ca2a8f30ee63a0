package sqlgrad.engine;

import java.util.List;
import sqlgrad.sql.JdbcDatabase;

/** An engine that is one JDBC connection. */
public interface JdbcEngine extends Engine {
  @Override
  JdbcDatabase database();

  @Override
  JdbcCatalog catalog();

  @Override
  default TableWriter writer() {
    return new SqlTableWriter(this);
  }

  @Override
  default List<String> install(Script script) {
    return database().transaction(() -> database().warningsOf(script.sql()));
  }
}
