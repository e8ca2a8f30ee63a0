package sqlgrad.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static sqlgrad.graph.Dimension.ONE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import sqlgrad.sql.Sql;

/**
 * A scalar function of random inputs. Operands come from all earlier values, so many are reused.
 */
public final class RandomGraph {
  public static final Map<String, Integer> SIZES = Map.of("p", 3, "q", 4, "r", 1);

  private static final List<Dimension> SIDES =
      List.of(Dimension.of("p"), Dimension.of("q"), Dimension.of("r"), ONE);

  public final Map<String, double[][]> values = new LinkedHashMap<>();
  public final List<Matrix> variables = new ArrayList<>();
  public final Matrix loss;

  private final List<Matrix> pool = new ArrayList<>();
  private final Random random;

  public RandomGraph(long seed) {
    random = new Random(seed);
    variable(new Shape(SIDES.get(0), SIDES.get(1)));
    Matrix total = Matrix.of(0);
    for (int i = 0; i < 8; i++) {
      Matrix next = grow(pool.get(random.nextInt(pool.size()))).tanh();
      pool.add(next);
      total = total.plus(next.multiply(random.nextGaussian()).rowSum().columnSum());
    }
    loss = total;
  }

  /** The loss, and its gradient for each variable under that variable's name plus {@code _grad}. */
  public Program withGradients() {
    var gradient = Autodiff.gradients(loss, Matrix.of(1));
    Program program = Program.of("loss", loss);
    for (Matrix variable : variables) {
      program = program.and(variable.name() + "_grad", gradient.apply(variable));
    }
    return program;
  }

  /** An input's values as nested lists, which {@code list} writes. A vector is one flat list. */
  public Sql literal(Matrix input, String list) {
    List<Sql> rows = new ArrayList<>();
    for (double[] row : values.get(input.name())) {
      Sql cells = Sql.join(", ", Arrays.stream(row).boxed().toList());
      rows.add(input.columns().isOne() ? cells : Sql.of(list, cells));
    }
    return input.rows().isOne() ? rows.get(0) : Sql.of(list, Sql.join(", ", rows));
  }

  /**
   * Asserts that each result of {@link #withGradients}, a number or nested lists, is the
   * reference's.
   */
  public void verify(Function<String, Object> results) {
    Reference.evaluate(withGradients(), values, SIZES)
        .forEach(
            (name, expected) ->
                assertThat(flatten(results.apply(name)).toArray())
                    .as(name)
                    .containsExactly(
                        Arrays.stream(expected).flatMapToDouble(Arrays::stream).toArray(),
                        within(1e-4)));
  }

  private static DoubleStream flatten(Object value) {
    return value instanceof List<?> list
        ? list.stream().flatMapToDouble(RandomGraph::flatten)
        : DoubleStream.of(((Number) value).doubleValue());
  }

  private Matrix grow(Matrix a) {
    Matrix positive = a.square().plus(Matrix.of(1));
    return switch (random.nextInt(19)) {
      case 0 -> a.plus(alike(a));
      case 1 -> alike(a).minus(a.minus(alike(a)));
      case 2 -> a.multiply(alike(a)).negate().negate();
      case 3 -> alike(a).divide(positive.multiply(positive));
      case 4 -> a.negate().exp();
      case 5 -> positive.log();
      case 6 -> positive.sqrt();
      case 7 -> a.minus(Matrix.of(0.1)).relu();
      case 8, 9 -> a.times(find(b -> b.rows().equals(a.columns()), new Shape(a.columns(), side())));
      case 10 -> a.transpose();
      case 11 -> a.rowSum().divide(Matrix.size(a.columns()));
      case 12 -> a.plus(variable(a.shape())).rowMax();
      case 13 -> a.pick(ids(new Shape(a.rows(), ONE), size(a.columns())));
      case 14 ->
          a.shape().rank() == 2 ? a.gather(ids(new Shape(side(), side()), size(a.rows()))) : a;
      case 15 -> a.transpose(groups(a));
      case 16 -> {
        Dimension groups = groups(a);
        yield a.times(variable(new Shape(groups.times(a.columns()), side())), groups);
      }
      case 17 -> a.shape().rank() == 2 ? softmaxOfSomeColumns(a) : a;
      default -> a.columnSum().broadcast(a.shape());
    };
  }

  private Matrix softmaxOfSomeColumns(Matrix a) {
    var column = new Shape(a.rows(), ONE);
    int middle = size(a.columns()) / 2;
    Matrix last = input(column, () -> random.nextInt(middle, size(a.columns())));
    Matrix exp = a.expWithin(ids(column, middle + 1), last);
    return exp.divide(exp.rowSum());
  }

  private Dimension groups(Matrix a) {
    return new Dimension(
        a.rows().symbols().stream().filter(symbol -> random.nextBoolean()).toList());
  }

  private Matrix alike(Matrix a) {
    var shape =
        new Shape(random.nextBoolean() ? a.rows() : ONE, random.nextBoolean() ? a.columns() : ONE);
    return find(b -> b.shape().equals(shape), shape);
  }

  private Matrix find(Predicate<Matrix> fits, Shape otherwise) {
    List<Matrix> found = pool.stream().filter(fits).toList();
    return found.isEmpty() ? variable(otherwise) : found.get(random.nextInt(found.size()));
  }

  private Matrix variable(Shape shape) {
    Matrix variable = input(shape, () -> (float) random.nextGaussian());
    variables.add(variable);
    pool.add(variable);
    return variable;
  }

  private Matrix ids(Shape shape, int bound) {
    return input(shape, () -> random.nextInt(bound));
  }

  private Matrix input(Shape shape, DoubleSupplier draw) {
    double[][] value = new double[size(shape.rows())][size(shape.columns())];
    for (double[] row : value) {
      Arrays.setAll(row, j -> draw.getAsDouble());
    }
    Matrix input = Matrix.input("x" + values.size(), shape);
    values.put(input.name(), value);
    return input;
  }

  private Dimension side() {
    return SIDES.get(random.nextInt(SIDES.size()));
  }

  private static int size(Dimension dimension) {
    return dimension.symbols().stream().mapToInt(SIZES::get).reduce(1, Math::multiplyExact);
  }
}
