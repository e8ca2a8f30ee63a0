package sqlgrad.engine.postgres;

import static java.util.function.Function.identity;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import sqlgrad.graph.Labels;
import sqlgrad.graph.Matrix;
import sqlgrad.graph.Program;
import sqlgrad.graph.RandomGraph;
import sqlgrad.model.Server;
import sqlgrad.nn.CompiledLayer;
import sqlgrad.nn.Layer;
import sqlgrad.sql.Database;
import sqlgrad.sql.Row;
import sqlgrad.sql.Sql;

class KernelsTest {
  private static final String PGVECTOR = "SQLGRAD_TEST_POSTGRES";

  @Test
  void plainArraysComputeWhatTheReferenceDoes() throws SQLException {
    try (Server.Tenant tenant = Server.plain().newTenant()) {
      verify(tenant);
    }
  }

  @Test
  @EnabledIfEnvironmentVariable(named = PGVECTOR, matches = ".+")
  void pgvectorComputesWhatTheReferenceDoes() throws SQLException {
    try (Server.Tenant tenant = new Server(System.getenv(PGVECTOR)).newTenant()) {
      tenant.addPgvector();
      verify(tenant);
    }
  }

  @Test
  void labelsChangeOnlyNames() {
    Labels.assertIgnoredBy(program -> Block.of(lowered(program), sizes(), identity()));
  }

  /** A mask is still known to be one after the forward pass has saved it for the backward pass. */
  @Test
  void labelsChangeOnlyNamesAcrossTheCutOfALayer() {
    Layer relu = Layer.ofKind("dense_relu").orElseThrow();
    Labels.assertSameCode(
        label ->
            Block.of(
                CompiledLayer.of(relu, node -> Kernels.lower(node).named(label)).backward(),
                Map.of(),
                identity()));
  }

  private static void verify(Server.Tenant tenant) {
    try (var engine = new Postgres(PostgresUrl.parse(tenant.owner(), Map.of()).connect(), null)) {
      Database database = engine.database();
      database.transaction(
          () -> {
            database.execute(Postgres.script(null).sql());
            return true;
          });
      for (int seed = 0; seed < Integer.getInteger("graphs", 100); seed++) {
        var graph = new RandomGraph(seed);
        Program program = graph.withGradients();
        List<String> names = List.copyOf(program.results().keySet());
        List<Row> results = run(database, seed % 2 == 0 ? program : lowered(program), graph);
        graph.verify(
            name ->
                Arrays.stream(results.get(names.indexOf(name)).vector("cells")).boxed().toList());
      }
    }
  }

  /** Returns a row with the {@code cells} of each result. */
  private static List<Row> run(Database database, Program program, RandomGraph graph) {
    List<Sql> variables = new ArrayList<>();
    for (Matrix input : program.inputs()) {
      double[][] value = graph.values.get(input.name());
      List<Sql> rows =
          Arrays.stream(value)
              .map(row -> Sql.of("nn_pack({})", Sql.array(Arrays.stream(row).boxed().toList())))
              .toList();
      variables.add(
          input.shape().rank() == 0
              ? Sql.of("{} float8 := {};", Sql.identifier(input.name()), value[0][0])
              : Sql.of("{} nn_matrix := {};", Sql.identifier(input.name()), Sql.array(rows)));
    }
    database.execute(
        Sql.of(
            "CREATE OR REPLACE FUNCTION graph() RETURNS nn_matrix[] LANGUAGE plpgsql SET jit = off AS $$\nDECLARE {} BEGIN\n{}\nEND $$",
            Sql.join("\n", variables),
            Block.of(program, sizes(), Block::array)));
    return database
        .rows(
            Sql.of(
                "SELECT ARRAY(SELECT unnest(unnest(m)::real[])) AS cells FROM (SELECT unnest(graph()) AS m) AS results"))
        .list();
  }

  private static Program lowered(Program program) {
    return program.rewrite((original, node) -> Kernels.lower(node));
  }

  private static Map<String, Sql> sizes() {
    Map<String, Sql> sizes = new HashMap<>();
    RandomGraph.SIZES.forEach((symbol, size) -> sizes.put(symbol, Sql.of("{}", size)));
    return sizes;
  }
}
