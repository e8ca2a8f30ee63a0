package sqlgrad.model;

import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import sqlgrad.data.FileOptions;
import sqlgrad.data.Source;
import sqlgrad.data.Task;
import sqlgrad.data.Tokens;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Lease;
import sqlgrad.engine.Limit;
import sqlgrad.nn.Activation;
import sqlgrad.nn.Optimizer;
import sqlgrad.nn.RateSchedule;
import sqlgrad.sql.UsageException;

/**
 * Describes a model to train. Give it {@link #from} and either {@link #target} or {@link #text}.
 * What is set is obeyed exactly, and the rest is chosen to suit the data.
 */
public final class Training {
  private final Engine engine;
  private final String model;
  private final Options options = new Options();
  private @Nullable Supplier<Source> rows;

  Training(Engine engine, String model, FileOptions files) {
    options.files = files;
    UsageException.unless(!model.isBlank(), "a model needs a name.");
    this.engine = engine;
    this.model = model;
  }

  /** A table, a view or a file. */
  public Training from(String source) {
    options.source = source;
    return this;
  }

  /** Rows that have no name. */
  Training from(Supplier<Source> rows) {
    this.rows = rows;
    return this;
  }

  /** Trains a classifier or a regressor of this column. */
  public Training target(String column) {
    options.target = column;
    return this;
  }

  /** The columns to predict it from, if not all that are of use. */
  public Training features(List<String> columns) {
    options.features = List.copyOf(columns);
    return this;
  }

  public Training exclude(List<String> columns) {
    options.excluded = List.copyOf(columns);
    return this;
  }

  public Training task(Task task) {
    UsageException.unless(
        task != Task.LANGUAGE, "--task is classify or regress; a language model takes --text.");
    options.task = task;
    return this;
  }

  /** The label whose precision and recall are reported. */
  public Training positive(String label) {
    options.positive = label;
    return this;
  }

  /** Holds out the rows with the latest values of this column, and not random ones. */
  public Training splitBy(String column) {
    options.splitBy = column;
    return this;
  }

  /** Trains a language model on this column. */
  public Training text(String column) {
    options.text = column;
    return this;
  }

  /** The sizes of the hidden layers. With none, the model is linear. */
  public Training hidden(List<Integer> sizes) {
    Limit.LAYERS.check(sizes.size(), "--hidden");
    sizes.forEach(size -> within(Limit.WIDTH, size, "--hidden"));
    options.hidden = List.copyOf(sizes);
    return this;
  }

  public Training hidden(Integer... sizes) {
    return hidden(List.of(sizes));
  }

  public Training activation(Activation activation) {
    options.activation = activation;
    return this;
  }

  public Training architecture(Architecture architecture) {
    options.architecture = architecture;
    return this;
  }

  /** A transformer's number of blocks. */
  public Training layers(int blocks) {
    options.blocks = within(Limit.BLOCKS, blocks, "--layers");
    return this;
  }

  public Training heads(int heads) {
    options.heads = positive(heads, "--heads");
    return this;
  }

  /** How many tokens a language model looks back. */
  public Training context(int tokens) {
    options.context = within(Limit.CONTEXT, tokens, "--context");
    return this;
  }

  public Training embedding(int width) {
    options.embedding = within(Limit.WIDTH, width, "--embedding");
    return this;
  }

  /** Tokens that occur less often become the unknown token. */
  public Training minCount(int count) {
    options.minCount = positive(count, "--min-count");
    return this;
  }

  public Training tokenizer(Tokens.Kind tokenizer) {
    options.tokenizer = tokenizer;
    return this;
  }

  /** Keeps strings and numbers as tokens, so that the model can repeat them. */
  public Training keepLiterals(boolean keep) {
    options.keepLiterals = keep;
    return this;
  }

  public Training epochs(int epochs) {
    options.epochs = positive(epochs, "--epochs");
    return this;
  }

  /** Stops after this many steps in all; 0 only initialises. */
  public Training steps(long steps) {
    UsageException.unless(steps >= 0, "--steps must be 0 or more.");
    options.steps = steps;
    return this;
  }

  public Training batch(int rows) {
    options.batch = within(Limit.batch(engine), rows, "--batch");
    return this;
  }

  public Training learningRate(double rate) {
    UsageException.unless(rate > 0 && rate <= 1e30, "--lr must be a number above 0.");
    options.rate = rate;
    return this;
  }

  public Training optimizer(Optimizer optimizer) {
    options.optimizer = optimizer;
    return this;
  }

  public Training schedule(RateSchedule schedule) {
    options.schedule = schedule;
    return this;
  }

  /** Adds this multiple of each weight and bias to its gradient. */
  public Training weightDecay(double decay) {
    UsageException.unless(decay >= 0 && decay <= 1e30, "--weight-decay must be 0 or more.");
    options.weightDecay = decay;
    return this;
  }

  public Training seed(long seed) {
    options.seed = seed;
    return this;
  }

  /** Without shuffling, every epoch takes the rows in the order of their key. */
  public Training shuffle(boolean shuffle) {
    options.shuffle = shuffle;
    return this;
  }

  /** The share of rows that is held out, and scored after each epoch. */
  public Training validation(double fraction) {
    UsageException.unless(
        fraction >= 0 && fraction < 1, "--validation must be at least 0 and below 1.");
    options.validation = fraction;
    return this;
  }

  /** Another source to score after each epoch. */
  public Training test(String source) {
    options.test = source;
    return this;
  }

  /** Lets the new model take a name that is in use, once it is complete. */
  public Training replace(boolean replace) {
    options.replace = replace;
    return this;
  }

  /**
   * Goes on from an interrupted run's checkpoint or, given more epochs, from the finished model.
   * What is not set stays as it was.
   */
  public Training resume(boolean resume) {
    options.resume = resume;
    return this;
  }

  /** Takes the name of a model only if the new one does better on the same held-out rows. */
  public Training onlyIfBetter(boolean only) {
    options.onlyIfBetter = only;
    return this;
  }

  public Training listener(Listener listener) {
    options.listener = listener;
    return this;
  }

  /** Trains and publishes the model. Until then, and if it fails, the name answers as it did. */
  public Model run() {
    try (Lease lease = engine.lease(model)) {
      new Run(engine, lease, model, options.copy(), rows).complete();
    }
    return new Model(engine, model, options.files);
  }

  private static int within(Limit limit, int value, String option) {
    return limit.check(positive(value, option), option);
  }

  private static int positive(int value, String option) {
    UsageException.unless(value > 0, option + " must be 1 or more.");
    return value;
  }
}
