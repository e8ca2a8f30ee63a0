package sqlgrad.engine.spark;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sqlgrad.graph.Labels;
import sqlgrad.graph.Matrix;
import sqlgrad.graph.Op;
import sqlgrad.graph.Program;
import sqlgrad.graph.RandomGraph;
import sqlgrad.sql.Row;
import sqlgrad.sql.Sql;

class KernelsTest {
  private static final String INTERPRETED =
      "&spark.sql.shuffle.partitions=1&spark.sql.adaptive.enabled=false&spark.sql.codegen.factoryMode=NO_CODEGEN";

  @Test
  void computeWhatTheReferenceDoes(@TempDir Path warehouse) {
    var url = SparkUrl.parse("spark:local[2]?warehouse=" + warehouse + INTERPRETED);
    try (var engine = new Spark(url, null)) {
      for (int seed = 0; seed < Integer.getInteger("graphs", 20); seed++) {
        var graph = new RandomGraph(seed);
        Program program = graph.withGradients();
        if (program.nodes().stream().anyMatch(node -> node.op() == Op.SCATTER_ADD)) {
          assertThatThrownBy(() -> render(program)).hasMessageContaining("SCATTER_ADD");
          continue;
        }
        List<Sql> inputs = program.inputs().stream().map(input -> column(input, graph)).toList();
        Sql query =
            Sql.of("SELECT inline(array(struct({})))\n{}", Sql.join(", ", inputs), render(program));
        Row actual =
            engine
                .database()
                .withPipe(
                    query,
                    rows -> Results.rows(rows.schema(), rows.collectAsList().iterator()).next());
        graph.verify(actual::get);
      }
    }
  }

  @Test
  void labelsChangeOnlyNames() {
    Labels.assertIgnoredBy(KernelsTest::render);
  }

  private static Sql render(Program program) {
    return Pipeline.of(program, Sql::identifier, RandomGraph.SIZES);
  }

  private static Sql column(Matrix input, RandomGraph graph) {
    int rank = input.shape().rank();
    return Sql.of(
        "CAST({} AS " + "ARRAY<".repeat(rank) + "FLOAT" + ">".repeat(rank) + ") AS {}",
        graph.literal(input, "array({})"),
        Sql.identifier(input.name()));
  }
}
