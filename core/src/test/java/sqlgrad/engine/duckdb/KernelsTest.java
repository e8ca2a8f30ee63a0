package sqlgrad.engine.duckdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import sqlgrad.graph.Matrix;
import sqlgrad.graph.Program;
import sqlgrad.graph.RandomGraph;
import sqlgrad.graph.Reference;
import sqlgrad.sql.Row;
import sqlgrad.sql.Sql;

class KernelsTest {
  /** Covers the rewrites and the schedule too, which the reference does without. */
  @Property(tries = 120, seed = "2", shrinking = ShrinkingMode.OFF)
  void computeWhatTheReferenceDoes(@ForAll long seed) throws SQLException {
    var graph = new RandomGraph(seed);
    Program program = graph.withGradients();
    var code = new Projections(program, RandomGraph.SIZES);
    List<Sql> inputs =
        program.inputs().stream()
            .map(input -> column(input, graph.values.get(input.name())))
            .toList();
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
      Reference.evaluate(program, graph.values, RandomGraph.SIZES)
          .forEach(
              (name, expected) ->
                  assertThat(flatten(actual.get(name)).toArray())
                      .containsExactly(
                          Arrays.stream(expected).flatMapToDouble(Arrays::stream).toArray(),
                          within(1e-4)));
    }
  }

  private static Sql column(Matrix input, double[][] value) {
    List<Sql> rows =
        Arrays.stream(value)
            .map(
                row ->
                    Sql.of(
                        input.columns().isOne() ? "{}" : "[{}]",
                        Sql.join(", ", Arrays.stream(row).boxed().toList())))
            .toList();
    Sql matrix = Sql.of(input.rows().isOne() ? "{}" : "[{}]", Sql.join(", ", rows));
    return Sql.of(
        "{}::FLOAT" + "[]".repeat(input.shape().rank()) + " AS {}",
        matrix,
        Sql.identifier(input.name()));
  }

  private static DoubleStream flatten(Object value) {
    return value instanceof List<?> list
        ? list.stream().flatMapToDouble(KernelsTest::flatten)
        : DoubleStream.of(((Number) value).doubleValue());
  }
}
