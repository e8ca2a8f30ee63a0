package sqlgrad.engine.duckdb;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import sqlgrad.graph.Measure;
import sqlgrad.graph.Program;
import sqlgrad.graph.Stages;
import sqlgrad.sql.Sql;

/**
 * A program as one expression, for a lambda, where no subquery can go. Each stage maps a struct of
 * named values to the next. Nesting the stages instead would double the planning time for each.
 */
final class Pipeline {
  private final Stages stages;
  private final Kernels kernels;

  /**
   * Compiles a program.
   *
   * @param inputs how to read each input
   * @param sizes the dimensions that are known; the others are measured on the inputs
   */
  Pipeline(Program program, Function<String, Sql> inputs, Map<String, ?> sizes) {
    stages = Kernels.stages(program);
    Set<String> given = Set.copyOf(program.inputNames());
    kernels =
        new Kernels(
            name -> given.contains(name) ? inputs.apply(name) : field(name),
            symbol ->
                sizes.containsKey(symbol)
                    ? sizes.get(symbol)
                    : measure(Measure.of(program, symbol, Set.of()), inputs));
  }

  /** A result, for use inside {@link #around}. */
  Sql result(String name) {
    return kernels.render(stages.results().result(name));
  }

  /** A program of one result. */
  Sql expression() {
    return around(result(stages.results().results().keySet().iterator().next()));
  }

  Sql around(Sql expression) {
    if (stages.list().isEmpty()) {
      return expression;
    }
    List<Sql> steps = new ArrayList<>();
    Map<String, Sql> fields = new LinkedHashMap<>();
    for (int stage = 0; stage < stages.list().size(); stage++) {
      fields.keySet().retainAll(stages.readAfter(stage));
      fields.replaceAll((name, earlier) -> field(name));
      stages
          .list()
          .get(stage)
          .forEach(value -> fields.put(value.name(), kernels.render(value.value())));
      List<Sql> struct = new ArrayList<>();
      fields.forEach((name, value) -> struct.add(Sql.of("{}: {}", Sql.identifier(name), value)));
      steps.add(
          Sql.of(
              stage == 0 ? "([{\n  {}}])" : ".list_transform(lambda so_far: {\n  {}})",
              Sql.join(",\n", struct)));
    }
    steps.add(Sql.of(".list_transform(lambda so_far:\n  {})[1]", expression));
    return Sql.join("\n", steps);
  }

  private static Sql field(String name) {
    return Sql.of("so_far.{}", Sql.identifier(name));
  }

  private static Sql measure(Measure way, Function<String, Sql> inputs) {
    return Sql.of(
        way.rows() || way.input().rows().isOne() ? "len({})" : "len({}[1])",
        inputs.apply(way.input().name()));
  }
}
