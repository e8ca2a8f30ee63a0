package sqlgrad.engine.spark;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import sqlgrad.graph.Matrix;
import sqlgrad.graph.Program;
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
    Stages stages = Stages.of(program, (operand, user) -> true);
    Set<String> given = Stages.reads(program).collect(toSet());
    Function<String, Sql> names =
        name -> given.contains(name) ? inputs.apply(name) : Sql.identifier(name);
    Function<Matrix, Sql> kernels =
        kernel ->
            Kernels.of(
                kernel, names, symbol -> Sql.of("{}", requireNonNull(sizes.get(symbol), symbol)));
    List<Sql> operators = new ArrayList<>();
    for (List<Schedule.Assignment> stage : stages.list()) {
      operators.add(Sql.of("|> EXTEND\n  {}", columns(kernels, stage.stream())));
    }
    Stream<Schedule.Assignment> results =
        stages.results().results().entrySet().stream()
            .map(result -> new Schedule.Assignment(result.getKey(), result.getValue()));
    operators.add(Sql.of("|> SELECT\n  {}", columns(kernels, results)));
    return Sql.join("\n", operators);
  }

  private static Sql columns(Function<Matrix, Sql> kernels, Stream<Schedule.Assignment> values) {
    return Sql.join(
        ",\n",
        values
            .map(
                value ->
                    Sql.of("{} AS {}", kernels.apply(value.value()), Sql.identifier(value.name())))
            .toList());
  }
}
