package sqlgrad.model;

import java.util.List;
import sqlgrad.engine.Engine;
import sqlgrad.engine.duckdb.DuckDb;
import sqlgrad.load.TextUpload;
import sqlgrad.sql.Rows;
import sqlgrad.sql.Sql;

/** The bundled SQL queries. */
public final class DemoCorpus {
  private DemoCorpus() {}

  /** Makes the table {@code demo_queries} of them, on any engine. */
  public static String script() {
    try (Engine duckdb = DuckDb.inMemory()) {
      Rows corpus =
          duckdb
              .database()
              .transaction(
                  () ->
                      duckdb
                          .database()
                          .rows("FROM {} ORDER BY 1", duckdb.scratch(TextUpload.corpus())));
      List<Sql> rows =
          corpus.stream().map(row -> Sql.of("({})", Sql.join(", ", row.values()))).toList();
      return Sql.of(
              """
              CREATE TABLE demo_queries (id INTEGER PRIMARY KEY, source VARCHAR(20), text VARCHAR(1000));
              INSERT INTO demo_queries VALUES
                {};
              """,
              Sql.join(",\n", rows))
          .toString();
    }
  }
}
