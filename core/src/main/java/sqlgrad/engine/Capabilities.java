package sqlgrad.engine;

import java.util.Locale;
import sqlgrad.nn.Chain;
import sqlgrad.nn.Network;
import sqlgrad.nn.Objective;
import sqlgrad.sql.SqlgradException;

/**
 * What an engine can do.
 *
 * @param distributed whether a batch is spread over machines, so that a step is slow to start and
 *     may be large. Such an engine has no transactions either.
 * @param complete whether it takes every option, and learns from free text
 */
public record Capabilities(
    String name,
    boolean distributed,
    boolean trainsLanguageModels,
    boolean runsTransformers,
    boolean complete,
    int mostParameters) {
  public static Capabilities all(String name) {
    return new Capabilities(name, false, true, true, true, Integer.MAX_VALUE);
  }

  /** Refuses a network that cannot run here. */
  public void require(Network network) {
    long parameters = new Chain(network).parameters();
    if (network.takesSequences() && !runsTransformers) {
      throw new SqlgradException(
          "the transformer does not run on " + name + ". A window model does.");

    } else if (network.objective().hasInterval() && !complete) {
      throw new SqlgradException("a model with --interval does not run on " + name + ".");
    } else if (parameters > mostParameters) {
      throw new SqlgradException(
          String.format(
              Locale.ROOT,
              "the model has %,d parameters, and the limit on %s is %,d.",
              parameters,
              name,
              mostParameters));
    }
  }

  public void requireTrainable(Network network) {
    if (network.isLanguageModel() && !trainsLanguageModels) {
      throw new SqlgradException(
          "a language model does not train on "
              + name
              + ". Train it on another engine, and import it here to audit with it.");
    }
    requireMoreThanScoring(network, "trained");
    require(network);
  }

  /**
   * Every engine scores with a model that reads free text or finds anomalies, and not all do more.
   */
  public void requireMoreThanScoring(Network network, String done) {
    boolean anomalies = network.objective() == Objective.LOGISTIC;
    if ((network.readsText() || anomalies) && !complete) {
      throw new SqlgradException(
          "a model %s cannot be %s on %s. Export it to DuckDB or PostgreSQL."
              .formatted(anomalies ? "of anomalies" : "that reads free text", done, name));
    }
  }
}
