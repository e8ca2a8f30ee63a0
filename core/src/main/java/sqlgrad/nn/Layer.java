package sqlgrad.nn;

import java.util.List;
import sqlgrad.graph.Matrix;

/** A kind of layer, written forward only and for any size. */
public interface Layer {
  /** Every kind. Engines generate their inference from this list. */
  List<Layer> KINDS =
      List.of(
          new Dense(Activation.RELU),
          new Dense(Activation.TANH),
          new Dense(Activation.SIGMOID),
          new Dense(Activation.NONE),
          new Embedding());

  /** The name under which this kind is stored. */
  String kind();

  /** The output for an input that has one row per example. */
  Matrix forward(Matrix input, Scope scope);

  static Layer ofKind(String kind) {
    return KINDS.stream().filter(layer -> layer.kind().equals(kind)).findFirst().orElseThrow();
  }
}
