package sqlgrad.engine.sqlserver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Assume;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import sqlgrad.engine.duckdb.DuckDb;
import sqlgrad.graph.Dimension;
import sqlgrad.graph.Matrix;
import sqlgrad.graph.Op;
import sqlgrad.graph.Program;
import sqlgrad.graph.RandomGraph;
import sqlgrad.graph.Reference;
import sqlgrad.graph.Rewrites;
import sqlgrad.sql.Database;
import sqlgrad.sql.Sql;

/** The (i, j, value) kernels are plain enough SQL for DuckDB to run. */
class KernelsTest {
  @Property(tries = 250, maxDiscardRatio = 10, seed = "3", shrinking = ShrinkingMode.OFF)
  void computeWhatTheReferenceDoes(@ForAll long seed) {
    var graph = new RandomGraph(seed);
    Program program = Rewrites.masks(graph.withGradients());
    Assume.that(
        program.nodes().stream()
            .noneMatch(node -> node.op() == Op.GROUP_PRODUCT || node.op() == Op.GROUP_TRANSPOSE));
    verify(program, graph.values);
  }

  @Example
  void aRowOfZerosKeepsItsCells() {
    Dimension p = Dimension.of("p");
    Matrix a = Matrix.input("a", p, p);
    verify(
        Program.of("squared", a.times(a)),
        Map.of("a", new double[][] {{0, 0, 0}, {0, 0, 2}, {0, 0, 0}}));
  }

  private static void verify(Program program, Map<String, double[][]> inputs) {
    var kernels =
        new Kernels(
            program,
            Sql::identifier,
            symbol -> Sql.of("{}", RandomGraph.SIZES.get(symbol)),
            Sql.of("series"));
    try (var engine = DuckDb.open("jdbc:duckdb:", null)) {
      Database database = engine.database();
      database.execute(Sql.of("CREATE TABLE series AS FROM range(500) AS numbers (n)"));
      inputs.forEach(
          (name, value) ->
              database.execute(
                  Sql.of("CREATE TABLE {} AS {}", Sql.identifier(name), cells(value))));
      kernels.assignments.forEach(
          query ->
              database.execute(
                  Sql.of("CREATE TABLE {} AS {}", Sql.identifier(query.name()), onDuckDb(query))));
      Map<String, double[][]> expected = Reference.evaluate(program, inputs, RandomGraph.SIZES);
      for (Kernels.Query result : kernels.results) {
        assertThat(
                database.rows(Sql.of("FROM ({}) ORDER BY i, j", onDuckDb(result))).stream()
                    .mapToDouble(row -> row.number("value"))
                    .toArray())
            .containsExactly(
                Arrays.stream(expected.get(result.name()))
                    .flatMapToDouble(Arrays::stream)
                    .toArray(),
                within(1e-9));
      }
    }
  }

  /** Two words mean something else there. */
  private static Sql onDuckDb(Kernels.Query query) {
    return Sql.statement(
        query.select().toString().replace("LOG(", "LN(").replace("AS FLOAT", "AS DOUBLE"));
  }

  private static Sql cells(double[][] matrix) {
    List<Sql> cells = new ArrayList<>();
    for (int i = 0; i < matrix.length; i++) {
      for (int j = 0; j < matrix[i].length; j++) {
        cells.add(Sql.of("({}, {}, {})", i, j, matrix[i][j]));
      }
    }
    return Sql.of("FROM (VALUES {}) AS cells (i, j, value)", Sql.join(", ", cells));
  }
}
