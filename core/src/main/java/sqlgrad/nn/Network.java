package sqlgrad.nn;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import sqlgrad.graph.Dimension;
import sqlgrad.graph.Matrix;

/** A stack of layers with their sizes, and an objective: a model without its weights. */
public record Network(List<Sized> layers, Objective objective) {
  /**
   * One row of {@code nn_layer}. Number 0 is an embedding; other layers count from 1.
   *
   * @param sizes {@code inputs}, and each dimension that the layer asks its scope for
   */
  public record Sized(int number, Layer layer, Map<String, Integer> sizes) {
    public int size(String dimension) {
      return requireNonNull(sizes.get(dimension), dimension);
    }

    /** Its sizes' symbols in a graph of several layers. */
    Map<String, Dimension> dimensions() {
      return sizes.keySet().stream()
          .collect(Collectors.toMap(name -> name, name -> Dimension.of(prefix() + name)));
    }

    /** What sets this layer's values apart from the others' in one graph. */
    public String prefix() {
      return "layer" + number + "_";
    }
  }

  /** Whether an example is a sequence of any length up to its inputs, with a target for each. */
  public boolean takesSequences() {
    return layers.get(0).layer instanceof SequenceEmbedding;
  }

  /** The width of an input, less any pieces of text. */
  public int inputs() {
    return layers.get(0).size("inputs");
  }

  public int outputs() {
    return layers.get(layers.size() - 1).size("units");
  }

  /** Whether each layer takes what the one before gives. */
  public boolean fitsTogether() {
    var chain = new Chain(this);
    Map<String, Integer> sizes = chain.sizes();
    List<Matrix> inputs = chain.inputs();
    return IntStream.range(1, layers.size())
        .allMatch(k -> inputs.get(k).columns().size(sizes) == layers.get(k).size("inputs"));
  }

  public boolean hasUncommonLayers() {
    return !layers.stream().allMatch(sized -> sized.layer.isCommon());
  }

  public boolean isLanguageModel() {
    return layers.get(0).number == 0 && !readsText();
  }

  /** Whether it is a table's, and each of its examples ends in the ids of pieces of text. */
  public boolean readsText() {
    return layers.get(0).layer instanceof EmbeddingBag;
  }
}
