package sqlgrad.engine.spark;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import sqlgrad.codegen.Notation;
import sqlgrad.graph.Matrix;
import sqlgrad.graph.Program;
import sqlgrad.graph.Rewrites;
import sqlgrad.graph.Schedule;
import sqlgrad.graph.Stages;
import sqlgrad.nn.Chain;
import sqlgrad.nn.Layer;
import sqlgrad.sql.Sql;

/** A program as pipe operators: a projection for each stage, and then one of the results. */
final class Pipeline {
  private Pipeline() {}

  /**
   * Compiles a program for a chain, whose examples are in the column named input.
   *
   * @param inputs how to read each input
   */
  static Sql of(Chain chain, Program program, Function<String, Sql> inputs) {
    Map<String, Object> sizes = new HashMap<>(chain.sizes());
    List.of(Layer.BATCH, Layer.LENGTH)
        .forEach(side -> sizes.put(side.toString(), Sql.of("size(input)")));
    return of(program, inputs, sizes);
  }

  /**
   * The last operator ends in a select list, to which the caller adds the columns that it keeps.
   */
  static Sql of(Program program, Function<String, Sql> inputs, Map<String, ?> sizes) {
    Stages stages = Stages.of(Rewrites.masks(program), (operand, user) -> true);
    Set<String> given = Set.copyOf(program.inputNames());
    Function<String, Sql> names =
        name -> given.contains(name) ? inputs.apply(name) : Sql.identifier(name);
    var notation = new Notation(stages.assignments(), sizes);
    BiFunction<String, Matrix, Sql> column =
        (name, value) ->
            notation.annotate(
                name,
                value,
                Sql.of("{} AS {}", Kernels.of(value, names, sizes::get), Sql.identifier(name)));
    List<Sql> operators = new ArrayList<>();
    for (List<Schedule.Assignment> stage : stages.list()) {
      List<Sql> columns =
          stage.stream().map(each -> column.apply(each.name(), each.value())).toList();
      operators.add(Sql.of("|> EXTEND\n  {}", Sql.join(",\n", columns)));
    }
    List<Sql> results = new ArrayList<>();
    stages.results().results().forEach((name, value) -> results.add(column.apply(name, value)));
    operators.add(Sql.of("|> SELECT\n  {}", Sql.join(",\n", results)));
    return Sql.join("\n", operators);
  }
}
