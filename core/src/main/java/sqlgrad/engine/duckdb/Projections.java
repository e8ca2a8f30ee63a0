package sqlgrad.engine.duckdb;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import sqlgrad.graph.Matrix;
import sqlgrad.graph.Program;
import sqlgrad.graph.Schedule;
import sqlgrad.sql.Sql;

/** A program as a chain of projections, whose named values are columns. */
final class Projections {
  private final Stages stages;
  private final Kernels kernels;
  private final List<String> matrices;

  /** A size that is not given is a column, like the inputs. */
  Projections(Program program, Map<String, Integer> sizes) {
    stages = Stages.of(program);
    matrices =
        program.inputs().stream()
            .filter(input -> input.shape().rank() > 0)
            .map(Matrix::name)
            .toList();
    kernels =
        new Kernels(
            Sql::identifier,
            symbol ->
                sizes.containsKey(symbol)
                    ? Sql.of("{}", sizes.get(symbol))
                    : Sql.identifier(symbol));
  }

  /**
   * Common table expressions that add the named values to the rows of {@code start}, and end in
   * {@code finish}. Planning time grows with their number times their columns, so each holds a
   * whole stage and drops what is spent.
   */
  Sql stages() {
    List<Sql> tables = new ArrayList<>();
    Sql previous = Sql.identifier("start");
    Set<String> live = new LinkedHashSet<>(matrices);
    for (List<Schedule.Assignment> stage : stages.list()) {
      Set<String> needed = stages.readAfter(tables.size());
      List<Sql> spent =
          live.stream().filter(name -> !needed.contains(name)).map(Sql::identifier).toList();
      live.retainAll(needed);
      stage.forEach(value -> live.add(value.name()));
      List<Sql> columns = stage.stream().map(value -> column(value.name(), value.value())).toList();
      Sql table = Sql.identifier("with_" + stage.get(0).name());
      tables.add(
          Sql.of(
              """
              {} AS (
                SELECT *{},
                  {}
                FROM {}
              )
              """,
              table,
              spent.isEmpty() ? Sql.EMPTY : Sql.of(" EXCLUDE ({})", Sql.join(", ", spent)),
              Sql.join(",\n", columns),
              previous));
      previous = table;
    }
    tables.add(Sql.of("finish AS (FROM {})", previous));
    return Sql.join(",\n", tables);
  }

  /** Every result, as a select list over {@code finish}. */
  Sql results() {
    List<Sql> columns = new ArrayList<>();
    stages.results().results().forEach((name, result) -> columns.add(column(name, result)));
    return Sql.join(",\n", columns);
  }

  private Sql column(String name, Matrix value) {
    return Sql.of("{} AS {}", kernels.render(value), Sql.identifier(name));
  }
}
