package sqlgrad.onnx;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import sqlgrad.codegen.Calculator;
import sqlgrad.model.option.Limit;
import sqlgrad.nn.Activation;
import sqlgrad.onnx.Folding.Dense;
import sqlgrad.onnx.Step.Activate;
import sqlgrad.onnx.Step.Elementwise;
import sqlgrad.onnx.Step.Operation;
import sqlgrad.onnx.Step.Product;

/** Groups a network's steps into dense layers: each product, with the steps around it. */
final class Layers {
  /** A layer whose steps are still to be folded into its tensors. */
  static final class Layer {
    final List<Elementwise> before;
    final List<Elementwise> after = new ArrayList<>();

    /** The steps after the last layer's activation. */
    final List<Elementwise> rescaling = new ArrayList<>();

    Dense tensors;
    Activate activation = new Activate(Activation.NONE);

    private Layer(List<Elementwise> before, Product product) {
      this.before = new ArrayList<>(before);
      int inputs = product.inputs();
      tensors =
          new Dense(
              IntStream.range(0, product.units())
                  .mapToObj(i -> Arrays.copyOfRange(product.weight(), i * inputs, (i + 1) * inputs))
                  .toArray(float[][]::new),
              new float[product.units()]);
    }

    int inputs() {
      return tensors.weight()[0].length;
    }

    int units() {
      return tensors.bias().length;
    }

    void fold(Calculator calculator) {
      if (!after.isEmpty() && after.get(0).operation() == Operation.ADD) {
        tensors = new Dense(tensors.weight(), Folding.filled(after.remove(0).constant(), units()));
      }
      tensors = Folding.fold(calculator, before, tensors, after);
    }
  }

  private Layers() {}

  static List<Layer> of(List<Step> steps, OnnxFile file) {
    List<Layer> layers = new ArrayList<>();
    List<Elementwise> pending = new ArrayList<>();
    boolean activated = true;
    for (Step step : steps) {
      if (step instanceof Product product) {
        Limit.WIDTH.check(Math.max(product.inputs(), product.units()), file.title());
        layers.add(new Layer(pending, product));
        pending.clear();
        activated = false;
      } else if (step instanceof Elementwise elementwise) {
        (activated ? pending : last(layers).after).add(elementwise);
      } else if (activated) {
        throw file.refusal("it has an activation that follows no dense layer");
      } else {
        last(layers).activation = (Activate) step;
        activated = true;
      }
    }
    if (layers.isEmpty()) {
      throw file.refusal("it has no dense layer");
    } else if (!pending.isEmpty()) {
      if (last(layers).units() > 1) {
        throw file.refusal("it scales its outputs after their activation");
      }
      last(layers).rescaling.addAll(pending);
    }
    Limit.LAYERS.check(layers.size() - 1L, file.title());
    requireFit(layers, file);
    return layers;
  }

  static Layer last(List<Layer> layers) {
    return layers.get(layers.size() - 1);
  }

  private static void requireFit(List<Layer> layers, OnnxFile file) {
    int width = layers.get(0).inputs();
    for (Layer layer : layers) {
      float[] slope = layer.activation.slope();
      if (layer.inputs() != width
          || !layer.before.stream().allMatch(step -> fits(step.constant(), layer.inputs()))
          || !layer.after.stream().allMatch(step -> fits(step.constant(), layer.units()))
          || (slope.length > 0 && !fits(slope, layer.units()))) {
        throw file.refusal("its layers do not fit together as those of one row of numbers");
      }
      width = layer.units();
    }
  }

  static boolean fits(float[] constant, int width) {
    return constant.length == 1 || constant.length == width;
  }
}
