package sqlgrad.engine.sqlserver;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import sqlgrad.graph.Program;
import sqlgrad.nn.Chain;
import sqlgrad.sql.Name;
import sqlgrad.sql.Sql;

/**
 * A network as one query, which a view can hold. A matrix that is read once is a subquery of its
 * reader. One that is read more often is kept as an array, so that it is not computed again.
 */
final class ScoringQuery {
  private final Name schema;
  private final Map<String, Sql> matrices = new HashMap<>();
  private final List<Sql> steps = new ArrayList<>();

  private ScoringQuery(Name schema) {
    this.schema = schema;
  }

  /** Adds {@code nn_output} to rows that have {@code nn_input}. */
  static Sql of(Name schema, Chain chain, Sql version, Sql rows) {
    return new ScoringQuery(schema).write(chain, version, rows);
  }

  private Sql write(Chain chain, Sql version, Sql rows) {
    matrices.put("input", cells("nn_input"));
    for (Chain.Tensor tensor : chain.tensors()) {
      matrices.put(
          tensor.input().name(),
          Sql.of(
              "(SELECT i, j, value FROM {}.nn_version_tensor WHERE version = nn_version AND layer = {} AND parameter = {})",
              schema,
              tensor.layer(),
              tensor.parameter()));
    }
    Program program = Program.of("output", chain.example().result("prediction"));
    Function<String, Sql> sizes = size -> Sql.of("{}", chain.sizes().get(size));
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
        "SELECT nn_rows.*, nn_output FROM (\n  {}\n) AS nn_rows\nCROSS JOIN (SELECT {} AS nn_version) AS nn_answering\n{}",
        rows,
        version,
        Sql.join("\n", steps));
  }

  private void place(Kernels.Query query, int readers) {
    if (readers == 1) {
      matrices.put(query.name(), Sql.of("(\n  {}\n)", query.select()));
      return;
    }
    Sql array = Sql.identifier("nn_" + query.name());
    matrices.put(query.name(), cells(array.toString()));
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

  private Sql cells(String array) {
    return Sql.of("(SELECT 0 AS i, j, value FROM {}.nn_cells({}))", schema, Sql.identifier(array));
  }
}
