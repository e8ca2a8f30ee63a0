package sqlgrad.onnx;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import sqlgrad.nn.Activation;

/** Knows the activations that exporters write out as several operators. */
record Formulas(OnnxFile file) {
  /** An activation, and the value that it is applied to. */
  record Match(Activation activation, String input) {}

  /** The terms of each sum and the factors of each product are in alphabetical order. */
  private static final Map<String, Activation> KNOWN =
      Map.of(
          "Mul(Sigmoid(x),x)", Activation.SILU,
          "Where(Greater(x,20.000),x,Softplus(x))", Activation.SOFTPLUS,
          "Mul(0.50000,Add(1.0000,Erf(Div(x,1.4142))),x)", Activation.GELU,
          "Mul(0.50000,Add(1.0000,Erf(Mul(0.70711,x))),x)", Activation.GELU,
          "Mul(0.50000,Add(1.0000,Tanh(Mul(0.79788,Add(Mul(0.044715,x,x,x),x)))),x)",
              Activation.GELU_TANH,
          "Mul(0.50000,Add(1.0000,Tanh(Mul(0.79788,Add(Mul(0.044715,Pow(x,3.0000)),x)))),x)",
              Activation.GELU_TANH);

  private static final int DEEPEST = 9;

  /** The activation that gives this value, if it is one of those. */
  Optional<Match> match(String value) {
    return operands(value)
        .flatMap(operand -> Stream.concat(Stream.of(operand), operands(operand)))
        .flatMap(
            input ->
                Stream.ofNullable(KNOWN.get(formula(value, input, DEEPEST)))
                    .map(activation -> new Match(activation, input)))
        .findFirst();
  }

  private Stream<String> operands(String value) {
    return file
        .producer(value)
        .filter(node -> node.is("Mul", "Where") && node.inputs().size() <= 3)
        .stream()
        .flatMap(node -> node.inputs().stream());
  }

  private String formula(String value, String x, int depth) {
    if (value.equals(x)) {
      return "x";
    }
    Optional<Node> producer =
        file.producer(value).filter(node -> depth > 0 && node.inputs().size() <= 3);
    if (file.isConstant(value) || producer.isEmpty()) {
      return file.scalar(value)
          .map(number -> String.format(Locale.ROOT, "%.5g", number))
          .orElse("?");
    }
    Node node = producer.get();
    List<String> parts = parts(node, x, depth).toList();
    return (node.is("Add", "Mul") ? parts.stream().sorted() : parts.stream())
        .collect(joining(",", node.operator() + "(", ")"));
  }

  /** A product of products is one product. */
  private Stream<String> parts(Node node, String x, int depth) {
    return node.inputs().stream()
        .flatMap(
            input ->
                file.producer(input)
                    .filter(
                        inner ->
                            depth > 1
                                && node.is("Mul")
                                && inner.is("Mul")
                                && inner.inputs().size() == 2
                                && !input.equals(x))
                    .map(inner -> parts(inner, x, depth - 1))
                    .orElseGet(() -> Stream.of(formula(input, x, depth - 1))));
  }
}
