package sqlgrad.engine.sqlserver;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import sqlgrad.graph.Dimension;
import sqlgrad.graph.Matrix;
import sqlgrad.graph.Program;
import sqlgrad.nn.CompiledLayer;
import sqlgrad.nn.Layer;
import sqlgrad.nn.Objective;
import sqlgrad.sql.Name;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;

/**
 * One example's forward pass, with a statement for each kind of layer that turns the array in
 * {@code @flow} into the next. A matrix that is read once is a subquery of its reader. One that is
 * read more often is kept as an array, so that it is not computed again.
 */
final class RowKernels {
  private final Name schema;
  private final Map<String, Sql> matrices = new HashMap<>();
  private final List<Sql> steps = new ArrayList<>();

  private RowKernels(Name schema) {
    this.schema = schema;
  }

  /** Fills in the arms of {@code nn_answer}. */
  static Template fill(Template answer, Name schema) {
    List<Sql> layers =
        CompiledLayer.numeric().stream()
            .map(
                layer ->
                    new RowKernels(schema)
                        .arm(layer.kind(), layer.forward().only("output"), "input"))
            .toList();
    List<Sql> objectives =
        Stream.of(Objective.values())
            .map(
                objective ->
                    new RowKernels(schema)
                        .arm(objective, objective.compile().only("prediction"), "output"))
            .toList();
    return answer
        .with("forward", Sql.join("\n", layers))
        .with("prediction", Sql.join("\n", objectives));
  }

  private Sql arm(Object kind, Program batch, String input) {
    Program program = batch.resize(Map.of(Layer.BATCH.toString(), Dimension.ONE));
    for (Matrix parameter : program.inputs()) {
      matrices.put(
          parameter.name(),
          Sql.of(
              "(SELECT i, j, value FROM {}.nn_version_tensor WHERE version = @version AND layer = @layer AND parameter = {})",
              schema,
              parameter.name()));
    }
    matrices.put(input, cells(Sql.of("@flow")));
    Function<String, Sql> sizes = size -> Sql.of("@{}", Sql.identifier(size));
    Sql series = Sql.of("{}.nn_series", schema);
    List<String> reads = new ArrayList<>();
    new Kernels(program, Sql::identifier, sizes, series, query -> reads.addAll(query.reads()));
    new Kernels(
        program,
        name -> requireNonNull(matrices.get(name), name),
        sizes,
        series,
        query -> place(query, Collections.frequency(reads, query.name())));
    return Sql.of(
        "IF @kind = {}\n  SELECT @flow = {} FROM (SELECT 1 AS one) AS start\n  {};",
        kind,
        Sql.identifier("nn_" + program.results().keySet().iterator().next()),
        Sql.join("\n", steps));
  }

  private void place(Kernels.Query query, int readers) {
    if (readers == 1) {
      matrices.put(query.name(), Sql.of("(\n  {}\n)", query.select()));
      return;
    }
    Sql array = Sql.identifier("nn_" + query.name());
    matrices.put(query.name(), cells(array));
    steps.add(
        Sql.of(
            """
            CROSS APPLY (SELECT TOP (1) {}.nn_array((
              SELECT ',' + {}.nn_numeral(value) AS c FROM (
                {}
              ) AS cells ORDER BY j FOR XML PATH('')
            )) AS {}) AS {}_step
            """,
            schema,
            schema,
            query.select(),
            array,
            array));
  }

  private Sql cells(Sql array) {
    return Sql.of("(SELECT 0 AS i, j, value FROM {}.nn_cells({}))", schema, array);
  }
}
