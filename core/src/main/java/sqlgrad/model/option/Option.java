package sqlgrad.model.option;

import static sqlgrad.model.option.Domain.atLeast;
import static sqlgrad.model.option.Domain.count;
import static sqlgrad.model.option.Domain.number;
import static sqlgrad.model.option.Domain.oneOf;
import static sqlgrad.model.option.Domain.plain;
import static sqlgrad.model.option.Domain.sizes;
import static sqlgrad.model.option.Option.Resume.FIXED;
import static sqlgrad.model.option.Option.Resume.KEPT;
import static sqlgrad.model.option.Option.Resume.ONCE;
import static sqlgrad.model.option.Option.Resume.UNFINISHED;
import static sqlgrad.model.option.Option.Scope.ANY;
import static sqlgrad.model.option.Option.Scope.LANGUAGE;
import static sqlgrad.model.option.Option.Scope.ROUTINE;
import static sqlgrad.model.option.Option.Scope.TABLES;
import static sqlgrad.model.option.Option.Scope.TRANSFORMER;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import sqlgrad.model.option.Domain.Kind;
import sqlgrad.nn.Layer;
import sqlgrad.nn.Optimizer;
import sqlgrad.nn.RateSchedule;
import sqlgrad.sql.Sql;

/**
 * The options of training. The command's flags, the arguments of {@code nn_fit} and the checks all
 * come from this list. A value is a row of {@code nn_version_option}, which a shared statement
 * reads as <code>${option_batch}</code>. The defaults are in {@code train/default*.sql}.
 */
public enum Option {
  SOURCE(plain(Kind.SOURCE), ANY, KEPT, "A table, a view, a query or a file."),
  TARGET(plain(Kind.COLUMN), ANY, ONCE, "The column to predict."),
  FEATURES(
      plain(Kind.COLUMNS), TABLES, ONCE, "The columns to predict it from. Default: all of use."),
  EXCLUDE(plain(Kind.COLUMNS), TABLES, ONCE, "Columns to leave out."),
  KIND(
      plain(Kind.KINDS),
      TABLES,
      FIXED,
      "What to take a column for: number, category, text or date."),
  TASK(
      oneOf("classify", "regress", "anomaly"),
      TABLES,
      ONCE,
      "Default: by the target's values. anomaly takes no target."),
  POSITIVE(plain(Kind.TEXT), TABLES, ONCE, "The class whose precision and recall count."),
  THRESHOLD(
      Domain.chanceOr("f1"),
      TABLES,
      KEPT,
      "Predict the positive class from this probability on; f1 chooses it."),
  INTERVAL(
      number(0.5, 0.999, "from 0.5 to 0.999"),
      TABLES,
      KEPT,
      "Give bounds that hold this share of a regressor's targets."),
  KEEP_OUTLIERS(plain(Kind.FLAG), TABLES, KEPT, "Learn from targets that are far from all others."),
  SPLIT_BY(plain(Kind.COLUMN), ANY, KEPT, "Hold out the rows with its latest values."),
  TEXT(plain(Kind.COLUMN), ANY, ONCE, "The column of text to model."),
  ARCH(oneOf("window", "transformer"), LANGUAGE, FIXED, "The kind of language model."),
  LAYERS(count(Limit.BLOCKS), TRANSFORMER, FIXED, "A transformer's blocks."),
  HEADS(count(null), TRANSFORMER, FIXED, "Attention heads in each block."),
  CONTEXT(count(Limit.CONTEXT), LANGUAGE, FIXED, "How many tokens it looks back."),
  EMBEDDING(count(Limit.WIDTH), LANGUAGE, FIXED, "The width of a token's vector."),
  MIN_COUNT(count(null), LANGUAGE, FIXED, "Rarer tokens become <unk>."),
  TOKENIZER(oneOf(Tokenizer.values()), LANGUAGE, ONCE, "How text is cut into tokens."),
  KEEP_LITERALS(
      plain(Kind.FLAG), LANGUAGE, ONCE, "Learn strings and numbers, which it can then repeat."),
  HIDDEN(sizes(), ANY, FIXED, "The hidden layers, such as 128,64; or none."),
  ACTIVATION(oneOf(Layer.activations().toArray()), ANY, FIXED, "That of the hidden layers."),
  EPOCHS(count(null), ANY, ONCE, "Passes over the data."),
  STEPS(atLeast(0, "BIGINT", null), ANY, UNFINISHED, "Stop after this many; 0 only initialises."),
  PATIENCE(count(null), TABLES, UNFINISHED, "Stop after this many epochs without a gain."),
  BATCH(count(null), ANY, KEPT, "Examples in a step."),
  LR(number(1e-300, 1e30, "a number above 0"), ANY, KEPT, "The learning rate."),
  OPTIMIZER(oneOf(Optimizer.values()), ANY, FIXED, "How a gradient moves the weights."),
  SCHEDULE(oneOf(RateSchedule.values()), ANY, KEPT, "How the learning rate changes."),
  WEIGHT_DECAY(number(0, 1e30, "0 or more"), ANY, KEPT, "How strongly weights are pulled to 0."),
  NEGATIVES(
      atLeast(0, "INTEGER", null),
      LANGUAGE,
      KEPT,
      "Train each step on its own tokens and about this many others; 0 for all."),
  WORKERS(
      count(Limit.WORKERS),
      ANY,
      UNFINISHED,
      "The most that share a step. Default: the database's setting."),
  SEED(plain(Kind.WHOLE), ANY, FIXED, "Fixes the first weights, the split and the batches."),
  NO_SHUFFLE(plain(Kind.FLAG), ANY, KEPT, "Take the rows in the order of their key."),
  VALIDATION(number(0, 1 - 1e-9, "at least 0 and below 1"), ANY, KEPT, "The share to hold out."),
  TEST(plain(Kind.SOURCE), ANY, UNFINISHED, "More rows to score after each epoch."),
  REPLACE(
      plain(Kind.FLAG),
      ANY,
      ONCE,
      "Take the name of an existing model, once this one is complete."),
  ONLY_IF_BETTER(
      plain(Kind.FLAG), ANY, UNFINISHED, "Take it only if this one does better on held-out rows."),
  RESUME(
      plain(Kind.FLAG),
      ANY,
      ONCE,
      "Go on with an interrupted run, or with a model given more --epochs."),

  // What nn_create_model and nn_train add. In place of help, each has its name in their messages.
  CREATE(plain(Kind.FLAG), ROUTINE, ONCE, "create"),
  INPUTS(count(Limit.WIDTH), ROUTINE, FIXED, "input_dim"),
  CLASSES(count(Limit.CLASSES), ROUTINE, ONCE, "the last of layer_sizes"),
  MORE_EPOCHS(count(null), ROUTINE, ONCE, "epochs"),
  BY_STEPS(plain(Kind.FLAG), ROUTINE, ONCE, "steps alone"),
  MORE_STEPS(atLeast(0, "BIGINT", null), ROUTINE, ONCE, "steps"),
  NEW_INPUT(plain(Kind.COLUMN), ROUTINE, ONCE, "input_column"),
  NEW_TARGET(plain(Kind.COLUMN), ROUTINE, ONCE, "label_column"),

  // What the defaults decide, and no caller can.
  TOKEN_BOOST(number(0, 1e30, "0 or more"), ROUTINE, KEPT, "token_boost"),
  SHARES(count(Limit.WORKERS), ROUTINE, ONCE, "shares"),
  STAGED_BATCHES(atLeast(1, "BIGINT", null), ROUTINE, ONCE, "staged_batches");

  /** The models that an option applies to. */
  enum Scope {
    ANY,
    TABLES,
    LANGUAGE,
    TRANSFORMER,
    /** Only SQL sets it. */
    ROUTINE
  }

  /** What becomes of an option's value when a run is resumed. */
  enum Resume {
    /** It stays, and cannot be changed. */
    FIXED,
    /** It stays unless it is given anew. */
    KEPT,
    /** The same, but only from a run that was interrupted. */
    UNFINISHED,
    /** It is forgotten. What it decided is in the version's own rows. */
    ONCE
  }

  @SuppressWarnings("ImmutableEnumChecker") // Its list cannot be changed.
  private final Domain domain;

  private final Scope scope;
  private final Resume resume;
  private final String help;

  Option(Domain domain, Scope scope, Resume resume, String help) {
    this.domain = domain;
    this.scope = scope;
    this.resume = resume;
    this.help = help;
  }

  /** Those that {@code train} and {@code nn_fit} take. */
  public static List<Option> ofTraining() {
    return Stream.of(values()).filter(option -> option.scope != Scope.ROUTINE).toList();
  }

  public static Optional<Option> named(String name) {
    return Stream.of(values()).filter(option -> option.sqlName().equals(name)).findFirst();
  }

  /** The rows of the view {@code nn_option}. */
  public static Sql asRows() {
    return Sql.rows(List.of(values()), Option::row);
  }

  private List<?> row() {
    String choices =
        domain.choices().isEmpty() ? null : "|" + String.join("|", domain.choices()) + "|";
    return Arrays.asList(
        this,
        flag(),
        domain.kind(),
        domain.type(),
        scope,
        resume,
        domain.lowest(),
        domain.highest(),
        choices,
        domain.requirement(),
        domain.limit(),
        help);
  }

  /**
   * Turns the flags in a message into a routine's arguments, each written as {@code form} has it.
   */
  public static Sql asArguments(Sql message, BiFunction<String, Boolean, String> form) {
    Sql renamed = message;
    for (Option option : ofTraining()) {
      renamed =
          Sql.of(
              "replace({}, {}, {})",
              renamed,
              option.flag(),
              form.apply(option.sqlName(), option.domain.kind() == Kind.FLAG));
    }
    return renamed;
  }

  public String sqlName() {
    return name().toLowerCase(Locale.ROOT);
  }

  public String flag() {
    return scope == Scope.ROUTINE
        ? help
        : this == SOURCE ? "--from" : "--" + sqlName().replace('_', '-');
  }

  public Domain domain() {
    return domain;
  }

  public String help() {
    return help;
  }

  /** Whether an export holds it. It holds nothing that names the source. */
  public boolean isExported() {
    return this != SOURCE && (resume == Resume.FIXED || resume == Resume.KEPT);
  }
}
