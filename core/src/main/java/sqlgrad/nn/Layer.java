package sqlgrad.nn;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import sqlgrad.graph.Dimension;
import sqlgrad.graph.Matrix;
import sqlgrad.graph.Shape;

/** A kind of layer, written forward only and for any size. */
public interface Layer {
  /** The number of examples. */
  Dimension BATCH = Dimension.of("batch");

  /** The number of tokens in each example, for a network that gives each token a row. */
  Dimension LENGTH = Dimension.of("length");

  /** Every kind. Engines generate their inference from this list. */
  static List<Layer> kinds() {
    return Stream.<Layer>concat(
            Stream.of(Activation.values()).map(Dense::new),
            Stream.of(
                new Embedding(),
                new SequenceEmbedding(),
                new TransformerBlock(),
                new LayerNorm(),
                new EmbeddingBag()))
        .toList();
  }

  /** The name under which this kind is stored. */
  String kind();

  /** Whether only a network that gives each token a row has it. */
  default boolean isForSequences() {
    return false;
  }

  /** Whether most models use it. An engine may leave the others out until one is needed. */
  default boolean isCommon() {
    return true;
  }

  /** What it takes. A layer that treats all rows alike calls them its batch. */
  default Shape input() {
    return new Shape(BATCH, Dimension.of("inputs"));
  }

  Matrix forward(Matrix input, Scope scope);

  /** The names of its sizes, each of which is a row of {@code nn_version_layer}. */
  default List<String> sizes() {
    var scope = new Scope();
    forward(Matrix.input("input", input()), scope);
    return Stream.concat(Stream.of("inputs", "units"), scope.dimensions().stream())
        .distinct()
        .toList();
  }

  /** The sizes that any kind has. */
  static List<String> dimensions() {
    return kinds().stream().flatMap(layer -> layer.sizes().stream()).distinct().toList();
  }

  /** What {@code --activation} may be: a kind named {@code dense_x} is the hidden layer for x. */
  static Stream<String> activations() {
    return kinds().stream()
        .map(Layer::kind)
        .filter(kind -> kind.startsWith("dense"))
        .map(kind -> kind.equals("dense") ? "none" : kind.substring("dense_".length()));
  }

  static Optional<Layer> ofKind(String kind) {
    return kinds().stream().filter(layer -> layer.kind().equals(kind)).findFirst();
  }
}
