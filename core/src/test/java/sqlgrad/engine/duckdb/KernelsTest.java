package sqlgrad.engine.duckdb;

import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import sqlgrad.graph.Labels;
import sqlgrad.graph.Matrix;
import sqlgrad.graph.Program;
import sqlgrad.graph.RandomGraph;
import sqlgrad.sql.Row;
import sqlgrad.sql.Sql;

class KernelsTest {
  /** Covers the rewrites and the schedule too, which the reference does without. */
  @Property(tries = 120, seed = "2", shrinking = ShrinkingMode.OFF)
  void computeWhatTheReferenceDoes(@ForAll long seed) throws SQLException {
    var graph = new RandomGraph(seed);
    Program program = graph.withGradients();
    var code = new Projections(program, RandomGraph.SIZES);
    List<Sql> inputs = program.inputs().stream().map(input -> column(input, graph)).toList();
    try (var engine = new DuckDb(DriverManager.getConnection("jdbc:duckdb:"), null)) {
      Row actual =
          engine
              .database()
              .row(
                  Sql.of(
                      "WITH start AS (SELECT {}), {} SELECT {} FROM finish",
                      Sql.join(", ", inputs),
                      code.stages(),
                      code.results()));
      graph.verify(actual::get);
    }
  }

  private static Sql column(Matrix input, RandomGraph graph) {
    return Sql.of(
        "{}::FLOAT" + "[]".repeat(input.shape().rank()) + " AS {}",
        graph.literal(input, "[{}]"),
        Sql.identifier(input.name()));
  }

  @Example
  void labelsChangeOnlyNames() {
    Labels.assertIgnoredBy(
        program -> {
          var code = new Projections(program, RandomGraph.SIZES);
          return Sql.of("{} {}", code.stages(), code.results());
        });
  }
}
