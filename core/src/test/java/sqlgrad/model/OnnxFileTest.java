package sqlgrad.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.ModelProto;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sqlgrad.engine.duckdb.DuckDbCalculator;
import sqlgrad.onnx.OnnxModel;
import sqlgrad.sql.SqlgradException;

/** A file that cannot be imported is refused with its cause. */
class OnnxFileTest {
  private static final DuckDbCalculator CALCULATOR = new DuckDbCalculator();

  @TempDir Path folder;

  @AfterAll
  static void close() {
    CALCULATOR.close();
  }

  private static Path file(String name) {
    return OnnxContract.FOLDER.resolve(name + ".onnx");
  }

  private static void read(Path file, String... features) {
    new OnnxModel(file, List.of(features), List.of(), null, CALCULATOR).forEach((table, row) -> {});
  }

  private Path changed(String name, Consumer<GraphProto.Builder> change) throws IOException {
    ModelProto.Builder model = ModelProto.parseFrom(Files.readAllBytes(file(name))).toBuilder();
    change.accept(model.getGraphBuilder());
    return Files.write(folder.resolve("changed.onnx"), model.build().toByteArray());
  }

  @Test
  void whatItLacksIsNamed() throws IOException {
    assertThatThrownBy(() -> read(file("convolution"))).hasMessageContaining("the operator Conv,");
    assertThatThrownBy(() -> read(file("torch_relu"), "a", "b"))
        .hasMessageContaining("has 4 inputs");
    assertThatThrownBy(() -> read(file("torch_relu"), "a", "b", "c", "A"))
        .hasMessageContaining("twice");
    assertThatThrownBy(() -> read(file("sklearn_columns"), "b", "a", "c", "d"))
        .hasMessageContaining("has the inputs [a, b, c, d], in that order");
    Path skipping =
        changed(
            "torch_relu",
            graph ->
                graph.getNodeBuilder(4).setOpType("Add").addInput(graph.getNode(2).getOutput(0)));
    assertThatThrownBy(() -> read(skipping)).hasMessageContaining("Add on two computed values");
    Path foreign = changed("torch_relu", graph -> graph.getNodeBuilder(2).setDomain("com.example"));
    assertThatThrownBy(() -> read(foreign)).hasMessageContaining("com.example.Relu");
    Path circle =
        changed(
            "torch_relu",
            graph -> graph.getNodeBuilder(2).setInput(0, graph.getNode(4).getOutput(0)));
    assertThatThrownBy(() -> read(circle)).hasMessageContaining("is damaged");
    Path unknown = changed("torch_relu", graph -> graph.getNodeBuilder(2).setInput(0, "a\nb"));
    assertThatThrownBy(() -> read(unknown)).hasMessageContaining("reads a?b,");
  }

  @Test
  void whatIsTooLargeIsRefusedUnread() throws IOException {
    Path claiming =
        changed(
            "torch_relu",
            graph ->
                graph.getInitializerBuilderList().forEach(tensor -> tensor.setDims(0, 1L << 40)));
    assertThatThrownBy(() -> read(claiming)).hasMessageContaining("the limit is 20,000,000");
    try (var sparse = new RandomAccessFile(claiming.toFile(), "rw")) {
      sparse.setLength(3L << 30);
    }
    assertThatThrownBy(() -> read(claiming)).hasMessageContaining("bytes of ONNX");
  }

  @Test
  void externalDataIsReadOnlyFromBesideTheFile() throws IOException {
    Path data = OnnxContract.FOLDER.resolve("torch_batch_norm.onnx.data").toAbsolutePath();
    Files.createSymbolicLink(folder.resolve("link"), data);
    for (String location :
        List.of(data.toString(), folder.relativize(data).toString(), "link", "missing")) {
      Path moved =
          changed(
              "torch_batch_norm",
              graph ->
                  graph.getInitializerBuilderList().stream()
                      .flatMap(tensor -> tensor.getExternalDataBuilderList().stream())
                      .filter(entry -> entry.getKey().equals("location"))
                      .forEach(entry -> entry.setValue(location)));
      assertThatThrownBy(() -> read(moved)).hasMessageContaining("must be a file beside it");
    }
  }

  @Test
  void aDamagedFileIsReadOrRefusedWithAMessage() throws IOException {
    var random = new Random(1);
    int refused = 0;
    for (String name :
        List.of(
            "torch_relu",
            "torch_smooth_14",
            "sklearn_binary",
            "sklearn_logistic",
            "sklearn_columns")) {
      byte[] whole = Files.readAllBytes(file(name));
      for (int trial = 0; trial < 200; trial++) {
        byte[] bytes =
            Arrays.copyOf(whole, trial % 10 == 0 ? random.nextInt(whole.length) + 1 : whole.length);
        bytes[random.nextInt(bytes.length)] ^= (byte) (1 << random.nextInt(8));
        Path damaged = Files.write(folder.resolve("damaged.onnx"), bytes);
        Throwable thrown = catchThrowable(() -> read(damaged));
        if (thrown != null) {
          refused++;
          assertThat(thrown)
              .isInstanceOf(SqlgradException.class)
              .hasMessageMatching("(?s).*(damaged.onnx|--).*");
        }
      }
    }
    assertThat(refused).isGreaterThan(300);
  }
}
