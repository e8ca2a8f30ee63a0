package sqlgrad.engine.postgres;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import sqlgrad.codegen.Notation;
import sqlgrad.graph.Matrix;
import sqlgrad.graph.Measure;
import sqlgrad.graph.Program;
import sqlgrad.graph.Rewrites;
import sqlgrad.graph.Schedule;
import sqlgrad.sql.Sql;

/** A program as a PL/pgSQL block, whose variables are its dimensions and its named values. */
final class Block {
  private Block() {}

  /**
   * Writes a block that returns the program's results.
   *
   * @param given the inputs and dimensions that are not variables already, and where to find them.
   *     Other dimensions are measured on the inputs.
   * @param result makes what is returned from the results, each an {@code nn_matrix}
   */
  static Sql of(Program program, Map<String, Sql> given, Function<Sql, Sql> result) {
    Schedule schedule =
        Schedule.of(Rewrites.fewerTransposes(Rewrites.rowDots(program)), (operand, user) -> true);
    Map<String, Sql> variables = new LinkedHashMap<>();
    for (Matrix input : program.inputs()) {
      if (given.containsKey(input.name())) {
        variables.put(input.name(), Sql.of("nn_matrix := {}", given.get(input.name())));
      }
    }
    // Those that are given come first, since measuring another may take them.
    program.nodes().stream()
        .flatMap(
            node -> node.rows().times(node.columns()).times(node.measured()).symbols().stream())
        .sorted(Comparator.comparing(symbol -> !given.containsKey(symbol)))
        .forEach(
            symbol ->
                variables.computeIfAbsent(
                    symbol,
                    unused ->
                        Sql.of(
                            "integer := {}",
                            given.containsKey(symbol)
                                ? given.get(symbol)
                                : measure(Measure.of(program, symbol, given.keySet())))));
    List<Sql> declarations = new ArrayList<>();
    variables.forEach(
        (name, definition) -> declarations.add(Sql.of("{} {};", Sql.identifier(name), definition)));
    var notation = new Notation(schedule.assignments(), Map.of());
    for (Schedule.Assignment assignment : schedule.assignments()) {
      Matrix value = assignment.value();
      Sql declaration =
          Sql.of(
              value.shape().rank() == 0 ? "{} float8 := {};" : "{} nn_matrix := {};",
              Sql.identifier(assignment.name()),
              Kernels.render(value));
      declarations.add(notation.annotate(assignment.name(), value, declaration));
    }
    List<Sql> results = new ArrayList<>();
    schedule
        .results()
        .results()
        .forEach(
            (name, value) -> results.add(notation.annotate(name, value, Kernels.matrix(value))));
    return Sql.of(
        """
        DECLARE
          {}
        BEGIN
          RETURN
            {};
        END;
        """,
        Sql.join("\n", declarations),
        result.apply(Sql.join(",\n", results)));
  }

  static Sql array(Sql elements) {
    return Sql.of("ARRAY[\n  {}]", elements);
  }

  private static Sql measure(Measure way) {
    Sql side =
        Sql.of(
            way.rows() ? "cardinality({})" : "nn_length({}[1])",
            Sql.identifier(way.input().name()));
    return way.divisor().isOne() ? side : Sql.of("{} / {}", side, Kernels.size(way.divisor()));
  }
}
