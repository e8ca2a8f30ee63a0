package sqlgrad.engine.duckdb;

import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import sqlgrad.codegen.Calculator;
import sqlgrad.graph.Matrix;
import sqlgrad.graph.Program;
import sqlgrad.sql.Database;
import sqlgrad.sql.Sql;

/** Runs graphs in a DuckDB of its own, in memory. */
public final class DuckDbCalculator implements Calculator, AutoCloseable {
  private final DuckDb engine = DuckDb.open("jdbc:duckdb:", null);

  @Override
  public Database database() {
    return engine.database();
  }

  @Override
  public Sql query(Program program, Map<String, Integer> sizes, Map<String, float[][]> inputs) {
    var code = new Projections(program, sizes);
    return Sql.of(
        "WITH start AS MATERIALIZED (SELECT {}),\n{}\nSELECT {} FROM finish",
        Sql.join(
            ", ",
            program.inputs(),
            input -> column(input, Objects.requireNonNull(inputs.get(input.name())))),
        code.stages(),
        code.results());
  }

  private static Sql column(Matrix input, float[][] rows) {
    return input.shape().rank() == 2
        ? Sql.of(
            "CAST({} AS FLOAT[][]) AS {}", Arrays.deepToString(rows), Sql.identifier(input.name()))
        : Sql.of(
            "CAST({} AS FLOAT[]) AS {}", Arrays.toString(rows[0]), Sql.identifier(input.name()));
  }

  @Override
  public void close() {
    engine.close();
  }
}
