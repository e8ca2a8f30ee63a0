package sqlgrad.engine.spark;

import java.util.List;
import sqlgrad.engine.JdbcEngine;
import sqlgrad.engine.Script;
import sqlgrad.engine.Storage;
import sqlgrad.sql.JdbcDatabase;
import sqlgrad.sql.Name;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;

/** The stored tables are in a DuckDB, so what Spark works out for them must be carried over. */
final class SparkStorage implements Storage {
  private final WarehouseStore store;
  private final Session session;

  SparkStorage(WarehouseStore store, Session session) {
    this.store = store;
    this.session = session;
  }

  @Override
  public JdbcEngine engine() {
    return store.current();
  }

  @Override
  public Sql receive(Sql query) {
    return session.with(query, rows -> Bridge.toDuckDb(rows.schema(), rows.collectAsList()));
  }

  /** Both get the rows, under the same name. */
  @Override
  public Name summarise(Template query) {
    return session.with(
        query.with("into", Sql.EMPTY).sql(),
        result -> {
          List<org.apache.spark.sql.Row> rows = result.collectAsList();
          Name name =
              session
                  .scratches()
                  .view(result.sparkSession().createDataFrame(rows, result.schema()));
          JdbcDatabase duckdb = engine().database();
          duckdb.execute(
              "CREATE TEMP TABLE {} AS {}", name, Bridge.toDuckDb(result.schema(), rows));
          duckdb.beforeCommit(() -> duckdb.execute("DROP TABLE {}", name));
          return name;
        });
  }

  @Override
  public int nextVersion() {
    return store.nextVersion();
  }

  @Override
  public Sql inTraining() {
    return Sql.of("SELECT unnest({}::VARCHAR[])", Sql.array(store.claimed()));
  }

  @Override
  public List<String> install(Script script) {
    store.create();
    return List.of();
  }
}
