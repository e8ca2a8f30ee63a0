package sqlgrad.graph;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Reverse-mode differentiation, from graph to graph. No other code knows a derivative. */
public final class Autodiff {
  private Autodiff() {}

  /**
   * Given the gradient of some loss with respect to {@code output}, returns a function from any
   * node to the gradient of that loss with respect to it.
   */
  public static UnaryOperator<Matrix> gradients(Matrix output, Matrix outputGradient) {
    Map<Matrix, Matrix> gradients = new HashMap<>(Map.of(output, outputGradient));
    List<Matrix> nodes = new ArrayList<>(Program.of("output", output).nodes());
    Collections.reverse(nodes);
    for (Matrix node : nodes) {
      Matrix gradient = gradients.computeIfPresent(node, Autodiff::label);
      List<Matrix> shares = gradient == null ? List.of() : rule(node, gradient);
      for (int i = 0; i < shares.size(); i++) {
        Matrix operand = node.operand(i);
        gradients.merge(operand, sumTo(shares.get(i), operand.shape()), Matrix::plus);
      }
    }
    return node -> gradients.getOrDefault(node, Matrix.of(0).broadcast(node.shape()));
  }

  /**
   * Each operand's share of the gradient {@code g} of {@code y}. Ids, which come last, get none.
   */
  private static List<Matrix> rule(Matrix y, Matrix g) {
    Matrix a = y.operands().isEmpty() ? y : y.operand(0);
    Matrix b = y.operands().size() < 2 ? a : y.operand(1);
    return switch (y.op()) {
      case INPUT, CONSTANT, SIZE, INDEX, GREATER, EQUAL, DETACH -> List.of();
      case ADD -> List.of(g, g);
      case SUBTRACT -> List.of(g, g.negate());
      case MULTIPLY ->
          a.equals(b) ? List.of(g.multiply(a).multiply(2)) : List.of(g.multiply(b), g.multiply(a));
      case DIVIDE -> List.of(g.divide(b), g.multiply(y).divide(b).negate());
      case NEGATE -> List.of(g.negate());
      case EXP, EXP_WITHIN -> List.of(g.multiply(y));
      case LOG -> List.of(g.divide(a));
      case SQRT -> List.of(g.divide(y.multiply(2)));
      case TANH -> List.of(g.multiply(Matrix.of(1).minus(y.square())));
      case RELU -> List.of(g.multiply(y.greaterThan(Matrix.of(0))));
      case BROADCAST -> List.of(g);
      case PRODUCT -> List.of(g.times(b), g.transpose().times(a));
      case ROW_SUM -> List.of(g.broadcast(a.shape()));
      case ROW_MAX -> List.of(g.divide(a.equalTo(y).rowSum()).multiply(a.equalTo(y)));
      case PICK -> List.of(g.multiply(Matrix.index(a.columns()).equalTo(b)));
      case TRANSPOSE -> List.of(g.transpose());
      case GROUP_PRODUCT ->
          List.of(g.times(b, y.measured()), g.transpose(y.measured()).times(a, y.measured()));
      case GROUP_TRANSPOSE -> List.of(g.transpose(y.measured()));
      case GATHER -> List.of(g.scatterAdd(b, a.shape()));
      case SCATTER_ADD -> List.of(g.gather(b));
      case BAG -> List.of(g.unbag(b, a.shape()));
      case UNBAG, STACK, ROW_DOT, COLUMN_SUM, REGROUP ->
          throw new IllegalArgumentException(y + " is never differentiated");
    };
  }

  /** An operand that was broadcast collects the gradients of all its copies. */
  private static Matrix sumTo(Matrix gradient, Shape shape) {
    Matrix summed = shape.columns().isOne() ? gradient.rowSum() : gradient;
    return shape.rows().isOne() ? summed.columnSum() : summed;
  }

  private static Matrix label(Matrix node, Matrix gradient) {
    boolean keep = node.name().isEmpty() || !gradient.name().isEmpty();
    return keep ? gradient : gradient.named(node.name() + "_grad");
  }
}
