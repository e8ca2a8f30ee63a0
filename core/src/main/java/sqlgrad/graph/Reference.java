package sqlgrad.graph;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * What each operation means, in float64 and with no rewrites. It judges the engines in {@code
 * check} and in tests, and never computes a user's model.
 */
public final class Reference {
  private final Map<Dimension, Integer> sizes = new HashMap<>();
  private final Map<Matrix, double[][]> values = new HashMap<>();

  private Reference() {}

  public static Map<String, double[][]> evaluate(Program program, Map<String, double[][]> inputs) {
    return evaluate(program, inputs, Map.of());
  }

  /** {@code given} has the sizes that the inputs do not show. */
  public static Map<String, double[][]> evaluate(
      Program program, Map<String, double[][]> inputs, Map<String, Integer> given) {
    var reference = new Reference();
    given.forEach((symbol, size) -> reference.sizes.put(Dimension.of(symbol), size));
    for (Matrix input : program.inputs()) {
      double[][] value = requireNonNull(inputs.get(input.name()), input.name());
      reference.values.put(input, value);
      reference.sizes.put(input.rows(), value.length);
      reference.sizes.put(input.columns(), value[0].length);
    }
    program.nodes().stream().filter(node -> node.op() != Op.INPUT).forEach(reference::compute);
    Map<String, double[][]> results = new LinkedHashMap<>();
    program.results().forEach((name, result) -> results.put(name, reference.valueOf(result)));
    return results;
  }

  private void compute(Matrix node) {
    double[][] result = new double[size(node.rows())][size(node.columns())];
    double[][] a = node.operands().isEmpty() ? result : valueOf(node.operand(0));
    double[][] b = node.operands().size() < 2 ? a : valueOf(node.operand(1));
    for (int i = 0; i < result.length; i++) {
      for (int j = 0; j < result[i].length; j++) {
        result[i][j] = element(node, a, b, i, j);
      }
    }
    values.put(node, result);
  }

  private double element(Matrix node, double[][] a, double[][] b, int i, int j) {
    // A side of one is broadcast.
    double x = a[i % a.length][j % a[0].length];
    double y = b[i % b.length][j % b[i % b.length].length];
    return switch (node.op()) {
      case INPUT -> throw new IllegalArgumentException(node + " is given, not computed");
      case ROW_DOT, COLUMN_SUM, REGROUP ->
          throw new IllegalArgumentException(node + " is a rewrite");
      case CONSTANT -> node.constant();
      case SIZE -> size(node.measured());
      case INDEX -> j;
      case ADD -> x + y;
      case SUBTRACT -> x - y;
      case MULTIPLY -> x * y;
      case DIVIDE -> x / y;
      case NEGATE -> -x;
      case EXP -> Math.exp(x);
      case LOG -> Math.log(x);
      case SQRT -> Math.sqrt(x);
      case TANH -> Math.tanh(x);
      case RELU -> Math.max(x, 0);
      case GREATER -> x > y ? 1 : 0;
      case EQUAL -> x == y ? 1 : 0;
      case BROADCAST, DETACH -> x;
      case PRODUCT -> dot(a[i], b[j]);
      case ROW_SUM -> Arrays.stream(a[i]).sum();
      case ROW_MAX -> Arrays.stream(a[i]).max().orElseThrow();
      case PICK -> a[i][(int) b[i][0]];
      case EXP_WITHIN -> expWithin(a[i], (int) b[i][0], (int) valueOf(node.operand(2))[i][0], j);
      case TRANSPOSE -> a[j][i];
      case GROUP_PRODUCT ->
          dot(a[i], b[i / (a.length / size(node.measured())) * size(node.columns()) + j]);
      case GROUP_TRANSPOSE -> a[i / a[0].length * size(node.columns()) + j][i % a[0].length];
      case GATHER -> a[(int) b[i][j / a[0].length]][j % a[0].length];
      case STACK -> i < a.length ? a[i][j] : b[i - a.length][j];
      case SCATTER_ADD -> scattered(a, b, i, j);
      case BAG -> bagged(a, b[i], size(node.columns()) - a[0].length, j);
      case UNBAG -> unbagged(a, b, a[0].length - size(node.columns()), i, j);
    };
  }

  private static double dot(double[] a, double[] b) {
    double sum = 0;
    for (int k = 0; k < a.length; k++) {
      sum += a[k] * b[k];
    }
    return sum;
  }

  private static double expWithin(double[] row, int first, int last, int column) {
    return column < first || column > last
        ? 0
        : Math.exp(row[column] - Arrays.stream(row, first, last + 1).max().orElseThrow());
  }

  private static double scattered(double[][] pieces, double[][] ids, int id, int column) {
    int width = pieces[0].length / ids[0].length;
    double sum = 0;
    for (int i = 0; i < ids.length; i++) {
      for (int k = 0; k < ids[i].length; k++) {
        sum += ids[i][k] == id ? pieces[i][k * width + column] : 0;
      }
    }
    return sum;
  }

  private static double bagged(double[][] table, double[] row, int numbers, int column) {
    if (column < numbers) {
      return row[column];
    }
    return Arrays.stream(row, numbers, row.length)
        .map(id -> table[(int) id][column - numbers] / Math.sqrt(row.length - numbers))
        .sum();
  }

  private static double unbagged(
      double[][] sums, double[][] rows, int numbers, int id, int column) {
    double sum = 0;
    for (int i = 0; i < rows.length; i++) {
      for (int k = numbers; k < rows[i].length; k++) {
        sum +=
            rows[i][k] == id ? sums[i][numbers + column] / Math.sqrt(rows[i].length - numbers) : 0;
      }
    }
    return sum;
  }

  private double[][] valueOf(Matrix node) {
    return requireNonNull(values.get(node));
  }

  private int size(Dimension dimension) {
    Integer seen = sizes.get(dimension);
    if (seen != null) {
      return seen;
    }
    return dimension.symbols().stream()
        .mapToInt(symbol -> requireNonNull(sizes.get(Dimension.of(symbol)), symbol))
        .reduce(1, Math::multiplyExact);
  }
}
