package sqlgrad.onnx;

import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.StringStringEntryProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import ai.onnx.proto.OnnxMl.ValueInfoProto;
import com.google.protobuf.InvalidProtocolBufferException;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import sqlgrad.model.option.Limit;
import sqlgrad.sql.SqlgradException;

/** An ONNX file's nodes by the names of their outputs, and the values of its constants. */
final class OnnxFile {
  /** Elements in the order of their rows. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared or changed.
  record Tensor(List<Long> shape, float[] elements) {}

  private final Path path;
  private final ModelProto model;
  private final Map<String, Node> producers = new HashMap<>();
  private final Map<String, TensorProto> constants = new HashMap<>();
  private final Map<String, ValueInfoProto> inputs = new HashMap<>();
  private long elementsRead;

  OnnxFile(Path path) {
    this.path = path;
    this.model = parse();
    GraphProto graph = model.getGraph();
    if (graph.getOutputCount() == 0) {
      throw damaged("it has no graph");
    }
    graph.getInputList().forEach(input -> inputs.put(input.getName(), input));
    graph.getInitializerList().forEach(tensor -> constants.put(tensor.getName(), tensor));
    for (NodeProto proto : graph.getNodeList()) {
      var node = new Node(proto);
      // Nodes come in order, so a walk back from the output cannot go round in a circle.
      for (String input : proto.getInputList()) {
        if (!input.isEmpty() && !producers.containsKey(input) && !isGiven(input)) {
          throw damaged("a node reads " + input + ", which nothing before it gives");
        }
      }
      for (String output : proto.getOutputList()) {
        if (!output.isEmpty() && (isGiven(output) || producers.put(output, node) != null)) {
          throw damaged("it gives " + output + " twice");
        }
      }
      for (String output : proto.getOutputList()) {
        stored(node).ifPresent(tensor -> constants.put(output, tensor));
      }
    }
  }

  private boolean isGiven(String name) {
    return constants.containsKey(name) || input(name).isPresent();
  }

  /** The constant that a node gives as it is. */
  private Optional<TensorProto> stored(Node node) {
    return node.is("Constant")
        ? node.tensor()
        : Optional.of(node)
            .filter(same -> same.is("Identity", "Cast", "CastLike"))
            .map(same -> constants.get(same.input(0)));
  }

  private ModelProto parse() {
    try (InputStream bytes = Files.newInputStream(path)) {
      Limit.ONNX.check(Files.size(path), path.toString());
      return ModelProto.parseFrom(bytes);
    } catch (InvalidProtocolBufferException e) {
      throw new SqlgradException(path + " is no ONNX file, or is damaged or cut off.", e);
    } catch (IOException e) {
      throw new SqlgradException(
          Files.exists(path)
              ? path + " cannot be read: " + e.getMessage()
              : "there is no file " + path + ".",
          e);
    }
  }

  String title() {
    return path.toString();
  }

  boolean isFromScikitLearn() {
    return model.getProducerName().equals("skl2onnx");
  }

  List<String> outputs() {
    return model.getGraph().getOutputList().stream().map(ValueInfoProto::getName).toList();
  }

  /** The names of the inputs that are no constants, in order. */
  List<String> inputs() {
    return model.getGraph().getInputList().stream()
        .map(ValueInfoProto::getName)
        .filter(name -> !constants.containsKey(name))
        .toList();
  }

  Optional<ValueInfoProto> input(String name) {
    return Optional.ofNullable(inputs.get(name));
  }

  Optional<Node> producer(String name) {
    return Optional.ofNullable(producers.get(name));
  }

  boolean isConstant(String name) {
    return constants.containsKey(name)
        || producer(name)
            .filter(node -> node.is("Transpose") && constants.containsKey(node.input(0)))
            .isPresent();
  }

  /** A constant of one element. */
  Optional<Float> scalar(String name) {
    return Optional.ofNullable(constants.get(name))
        .filter(tensor -> tensor.getDimsList().stream().allMatch(size -> size == 1))
        .map(tensor -> read(tensor).elements[0]);
  }

  Tensor constant(String name) {
    if (!isConstant(name)) {
      throw refusal("its value " + name + " is computed, where a constant must stand");
    }
    return constants.containsKey(name)
        ? read(constants.get(name))
        : transposed(constant(producer(name).orElseThrow().input(0)));
  }

  /** The elements of a constant that lists classes. */
  List<String> labels(String name) {
    TensorProto tensor = constants.getOrDefault(name, TensorProto.getDefaultInstance());
    return tensor.getDataType() == DataType.STRING_VALUE
        ? tensor.getStringDataList().stream().map(text -> text.toStringUtf8()).toList()
        : Stream.concat(tensor.getInt64DataList().stream(), tensor.getInt32DataList().stream())
            .map(String::valueOf)
            .toList();
  }

  Tensor transposed(Tensor matrix) {
    if (matrix.shape.size() != 2) {
      throw refusal("it has a weight of the shape " + matrix.shape + ", which is no matrix");
    }
    int rows = matrix.shape.get(0).intValue();
    int columns = matrix.shape.get(1).intValue();
    float[] elements = new float[matrix.elements.length];
    for (int k = 0; k < elements.length; k++) {
      elements[k % columns * rows + k / columns] = matrix.elements[k];
    }
    return new Tensor(List.of((long) columns, (long) rows), elements);
  }

  private Tensor read(TensorProto tensor) {
    long count = 1;
    for (long size : tensor.getDimsList()) {
      if (size < 1) {
        throw damaged("its tensor " + tensor.getName() + " has a size of " + size);
      }
      count =
          Limit.PARAMETERS.check(
              count * Limit.PARAMETERS.check(size, path.toString()), path.toString());
    }
    elementsRead += count > 1 ? count : 0;
    Limit.PARAMETERS.check(elementsRead, path.toString());
    float[] elements = new float[(int) count];
    int width =
        switch (tensor.getDataType()) {
          case DataType.FLOAT_VALUE -> Float.BYTES;
          case DataType.DOUBLE_VALUE, DataType.INT64_VALUE -> Long.BYTES;
          default ->
              throw refusal(
                  "its tensor "
                      + tensor.getName()
                      + " is not of 32 or 64 bits. Export the model as float32");
        };
    ByteBuffer bytes =
        (tensor.getDataLocation() == TensorProto.DataLocation.EXTERNAL
                ? external(tensor, elements.length * width)
                : tensor.getRawData().asReadOnlyByteBuffer())
            .order(ByteOrder.LITTLE_ENDIAN);
    List<? extends Number> listed =
        width == Float.BYTES
            ? tensor.getFloatDataList()
            : tensor.getDataType() == DataType.DOUBLE_VALUE
                ? tensor.getDoubleDataList()
                : tensor.getInt64DataList();
    if (listed.size() != count && bytes.remaining() != count * width) {
      throw damaged("its tensor " + tensor.getName() + " does not fit its shape");
    }
    for (int k = 0; k < count; k++) {
      elements[k] =
          listed.size() == count
              ? listed.get(k).floatValue()
              : width == Float.BYTES
                  ? bytes.getFloat()
                  : tensor.getDataType() == DataType.DOUBLE_VALUE
                      ? (float) bytes.getDouble()
                      : (float) bytes.getLong();
    }
    return new Tensor(tensor.getDimsList(), elements);
  }

  /** A file could name any other, so only one that really lies in the same folder is read. */
  private ByteBuffer external(TensorProto tensor, int length) {
    Map<String, String> where = new HashMap<>();
    for (StringStringEntryProto entry : tensor.getExternalDataList()) {
      where.put(entry.getKey(), entry.getValue());
    }
    String location = where.getOrDefault("location", "");
    try {
      Path folder = path.toAbsolutePath().resolveSibling(".").toRealPath();
      Path data = folder.resolve(location).normalize();
      if (!folder.equals(data.getParent())
          || !Files.isRegularFile(data, LinkOption.NOFOLLOW_LINKS)) {
        throw refusal("its weights are in \"" + location + "\", which must be a file beside it");
      }
      try (var file = new RandomAccessFile(data.toFile(), "r")) {
        byte[] bytes = new byte[length];
        file.seek(Long.parseLong(where.getOrDefault("offset", "0")));
        file.readFully(bytes);
        return ByteBuffer.wrap(bytes);
      }
    } catch (IOException | NumberFormatException | InvalidPathException e) {
      throw new SqlgradException(
          path + " has its weights in \"" + location + "\", which is cut off or cannot be read.",
          e);
    }
  }

  SqlgradException refusal(String why) {
    return new SqlgradException(path + " cannot be imported: " + oneLine(why) + ".");
  }

  SqlgradException damaged(String how) {
    return new SqlgradException(path + " is damaged: " + oneLine(how) + ".");
  }

  /** The names in a file may hold anything. */
  private static String oneLine(String text) {
    return text.replaceAll("\\p{Cc}", "?");
  }
}
