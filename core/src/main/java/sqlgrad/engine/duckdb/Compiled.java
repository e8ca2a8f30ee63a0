package sqlgrad.engine.duckdb;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import sqlgrad.graph.Matrix;
import sqlgrad.graph.Program;
import sqlgrad.graph.Schedule;
import sqlgrad.sql.Sql;

/** A program in DuckDB's terms, whose named values become columns or lambda variables. */
final class Compiled {
  private final Schedule schedule;
  private final Kernels kernels;

  /** Values that do not depend on each other, after the values that they do depend on. */
  private final List<List<Schedule.Assignment>> stages = new ArrayList<>();

  /**
   * Compiles a program.
   *
   * @param inputs how to read each input
   * @param sizes the dimensions that are known; the others are measured on the inputs
   */
  Compiled(Program program, Function<String, Sql> inputs, Map<String, ?> sizes) {
    Map<String, Sql> names = new HashMap<>();
    Map<String, Sql> lengths = new HashMap<>();
    sizes.forEach((symbol, size) -> lengths.put(symbol, Sql.of("{}", size)));
    for (Matrix input : program.inputs()) {
      Sql value = inputs.apply(input.name());
      names.put(input.name(), value);
      Sql line = input.rows().isOne() ? value : Sql.of("{}[1]", value);
      lengths.putIfAbsent(input.rows().toString(), Sql.of("len({})", value));
      lengths.putIfAbsent(input.columns().toString(), Sql.of("len({})", line));
    }
    kernels =
        new Kernels(
            name -> names.getOrDefault(name, Sql.identifier(name)),
            symbol -> requireNonNull(lengths.get(symbol), symbol));
    schedule = Schedule.of(program, Kernels::fusable);

    Map<String, Integer> ready = new HashMap<>();
    for (Schedule.Assignment assignment : schedule.assignments()) {
      int stage =
          Program.of("", assignment.value()).inputs().stream()
              .mapToInt(input -> ready.getOrDefault(input.name(), 0))
              .max()
              .orElse(0);
      if (stage == stages.size()) {
        stages.add(new ArrayList<>());
      }
      stages.get(stage).add(assignment);
      ready.put(assignment.name(), stage + 1);
    }
  }

  /** A result, in terms of the inputs and the named values. */
  Sql result(String name) {
    return kernels.render(schedule.results().result(name));
  }

  /** Every result, as a select list. */
  Sql results() {
    return Sql.join(
        ",\n",
        schedule.results().results().keySet().stream()
            .map(name -> Sql.of("{} AS {}", result(name), Sql.identifier(name)))
            .toList());
  }

  /**
   * Common table expressions that add the named values to the rows of {@code start}, and end in
   * {@code finish}. Planning time grows faster than their number, so each holds a whole stage.
   */
  Sql stages() {
    List<Sql> tables = new ArrayList<>();
    Sql previous = Sql.identifier("start");
    for (List<Schedule.Assignment> stage : stages) {
      List<Sql> columns =
          stage.stream()
              .map(a -> Sql.of("{} AS {}", kernels.render(a.value()), Sql.identifier(a.name())))
              .toList();
      Sql table = Sql.identifier("with_" + stage.get(0).name());
      tables.add(
          Sql.of(
              """
              {} AS (
                SELECT *,
                  {}
                FROM {}
              )
              """,
              table,
              Sql.join(",\n", columns),
              previous));
      previous = table;
    }
    tables.add(Sql.of("finish AS (FROM {})", previous));
    return Sql.join(",\n", tables);
  }

  /** A program of one result, as one expression. */
  Sql expression() {
    return around(result(schedule.results().results().keySet().iterator().next()));
  }

  /** Binds the named values around an expression, for a lambda, where no subquery can go. */
  Sql around(Sql expression) {
    if (schedule.assignments().isEmpty()) {
      return expression;
    }
    List<Sql> bindings = new ArrayList<>();
    for (Schedule.Assignment assignment : schedule.assignments()) {
      Sql name = Sql.identifier(assignment.name());
      bindings.add(
          Sql.of("list_transform([{}], lambda {}:", kernels.render(assignment.value()), name));
    }
    Sql closing = Sql.of(")[1]".repeat(bindings.size()));
    return Sql.of("{}\n{}{}", Sql.join("\n", bindings), expression, closing);
  }
}
