package sqlgrad.nn;

import static sqlgrad.nn.Layer.BATCH;

import java.util.LinkedHashMap;
import java.util.Map;
import sqlgrad.graph.Dimension;
import sqlgrad.graph.Matrix;
import sqlgrad.graph.Program;

/**
 * Runs a layer on the next tokens of one text. What it computed for the earlier tokens is kept, so
 * that generation reads each token once: a key-value cache.
 */
public final class Continuation implements Reading {
  /** How many tokens came before these. */
  public static final Dimension PAST = Dimension.of("past");

  /** Those and these together. */
  public static final Dimension SEEN = Dimension.of("seen");

  private final Map<String, Matrix> kept = new LinkedHashMap<>();

  private Continuation() {}

  /** The results are {@code output}, and then the next value of each input that is kept. */
  public static Program of(Layer layer) {
    var continuation = new Continuation();
    Matrix output = layer.forward(Matrix.input("input", layer.input()), new Scope(continuation));
    Map<String, Matrix> results = new LinkedHashMap<>(Map.of("output", output));
    results.putAll(continuation.kept);
    return new Program(results);
  }

  @Override
  public Documents documents(Matrix ids) {
    return Documents.after(PAST, ids);
  }

  @Override
  public Matrix ofAllTokens(String name, Matrix ofThese) {
    Matrix earlier = Matrix.input("kept_" + name, PAST, ofThese.columns());
    Matrix all = earlier.stack(ofThese, BATCH.times(SEEN)).named("seen_" + name);
    kept.put(earlier.name(), all);
    return all;
  }
}
