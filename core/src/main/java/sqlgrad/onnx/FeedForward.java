package sqlgrad.onnx;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import ai.onnx.proto.OnnxMl.TensorShapeProto;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import sqlgrad.nn.Activation;
import sqlgrad.onnx.OnnxFile.Tensor;
import sqlgrad.onnx.Step.Activate;
import sqlgrad.onnx.Step.Elementwise;
import sqlgrad.onnx.Step.Operation;
import sqlgrad.onnx.Step.Product;
import sqlgrad.sql.SqlgradException;

/** The one path from an ONNX graph's input to its output, found by walking back along it. */
final class FeedForward {
  private static final int MOST_NODES = 1_000;

  private final OnnxFile file;
  private final Deque<Step> steps = new ArrayDeque<>();
  private final List<String> columns = new ArrayList<>();
  private List<String> labels = List.of();
  private List<Long> inputShape = List.of();
  private float[] imputed = {};
  private boolean endsInSoftmax;
  private boolean isNormalised;

  FeedForward(OnnxFile file) {
    this.file = file;
    List<String> outputs = file.outputs();
    // skl2onnx gives a classifier's label, and then its probabilities.
    if (outputs.size() > (file.isFromScikitLearn() ? 2 : 1)) {
      throw file.refusal("it has " + outputs.size() + " outputs, and a model has one");
    }
    String value = outputs.get(outputs.size() - 1);
    for (int nodes = 0; file.producer(value).isPresent(); nodes++) {
      if (nodes > MOST_NODES) {
        throw file.refusal("it has over " + MOST_NODES + " operators in a row");
      }
      Optional<Formulas.Match> spelt = new Formulas(file).match(value);
      spelt.ifPresent(match -> add(new Activate(match.activation())));
      value =
          spelt.isPresent() ? spelt.get().input() : takeBack(file.producer(value).orElseThrow());
    }
    if (columns.isEmpty()) {
      inputShape = shapeOf(value);
    }
    if (labels.isEmpty() && outputs.size() == 2) {
      labels = lookedUp(outputs.get(0));
    }
  }

  List<Step> steps() {
    return List.copyOf(steps);
  }

  /** Its classes, if the file names them. */
  List<String> labels() {
    return labels;
  }

  /** The names of its inputs, if each is one number. */
  List<String> columns() {
    return columns;
  }

  /** What takes the place of each missing input, if anything does. */
  float[] imputed() {
    return imputed;
  }

  /** Whether it may give each example this many numbers. The first size is usually the batch's. */
  boolean takes(int width) {
    List<Long> row = inputShape.stream().skip(1).toList();
    return !columns.isEmpty()
        ? columns.size() == width
        : inputShape.isEmpty()
            || row.contains(0L)
            || product(row) == width
            || (inputShape.size() == 1 && product(inputShape) == width);
  }

  private static long product(List<Long> sizes) {
    return sizes.stream().reduce(1L, (a, b) -> a * b);
  }

  private List<Long> shapeOf(String input) {
    return file
        .input(input)
        .orElseThrow(() -> file.refusal("its output does not come from an input"))
        .getType()
        .getTensorType()
        .getShape()
        .getDimList()
        .stream()
        .map(TensorShapeProto.Dimension::getDimValue)
        .toList();
  }

  /** Puts a node's steps before those so far, and returns the value that it reads. */
  private String takeBack(Node node) {
    switch (node.operator()) {
      // The widths are checked later, so a change of shape that mixes rows cannot pass.
      case "Identity", "Dropout", "Flatten", "Reshape", "Squeeze", "Unsqueeze" -> {}
      case "Cast" ->
          require(
              node,
              List.of(DataType.FLOAT_VALUE, DataType.DOUBLE_VALUE)
                  .contains((int) node.integer("to", 0)),
              "to a type that is no float");
      case "Gemm" -> {
        require(
            node,
            node.number("alpha", 1) == 1
                && node.number("beta", 1) == 1
                && node.integer("transA", 0) == 0,
            "with alpha, beta or transA");
        if (!node.input(2).isEmpty()) {
          add(new Elementwise(Operation.ADD, row(node, 2)));
        }
        multiplyBy(node, node.integer("transB", 0) == 0);
      }
      case "MatMul" -> multiplyBy(node, true);
      case "Add", "Sub", "Mul", "Div" -> {
        return arithmetic(node);
      }
      case "BatchNormalization" -> {
        require(
            node,
            node.integer("training_mode", 0) == 0,
            "in training mode. Call eval() before you export");
        add(new Elementwise(Operation.ADD, row(node, 2)));
        add(new Elementwise(Operation.MULTIPLY, row(node, 1)));
        add(new Elementwise(Operation.DIVIDE_BY_ROOT, row(node, 4), node.number("epsilon", 1e-5f)));
        add(new Elementwise(Operation.SUBTRACT, row(node, 3)));
      }
      case "Scaler" -> {
        add(new Elementwise(Operation.MULTIPLY, node.numbers("scale")));
        add(new Elementwise(Operation.SUBTRACT, node.numbers("offset")));
      }
      case "Imputer" -> {
        require(
            node,
            Float.isNaN(node.number("replaced_value_float", 0)),
            "for another value than NaN");
        imputed = node.numbers("imputed_value_floats");
      }
      case "Softmax", "LogSoftmax" -> {
        require(node, steps.isEmpty() && !endsInSoftmax, "before its last layer");
        require(node, Math.abs(node.integer("axis", 1)) == 1, "across its rows");
        endsInSoftmax = true;
      }
      case "ZipMap" -> labels = node.labels();
      case "Normalizer" -> {
        require(
            node,
            steps.isEmpty() && node.text("norm", "").equals("L1"),
            "on anything but probabilities");
        isNormalised = true;
      }
      case "LinearRegressor" -> {
        require(node, node.integer("targets", 1) == 1, "with several targets");
        require(node, node.text("post_transform", "NONE").equals("NONE"), "with a post_transform");
        linear(node, 1, 0);
      }
      case "LinearClassifier" -> classify(node);
      case "Concat", "FeatureVectorizer" -> {
        return concatenated(node);
      }
      default -> add(activation(node));
    }
    return node.input(0);
  }

  private Activate activation(Node node) {
    return switch (node.operator()) {
      case "Relu" -> new Activate(Activation.RELU);
      case "Tanh" -> new Activate(Activation.TANH);
      case "Sigmoid" -> new Activate(Activation.SIGMOID);
      case "Softplus" -> new Activate(Activation.SOFTPLUS);
      case "LeakyRelu" -> new Activate(Activation.PRELU, node.number("alpha", 0.01f));
      case "PRelu" -> new Activate(Activation.PRELU, row(node, 1));
      case "Gelu" ->
          new Activate(
              node.text("approximate", "").equals("tanh") ? Activation.GELU_TANH : Activation.GELU);
      case "Elu", "Swish" -> {
        require(node, node.number("alpha", 1) == 1, "with another alpha than 1");
        yield new Activate(node.is("Elu") ? Activation.ELU : Activation.SILU);
      }
      case "Selu" -> {
        require(
            node,
            Math.abs(node.number("alpha", 1.67326f) - 1.67326f)
                    + Math.abs(node.number("gamma", 1.0507f) - 1.0507f)
                < 1e-4,
            "with other constants than the usual");
        yield new Activate(Activation.SELU);
      }
      default -> throw lacking(node, "");
    };
  }

  private String arithmetic(Node node) {
    int constant = file.isConstant(node.input(1)) ? 1 : 0;
    require(node, file.isConstant(node.input(constant)), "on two computed values");
    require(node, constant == 1 || node.is("Add", "Mul"), "with a constant first");
    Operation operation =
        switch (node.operator()) {
          case "Add" -> Operation.ADD;
          case "Sub" -> Operation.SUBTRACT;
          case "Mul" -> Operation.MULTIPLY;
          default -> Operation.DIVIDE;
        };
    add(new Elementwise(operation, row(node, constant)));
    return node.input(1 - constant);
  }

  private void multiplyBy(Node node, boolean hasRowPerInput) {
    Tensor given = file.constant(node.input(1));
    Tensor weight = hasRowPerInput ? file.transposed(given) : given;
    require(node, weight.shape().size() == 2, "with a weight that is no matrix");
    add(new Product(weight.elements(), weight.shape().get(1).intValue()));
  }

  /** Of two classes, a logistic model has a row for each, and the first is the second negated. */
  private void classify(Node node) {
    labels = node.labels();
    String transform = node.text("post_transform", "NONE");
    boolean logistic = transform.equals("LOGISTIC") && labels.size() == 2;
    require(
        node,
        logistic || transform.matches("NONE|SOFTMAX"),
        "with the post_transform " + transform + " on " + labels.size() + " classes");
    int rows = node.numbers("intercepts").length;
    if (logistic) {
      add(new Activate(Activation.SIGMOID));
    }
    endsInSoftmax = transform.equals("SOFTMAX");
    linear(node, rows, logistic ? rows - 1 : 0);
  }

  private void linear(Node node, int rows, int firstKept) {
    float[] weight = node.numbers("coefficients");
    float[] bias = node.numbers("intercepts");
    if (rows == 0 || weight.length == 0 || weight.length % rows != 0) {
      throw file.damaged("its coefficients do not fit its intercepts");
    }
    int inputs = weight.length / rows;
    if (bias.length > 0) {
      add(new Elementwise(Operation.ADD, Arrays.copyOfRange(bias, firstKept, bias.length)));
    }
    add(new Product(Arrays.copyOfRange(weight, firstKept * inputs, weight.length), inputs));
  }

  /** Either columns side by side, or the probabilities 1 - p and p. */
  private String concatenated(Node node) {
    Optional<Node> complement =
        file.producer(node.input(0))
            .filter(first -> first.is("Sub") && first.input(1).equals(node.input(1)))
            .filter(first -> file.scalar(first.input(0)).equals(Optional.of(1f)));
    if (steps.isEmpty() && node.inputs().size() == 2 && complement.isPresent()) {
      return node.input(1);
    }
    for (String input : node.inputs()) {
      String uncast =
          file.producer(input)
              .filter(cast -> cast.is("Cast"))
              .map(cast -> cast.input(0))
              .orElse(input);
      require(
          node,
          file.input(uncast).isPresent() && product(shapeOf(uncast).stream().skip(1).toList()) == 1,
          "on more than single columns"
              + file.producer(uncast).map(other -> ", after " + other.operator()).orElse(""));
      columns.add(uncast);
    }
    return "";
  }

  /** Without a ZipMap, the classes are a constant in which the label is looked up. */
  private List<String> lookedUp(String label) {
    Optional<Node> node = file.producer(label);
    while (node.isPresent() && !node.get().is("ArrayFeatureExtractor")) {
      node = file.producer(node.get().input(0));
    }
    return node.map(found -> file.labels(found.input(0))).orElse(List.of());
  }

  private float[] row(Node node, int input) {
    Tensor constant = file.constant(node.input(input));
    List<Long> shape = constant.shape();
    require(
        node,
        shape.isEmpty() || shape.get(shape.size() - 1) == constant.elements().length,
        "with a constant that is no row");
    return constant.elements();
  }

  private void add(Step step) {
    if (imputed.length > 0) {
      throw file.refusal("it has the operator Imputer after another");
    } else if (isNormalised && steps.isEmpty() && !endsInSoftmax && !isSigmoid(step)) {
      throw file.refusal("it has the operator Normalizer on anything but probabilities");
    }
    steps.addFirst(step);
  }

  private static boolean isSigmoid(Step step) {
    return step instanceof Activate activate && activate.activation() == Activation.SIGMOID;
  }

  boolean endsInSoftmax() {
    return endsInSoftmax;
  }

  /** Whether its last step gives the probability of one class. */
  boolean endsInSigmoid() {
    return !endsInSoftmax && !steps.isEmpty() && isSigmoid(steps.getLast());
  }

  private void require(Node node, boolean holds, String otherwise) {
    if (!holds) {
      throw lacking(node, " " + otherwise);
    }
  }

  private SqlgradException lacking(Node node, String how) {
    return file.refusal(
        "it has the operator " + node.operator() + (how.isEmpty() ? ", which sqlgrad lacks" : how));
  }
}
