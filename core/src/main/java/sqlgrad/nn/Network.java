package sqlgrad.nn;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A stack of layers with their sizes, and a loss: a model without its weights. */
public record Network(List<Sized> layers, Loss loss) {
  /**
   * One row of {@code nn_layer}. Number 0 is an embedding; other layers count from 1.
   *
   * @param sizes {@code inputs}, and each dimension that the layer asks its scope for
   */
  public record Sized(int number, Layer layer, Map<String, Integer> sizes) {
    /** What sets this layer's values apart from the others' in one graph. */
    String prefix() {
      return "layer" + number + "_";
    }
  }

  /** Dense layers of the hidden sizes, then one that gives a logit for each class. */
  public static Network classifier(
      int inputs, List<Integer> hidden, Activation activation, int classes) {
    List<Sized> layers = new ArrayList<>();
    int width = inputs;
    for (int units : hidden) {
      layers.add(dense(layers.size() + 1, activation, width, units));
      width = units;
    }
    layers.add(dense(layers.size() + 1, Activation.NONE, width, classes));
    return new Network(List.copyOf(layers), Loss.CROSS_ENTROPY);
  }

  /** The same with one output. */
  public static Network regressor(int inputs, List<Integer> hidden, Activation activation) {
    return new Network(classifier(inputs, hidden, activation, 1).layers, Loss.SQUARED_ERROR);
  }

  /** Bengio et al. 2003: a classifier of the next token, over the embeddings of the last few. */
  public static Network window(
      int tokens, int context, int embedding, List<Integer> hidden, Activation activation) {
    List<Sized> layers = new ArrayList<>();
    layers.add(
        new Sized(
            0, new Embedding(), Map.of("inputs", context, "units", embedding, "tokens", tokens)));
    layers.addAll(classifier(context * embedding, hidden, activation, tokens).layers);
    return new Network(List.copyOf(layers), Loss.CROSS_ENTROPY);
  }

  /** The width of an input. */
  public int inputs() {
    return requireNonNull(layers.get(0).sizes.get("inputs"));
  }

  public int outputs() {
    return requireNonNull(layers.get(layers.size() - 1).sizes.get("units"));
  }

  private static Sized dense(int number, Activation activation, int inputs, int units) {
    return new Sized(number, new Dense(activation), Map.of("inputs", inputs, "units", units));
  }
}
