package sqlgrad.onnx;

import ai.onnx.proto.OnnxMl.AttributeProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import com.google.protobuf.ByteString;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One operation of an ONNX graph. An input or an attribute that it lacks is empty. */
record Node(NodeProto proto) {
  /** An operator of another domain has that before its name, so that it passes for none of ours. */
  String operator() {
    return proto.getDomain().matches("|ai\\.onnx(\\.ml)?")
        ? proto.getOpType()
        : proto.getDomain() + "." + proto.getOpType();
  }

  boolean is(String... operators) {
    return List.of(operators).contains(operator());
  }

  List<String> inputs() {
    return proto.getInputList();
  }

  String input(int place) {
    return place < proto.getInputCount() ? proto.getInput(place) : "";
  }

  long integer(String name, long otherwise) {
    return attribute(name).map(AttributeProto::getI).orElse(otherwise);
  }

  float number(String name, float otherwise) {
    return attribute(name).map(AttributeProto::getF).orElse(otherwise);
  }

  String text(String name, String otherwise) {
    return attribute(name).map(found -> found.getS().toStringUtf8()).orElse(otherwise);
  }

  float[] numbers(String name) {
    List<Float> listed = attribute(name).map(AttributeProto::getFloatsList).orElse(List.of());
    float[] numbers = new float[listed.size()];
    for (int k = 0; k < numbers.length; k++) {
      numbers[k] = listed.get(k);
    }
    return numbers;
  }

  /** The value of a Constant. */
  Optional<TensorProto> tensor() {
    return attribute("value")
        .map(AttributeProto::getT)
        .or(
            () ->
                attribute("value_float")
                    .map(
                        found ->
                            TensorProto.newBuilder()
                                .setDataType(TensorProto.DataType.FLOAT_VALUE)
                                .addFloatData(found.getF())
                                .build()));
  }

  /** The classes that it names, as numbers or as texts. */
  List<String> labels() {
    return proto.getAttributeList().stream()
        .filter(found -> found.getName().startsWith("classlabels_"))
        .flatMap(
            found ->
                Stream.concat(
                    found.getIntsList().stream().map(String::valueOf),
                    found.getStringsList().stream().map(ByteString::toStringUtf8)))
        .toList();
  }

  private Optional<AttributeProto> attribute(String name) {
    return proto.getAttributeList().stream()
        .filter(found -> found.getName().equals(name))
        .findFirst();
  }
}
