package sqlgrad.onnx;

import static sqlgrad.graph.Dimension.ONE;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import sqlgrad.codegen.Calculator;
import sqlgrad.graph.Dimension;
import sqlgrad.graph.Matrix;
import sqlgrad.graph.Program;
import sqlgrad.onnx.Step.Elementwise;
import sqlgrad.onnx.Step.Operation;
import sqlgrad.sql.Rows;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;

/** The graphs that fold scalers and batch norms into a dense layer, or into its inputs' ramps. */
final class Folding {
  private static final Dimension UNITS = Dimension.of("units");
  private static final Dimension INPUTS = Dimension.of("inputs");

  /** The tensors of a dense layer, with a row of {@code weight} for each unit. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record Dense(float[][] weight, float[] bias) {}

  private final Map<String, float[][]> values = new HashMap<>();
  private final Map<String, Integer> sizes;

  private Folding(int units, int inputs) {
    sizes = Map.of("units", units, "inputs", inputs);
  }

  /** The one layer that does what the steps before it, this layer and the steps after it do. */
  static Dense fold(
      Calculator calculator, List<Elementwise> before, Dense layer, List<Elementwise> after) {
    if (before.isEmpty() && after.isEmpty()) {
      return layer;
    }
    var folding = new Folding(layer.weight.length, layer.weight[0].length);
    folding.values.put("weight", layer.weight);
    Matrix weight = Matrix.input("weight", UNITS, INPUTS);
    Matrix bias = folding.row(layer.bias, UNITS);
    for (int k = before.size() - 1; k >= 0; k--) {
      Elementwise step = before.get(k);
      Matrix constant = folding.constant(step, INPUTS);
      if (shifts(step)) {
        bias = apply(step, bias, constant.times(weight.transpose()));
      } else {
        weight = apply(step, weight, constant);
      }
    }
    for (Elementwise step : after) {
      Matrix constant = folding.constant(step, UNITS);
      bias = apply(step, bias, constant);
      weight = shifts(step) ? weight : apply(step, weight, constant.transpose());
    }
    Sql folded = folding.query(calculator, Program.of("new_weight", weight).and("new_bias", bias));
    Rows units =
        calculator
            .database()
            .rows(
                Sql.of(
                    "SELECT unnest(new_weight) AS weight, unnest(new_bias) AS bias FROM (\n  {}\n)",
                    folded));
    var result = new Dense(new float[layer.bias.length][], new float[layer.bias.length]);
    for (int i = 0; i < result.bias.length; i++) {
      double[] row = units.list().get(i).vector("weight");
      result.weight[i] = new float[row.length];
      for (int j = 0; j < row.length; j++) {
        result.weight[i][j] = (float) row[j];
      }
      result.bias[i] = (float) units.list().get(i).number("bias");
    }
    return result;
  }

  /**
   * For each input, the {@code start, stop, low, high, blank, typical} of a ramp that does what
   * these steps do. A mean that comes first is kept apart, since 32 bits would not hold the
   * difference.
   */
  static Rows ramps(Calculator calculator, List<Elementwise> steps, float[] imputed, int inputs) {
    var folding = new Folding(1, inputs);
    boolean centred = steps.get(0).operation() == Operation.SUBTRACT;
    Matrix scale = folding.row(new float[] {1}, INPUTS);
    Matrix shift = folding.row(new float[] {0}, INPUTS);
    Matrix center = centred ? folding.constant(steps.get(0), INPUTS) : shift;
    for (Elementwise step : steps.subList(centred ? 1 : 0, steps.size())) {
      Matrix constant = folding.constant(step, INPUTS);
      shift = apply(step, shift, constant);
      scale = shifts(step) ? scale : apply(step, scale, constant);
    }
    Program line =
        Program.of("centers", center)
            .and("scales", scale)
            .and("shifts", shift)
            .and("substitutes", imputed.length == 0 ? center : folding.row(imputed, INPUTS));
    return calculator
        .database()
        .rows(
            Template.of(Folding.class, "ramps.sql")
                .with("lines", folding.query(calculator, line))
                .with("is_centred", centred)
                .with("is_imputed", imputed.length > 0));
  }

  private Sql query(Calculator calculator, Program program) {
    return calculator.query(program, sizes, values);
  }

  private static boolean shifts(Elementwise step) {
    return step.operation() == Operation.ADD || step.operation() == Operation.SUBTRACT;
  }

  private static Matrix apply(Elementwise step, Matrix x, Matrix constant) {
    return switch (step.operation()) {
      case ADD -> x.plus(constant);
      case SUBTRACT -> x.minus(constant);
      case MULTIPLY -> x.multiply(constant);
      case DIVIDE, DIVIDE_BY_ROOT -> x.divide(constant);
    };
  }

  private Matrix constant(Elementwise step, Dimension width) {
    Matrix row = row(step.constant(), width);
    return step.operation() == Operation.DIVIDE_BY_ROOT
        ? row.plus(Matrix.of(step.epsilon())).sqrt()
        : row;
  }

  private Matrix row(float[] elements, Dimension width) {
    String name = "constant" + values.size();
    values.put(name, new float[][] {filled(elements, (int) width.size(sizes))});
    return Matrix.input(name, ONE, width);
  }

  /** A constant of one element, repeated. */
  static float[] filled(float[] constant, int width) {
    float[] row = Arrays.copyOf(constant, width);
    if (constant.length == 1) {
      Arrays.fill(row, constant[0]);
    }
    return row;
  }
}
