package sqlgrad.model;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import sqlgrad.engine.Engine;
import sqlgrad.load.Source;
import sqlgrad.model.option.Domain;
import sqlgrad.model.option.FileOptions;
import sqlgrad.model.option.Option;
import sqlgrad.model.option.Task;
import sqlgrad.model.option.Tokenizer;
import sqlgrad.nn.Activation;
import sqlgrad.nn.Optimizer;
import sqlgrad.nn.RateSchedule;
import sqlgrad.sql.UsageException;
import sqlgrad.train.Run;

/**
 * Describes a model to train. Give it {@link #from}, and {@link #target}, {@link #text} or the
 * {@link #task} of anomalies. What is set is obeyed exactly, and the rest is chosen to suit the
 * data. {@link Option} says what each option means.
 */
public final class Training {
  private final Engine engine;
  private final String model;
  private final FileOptions files;
  private final Map<Option, List<String>> options = new EnumMap<>(Option.class);
  private Listener listener = new Listener() {};

  Training(Engine engine, String model, FileOptions files) {
    UsageException.unless(!model.isBlank(), "a model needs a name.");
    this.engine = engine;
    this.model = model;
    this.files = files;
  }

  /** Sets any option, to a value whose text is what the command line takes. */
  public Training set(Option option, Object value) {
    UsageException.unless(
        Option.ofTraining().contains(option), option + " is not an option of training.");
    try {
      options.put(option, option.domain().parse(value.toString()));
    } catch (IllegalArgumentException e) {
      throw new UsageException(
          "%s takes %s; not \"%s\".".formatted(option.flag(), option.domain().form(), value));
    }
    return this;
  }

  /** Sets an option that takes a list, whose elements may then hold commas. */
  public Training set(Option option, List<?> values) {
    UsageException.unless(option.domain().isList(), option.flag() + " takes one value.");
    options.put(option, values.stream().map(Object::toString).toList());
    options.remove(option, option == Option.HIDDEN ? null : List.of());
    return this;
  }

  /** A table, a view, a query or a file. */
  public Training from(String source) {
    return set(Option.SOURCE, source);
  }

  public Training target(String column) {
    return set(Option.TARGET, column);
  }

  public Training features(List<String> columns) {
    return set(Option.FEATURES, columns);
  }

  public Training exclude(List<String> columns) {
    return set(Option.EXCLUDE, columns);
  }

  /** Takes a column for a number, a category, text or a date. */
  public Training kind(String column, String kind) {
    return set(
        Option.KIND,
        Stream.concat(
                options.getOrDefault(Option.KIND, List.of()).stream(),
                Stream.of(column + "=" + kind))
            .toList());
  }

  public Training task(Task task) {
    return set(Option.TASK, task);
  }

  public Training positive(String label) {
    return set(Option.POSITIVE, label);
  }

  public Training threshold(double probability) {
    return set(Option.THRESHOLD, probability);
  }

  /** Chooses the threshold with the best F1 on the validation rows. */
  public Training thresholdByF1() {
    return set(Option.THRESHOLD, "f1");
  }

  public Training interval(double coverage) {
    return set(Option.INTERVAL, coverage);
  }

  public Training splitBy(String column) {
    return set(Option.SPLIT_BY, column);
  }

  public Training text(String column) {
    return set(Option.TEXT, column);
  }

  /** With no sizes, the model is linear. */
  public Training hidden(List<Integer> sizes) {
    return set(Option.HIDDEN, sizes);
  }

  public Training hidden(Integer... sizes) {
    return hidden(List.of(sizes));
  }

  public Training activation(Activation activation) {
    return set(Option.ACTIVATION, activation);
  }

  public Training architecture(Architecture architecture) {
    return set(Option.ARCH, architecture);
  }

  public Training layers(int blocks) {
    return set(Option.LAYERS, blocks);
  }

  public Training heads(int heads) {
    return set(Option.HEADS, heads);
  }

  public Training context(int tokens) {
    return set(Option.CONTEXT, tokens);
  }

  public Training embedding(int width) {
    return set(Option.EMBEDDING, width);
  }

  public Training minCount(int count) {
    return set(Option.MIN_COUNT, count);
  }

  public Training tokenizer(Tokenizer tokenizer) {
    return set(Option.TOKENIZER, tokenizer);
  }

  public Training keepOutliers(boolean keep) {
    return set(Option.KEEP_OUTLIERS, keep);
  }

  public Training keepLiterals(boolean keep) {
    return set(Option.KEEP_LITERALS, keep);
  }

  public Training epochs(int epochs) {
    return set(Option.EPOCHS, epochs);
  }

  public Training steps(long steps) {
    return set(Option.STEPS, steps);
  }

  public Training patience(int epochs) {
    return set(Option.PATIENCE, epochs);
  }

  public Training batch(int rows) {
    return set(Option.BATCH, rows);
  }

  public Training learningRate(double rate) {
    return set(Option.LR, rate);
  }

  public Training optimizer(Optimizer optimizer) {
    return set(Option.OPTIMIZER, optimizer);
  }

  public Training schedule(RateSchedule schedule) {
    return set(Option.SCHEDULE, schedule);
  }

  public Training weightDecay(double decay) {
    return set(Option.WEIGHT_DECAY, decay);
  }

  public Training negatives(int tokens) {
    return set(Option.NEGATIVES, tokens);
  }

  public Training workers(int most) {
    return set(Option.WORKERS, most);
  }

  public Training seed(long seed) {
    return set(Option.SEED, seed);
  }

  public Training shuffle(boolean shuffle) {
    return set(Option.NO_SHUFFLE, !shuffle);
  }

  public Training validation(double fraction) {
    return set(Option.VALIDATION, fraction);
  }

  public Training test(String source) {
    return set(Option.TEST, source);
  }

  public Training replace(boolean replace) {
    return set(Option.REPLACE, replace);
  }

  public Training resume(boolean resume) {
    return set(Option.RESUME, resume);
  }

  public Training onlyIfBetter(boolean only) {
    set(Option.ONLY_IF_BETTER, only);
    // Left out, it stays as the run that is resumed had it.
    options.remove(Option.ONLY_IF_BETTER, List.of("false"));
    return this;
  }

  public Training listener(Listener listener) {
    this.listener = listener;
    return this;
  }

  /** Trains and publishes the model. Until then, and if it fails, the name answers as it did. */
  public Model run() {
    begin().complete();
    return new Model(engine, model, files);
  }

  /** Tells the listener what {@link #run} would make of the source, and stores nothing. */
  public void preview() {
    begin().preview();
  }

  /** The same options as the command line takes them. */
  public List<String> flags() {
    List<String> words = new ArrayList<>();
    options.forEach(
        (option, values) -> {
          String value = values.isEmpty() ? "none" : String.join(",", values);
          if (option.domain().kind() != Domain.Kind.FLAG) {
            words.addAll(List.of(option.flag(), value));
          } else if (value.equals("true")) {
            words.add(option.flag());
          }
        });
    return words;
  }

  /** The same run as PostgreSQL takes it. */
  public String call() {
    return PostgresCalls.fit(model, options);
  }

  private Run begin() {
    UsageException.unless(!options.isEmpty(), "say what to learn from with --from.");
    return new Run(
        engine,
        model,
        options,
        (text, expectations) -> Source.toKeep(engine, text, files, expectations),
        listener);
  }
}
