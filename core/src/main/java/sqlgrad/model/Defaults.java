package sqlgrad.model;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import sqlgrad.data.Task;
import sqlgrad.engine.Limit;
import sqlgrad.nn.Activation;
import sqlgrad.nn.Network;
import sqlgrad.nn.Optimizer;
import sqlgrad.nn.RateSchedule;
import sqlgrad.nn.Recipe;
import sqlgrad.sql.UsageException;

/**
 * Fills in the options that were left out, to suit the size of the data.
 *
 * @param wide whether the input is one vector or hundreds of columns, like the pixels of an image
 * @param distributed whether a step is slow to start, so that batches should be few and large
 */
record Defaults(Options given, Task task, boolean wide, boolean distributed) {

  private static final int MOST_HELD_OUT = 2_000;

  /** A tenth, unless fewer rows are enough to judge by. */
  static long heldOut(Options given, long records) {
    return given.validation == null
        ? Math.min(records / 10, MOST_HELD_OUT)
        : Math.round((double) records * given.validation);
  }

  static int context(Options given) {
    return requireNonNullElse(given.context, given.isTransformer() ? 64 : 8);
  }

  Network network(int inputs, int labels) {
    Activation activation = requireNonNullElse(given.activation, Activation.RELU);
    if (task == Task.LANGUAGE) {
      Limit.VOCABULARY.check(labels, "--min-count " + given.minCount);
      if (given.isTransformer()) {
        return transformer(inputs, labels);
      }
      int embedding = requireNonNullElse(given.embedding, 32);
      Limit.WIDTH.check((long) inputs * embedding, "--context times --embedding");
      return Network.window(
          labels, inputs, embedding, requireNonNullElse(given.hidden, List.of(128)), activation);
    }
    List<Integer> hidden =
        requireNonNullElse(given.hidden, wide && inputs > 100 ? List.of(128, 64) : List.of(64, 32));
    return task == Task.REGRESS
        ? Network.regressor(inputs, hidden, activation)
        : Network.classifier(inputs, hidden, activation, labels);
  }

  private Network transformer(int context, int tokens) {
    int width = requireNonNullElse(given.embedding, 64);
    int heads = requireNonNullElse(given.heads, width % 4 == 0 ? 4 : 1);
    UsageException.unless(
        width % heads == 0, "--heads %d does not divide --embedding %d.".formatted(heads, width));
    int hidden =
        given.hidden == null ? Limit.WIDTH.check(4L * width, "--embedding") : given.hidden.get(0);
    return Network.transformer(
        tokens, context, width, requireNonNullElse(given.blocks, 2), heads, hidden);
  }

  Recipe recipe(long examples) {
    // Rare tokens and categories get few gradients, which Adam makes up for at some cost.
    Optimizer optimizer =
        requireNonNullElse(
            given.optimizer,
            wide && task == Task.CLASSIFY && !distributed ? Optimizer.MOMENTUM : Optimizer.ADAM);
    boolean table = !wide && task != Task.LANGUAGE;
    int batch = requireNonNullElse(given.batch, batch(examples));
    double caution = task == Task.REGRESS ? 0.05 : table ? 0.25 : 1;
    double rate =
        switch (optimizer) {
          case SGD -> 0.2 * caution;
          case MOMENTUM -> (batch < 64 ? 0.05 : batch < 128 ? 0.1 : 0.2) * caution;
          case ADAM ->
              given.isTransformer()
                  ? Math.min(0.01, 0.64 / requireNonNullElse(given.embedding, 64))
                  : distributed && table
                      ? 0.02
                      : distributed || table || batch >= 256 ? 0.01 : wide ? 0.002 : 0.005;
        };
    double decay = table && given.optimizer == null ? (examples < 100_000 ? 1e-3 : 1e-5) : 0;
    return new Recipe(
        optimizer,
        requireNonNullElse(given.rate, Math.round(rate * 1e4) / 1e4),
        requireNonNullElse(given.schedule, RateSchedule.WARM),
        requireNonNullElse(given.weightDecay, decay),
        batch,
        requireNonNullElse(given.epochs, epochs((examples + batch - 1) / batch)),
        given.seed(),
        given.shuffle());
  }

  private int batch(long examples) {
    if (distributed) {
      return (int)
          Long.highestOneBit(
              Math.max(
                  32,
                  Math.min(
                      Math.min(examples / 8, 1 << 18),
                      Math.round(16 * Math.sqrt((double) examples)))));
    }
    return given.isTransformer()
        ? 16
        : examples < 2_000 ? 32 : examples < 10_000 ? 64 : task == Task.LANGUAGE ? 256 : 128;
  }

  /** A quantity takes more steps to pin down than a class. */
  private int epochs(long batches) {
    long steps = (task == Task.REGRESS ? 3_500 : 1_200) / (distributed ? 10 : 1);
    long enough =
        Math.max(
            batches > (distributed ? 100 : 5_000) ? 2 : 4,
            Math.min(task == Task.LANGUAGE ? 20 : 30, steps / batches));
    long asked = given.steps == null ? 0 : (given.steps - 1) / batches + 1;
    return (int) Math.min(Integer.MAX_VALUE, Math.max(enough, asked));
  }
}
