package sqlgrad.nn;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import sqlgrad.graph.Dimension;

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

    public boolean applies(@Nullable Activation activation) {
      return layer instanceof Dense dense && dense.activation() == activation;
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
    return new Network(List.copyOf(layers), Objective.CROSS_ENTROPY);
  }

  /** The same with one output. */
  public static Network regressor(int inputs, List<Integer> hidden, Activation activation) {
    return new Network(classifier(inputs, hidden, activation, 1).layers, Objective.SQUARED_ERROR);
  }

  /** Bengio et al. 2003: a classifier of the next token, over the embeddings of the last few. */
  public static Network window(
      int tokens, int context, int embedding, List<Integer> hidden, Activation activation) {
    List<Sized> layers = new ArrayList<>();
    layers.add(
        new Sized(
            0, new Embedding(), Map.of("inputs", context, "units", embedding, "tokens", tokens)));
    layers.addAll(classifier(context * embedding, hidden, activation, tokens).layers);
    return new Network(List.copyOf(layers), Objective.CROSS_ENTROPY);
  }

  /** A causal transformer, which predicts the token after each of up to {@code context}. */
  public static Network transformer(
      int tokens, int context, int width, int blocks, int heads, int hidden) {
    List<Sized> layers = new ArrayList<>();
    layers.add(
        new Sized(
            0,
            new SequenceEmbedding(),
            Map.of("inputs", context, "units", width, "tokens", tokens)));
    for (int block = 1; block <= blocks; block++) {
      layers.add(
          new Sized(
              block,
              new TransformerBlock(),
              Map.of(
                  "inputs",
                  width,
                  "units",
                  width,
                  "heads",
                  heads,
                  "head_width",
                  width / heads,
                  "hidden",
                  hidden)));
    }
    layers.add(new Sized(blocks + 1, new LayerNorm(), Map.of("inputs", width, "units", width)));
    layers.add(dense(blocks + 2, Activation.NONE, width, tokens));
    return new Network(List.copyOf(layers), Objective.PADDED_CROSS_ENTROPY);
  }

  /** Whether an example is a sequence of any length up to its inputs, with a target for each. */
  public boolean takesSequences() {
    return layers.get(0).layer instanceof SequenceEmbedding;
  }

  public List<Sized> blocks() {
    return layers.stream().filter(row -> row.layer instanceof TransformerBlock).toList();
  }

  /** The width of an input. */
  public int inputs() {
    return layers.get(0).size("inputs");
  }

  public int outputs() {
    return layers.get(layers.size() - 1).size("units");
  }

  /** Whether each layer takes what the one before gives. */
  public boolean fitsTogether() {
    Map<String, Integer> sizes = new Chain(this).sizes();
    List<Dimension> widths = new Chain(this).widths();
    return IntStream.range(1, layers.size())
        .allMatch(k -> widths.get(k).size(sizes) == layers.get(k).size("inputs"));
  }

  public boolean isLanguageModel() {
    return layers.get(0).number == 0;
  }

  /** The layers that {@code --hidden} sizes. */
  public List<Sized> hidden() {
    return layers.subList(0, layers.size() - 1).stream()
        .filter(row -> row.number > 0 && !row.layer.isForSequences())
        .toList();
  }

  /** The most values that one example has in one matrix. */
  public long widest() {
    long row =
        layers.stream()
            .flatMap(layer -> layer.sizes.values().stream())
            .max(Integer::compare)
            .orElseThrow();
    long scores =
        blocks().stream().mapToLong(block -> (long) block.size("heads") * inputs()).max().orElse(0);
    return Math.max(row, scores) * (takesSequences() ? inputs() : 1);
  }

  private static Sized dense(int number, Activation activation, int inputs, int units) {
    return new Sized(number, new Dense(activation), Map.of("inputs", inputs, "units", units));
  }
}
