package sqlgrad.model;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import sqlgrad.engine.Limit;
import sqlgrad.nn.Network;
import sqlgrad.nn.Optimizer;
import sqlgrad.nn.Recipe;

/** Fills in the options that were left out, to suit the size of the data. */
record Defaults(Options given) {
  private static final int MOST_HELD_OUT = 2_000;
  private static final int ENOUGH_STEPS = 1_500;

  int context() {
    return requireNonNullElse(given.context, 8);
  }

  /** A tenth, unless fewer rows are enough to judge by. */
  long heldOut(long records) {
    return given.validation == null
        ? Math.min(records / 10, MOST_HELD_OUT)
        : Math.round(records * given.validation);
  }

  Network network(int inputs, int labels) {
    if (given.text == null) {
      List<Integer> hidden =
          requireNonNullElse(given.hidden, inputs > 100 ? List.of(128, 64) : List.of(64, 32));
      return Network.classifier(inputs, hidden, given.activation, labels);
    }
    int embedding = requireNonNullElse(given.embedding, 32);
    Limit.VOCABULARY.check(labels, "--min-count " + given.minCount);
    Limit.WIDTH.check((long) inputs * embedding, "--context times --embedding");
    List<Integer> hidden = requireNonNullElse(given.hidden, List.of(128));
    return Network.window(labels, inputs, embedding, hidden, given.activation);
  }

  Recipe recipe(long examples) {
    // Rare tokens get few gradients, which Adam makes up for; elsewhere it only costs more.
    boolean language = given.text != null;
    Optimizer optimizer =
        requireNonNullElse(given.optimizer, language ? Optimizer.ADAM : Optimizer.MOMENTUM);
    int batch =
        requireNonNullElse(
            given.batch, examples < 2_000 ? 32 : examples < 20_000 ? 64 : language ? 256 : 128);
    double rate =
        switch (optimizer) {
          case SGD -> 0.2;
          case MOMENTUM -> batch < 64 ? 0.05 : batch < 128 ? 0.1 : 0.2;
          case ADAM -> batch < 256 ? 0.005 : 0.01;
        };
    return new Recipe(
        optimizer,
        requireNonNullElse(given.rate, rate),
        given.schedule,
        given.weightDecay,
        batch,
        requireNonNullElse(given.epochs, epochs((examples + batch - 1) / batch)),
        given.seed,
        given.shuffle);
  }

  private int epochs(long batches) {
    long enough = Math.max(4, Math.min(given.text == null ? 100 : 20, ENOUGH_STEPS / batches));
    long asked = given.steps == null ? 0 : (given.steps - 1) / batches + 1;
    return (int) Math.min(Integer.MAX_VALUE, Math.max(enough, asked));
  }
}
