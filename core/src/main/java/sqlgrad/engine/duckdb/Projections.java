package sqlgrad.engine.duckdb;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import sqlgrad.codegen.Arithmetic;
import sqlgrad.codegen.Notation;
import sqlgrad.graph.Matrix;
import sqlgrad.graph.Program;
import sqlgrad.graph.Schedule;
import sqlgrad.graph.Stages;
import sqlgrad.sql.Sql;

/** A program as a chain of projections, whose named values are columns. */
final class Projections {
  private static final int PART = 40;

  private final Stages stages;
  private final Kernels kernels;
  private final Notation notation;
  private final List<String> matrices;
  private final Set<String> measured = new TreeSet<>();

  /** A size that is not given is a column, like the inputs. */
  Projections(Program program, Map<String, Integer> sizes) {
    stages = Kernels.stages(program);
    matrices =
        program.inputs().stream()
            .filter(input -> input.shape().rank() > 0)
            .map(Matrix::name)
            .toList();
    program.nodes().forEach(node -> measured.addAll(node.rows().times(node.columns()).symbols()));
    measured.removeAll(sizes.keySet());
    kernels = new Kernels(Sql::identifier, Arithmetic.sizes(sizes));
    notation = new Notation(stages.assignments(), sizes);
  }

  /**
   * Common table expressions that add the named values to the rows of {@code start}, and end in
   * {@code finish}. Planning time grows with their number times their columns, so each holds a
   * whole stage and drops the values that no later stage reads.
   */
  Sql stages() {
    return chain(0, stages.list().size(), Sql.identifier("start"), new LinkedHashSet<>(matrices));
  }

  /**
   * Like {@link #stages}, for a single row, which is cheap to materialise. A long program is cut
   * into parts that each see only their own values, so that planning and memory stay linear.
   */
  Sql stagesOfOneRow() {
    int count = stages.list().size();
    if (count <= 2 * PART) {
      return stages();
    }
    List<Sql> parts = new ArrayList<>();
    Map<String, Sql> partOf = new LinkedHashMap<>();
    for (int from = 0; from < count; from += PART) {
      parts.add(part(from, Math.min(count, from + PART), partOf));
    }
    parts.add(
        Sql.of(
            "finish AS (FROM start, {})",
            Sql.join(", ", partOf.values().stream().distinct().toList())));
    return Sql.join(",\n", parts);
  }

  /** {@code partOf} says which earlier part has each value, and gets this one's. */
  private Sql part(int from, int to, Map<String, Sql> partOf) {
    List<Schedule.Assignment> own =
        stages.list().subList(from, to).stream().flatMap(List::stream).toList();
    Set<String> given = new LinkedHashSet<>();
    own.forEach(value -> given.addAll(value.reads()));
    own.forEach(value -> given.remove(value.name()));
    List<Sql> sources =
        Stream.concat(
                Stream.of(Sql.identifier("start")),
                given.stream().filter(partOf::containsKey).map(partOf::get))
            .distinct()
            .toList();
    List<String> kept =
        own.stream()
            .map(Schedule.Assignment::name)
            .filter(stages.readAfter(to - 1)::contains)
            .toList();
    Sql name = Sql.identifier("part" + (from / PART + 1));
    kept.forEach(value -> partOf.put(value, name));
    return Sql.of(
        """
        {} AS MATERIALIZED (
          WITH given AS (SELECT {} FROM {}),
          {}
          SELECT {} FROM finish
        )
        """,
        name,
        names(Stream.concat(measured.stream(), given.stream()).toList()),
        Sql.join(", ", sources),
        chain(from, to, Sql.identifier("given"), new LinkedHashSet<>(given)),
        names(kept));
  }

  private static Sql names(Collection<String> names) {
    return Sql.join(", ", names, Sql::identifier);
  }

  private Sql chain(int from, int to, Sql start, Set<String> live) {
    List<Sql> tables = new ArrayList<>();
    Sql previous = start;
    for (int number = from; number < to; number++) {
      List<Schedule.Assignment> stage = stages.list().get(number);
      Set<String> needed = stages.readAfter(number);
      List<Sql> unread =
          live.stream().filter(name -> !needed.contains(name)).map(Sql::identifier).toList();
      live.retainAll(needed);
      stage.forEach(value -> live.add(value.name()));
      Sql table = Sql.identifier(number == to - 1 ? "finish" : "with_" + stage.get(0).name());
      tables.add(
          Sql.of(
              """
              {}{} AS (
                SELECT *{},
                  {}
                FROM {}
              )
              """,
              heading(number, number == from),
              table,
              unread.isEmpty() ? Sql.EMPTY : Sql.of(" EXCLUDE ({})", Sql.join(", ", unread)),
              Sql.join(",\n", stage, value -> column(value.name(), value.value())),
              previous));
      previous = table;
    }
    return tables.isEmpty() ? Sql.of("finish AS (FROM {})", start) : Sql.join(",\n", tables);
  }

  /** The lines that open a section, if this stage is its first. */
  private Sql heading(int stage, boolean first) {
    String section = stages.list().get(stage).get(0).section();
    String before = stage == 0 ? "" : stages.list().get(stage - 1).get(0).section();
    return section.equals(before)
        ? Sql.EMPTY
        : Sql.of((first ? "" : "\n") + "-- ==== " + section + " ====\n{}", Sql.EMPTY);
  }

  /** Every result, as a select list over {@code finish}. */
  Sql results() {
    List<Sql> columns = new ArrayList<>();
    stages.results().results().forEach((name, result) -> columns.add(column(name, result)));
    return Sql.join(",\n", columns);
  }

  private Sql column(String name, Matrix value) {
    return notation.annotate(
        name, value, Sql.of("{} AS {}", kernels.render(value), Sql.identifier(name)));
  }
}
