package sqlgrad.cli;

import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import sqlgrad.data.Task;
import sqlgrad.data.Tokens;
import sqlgrad.model.Architecture;
import sqlgrad.model.Sqlgrad;
import sqlgrad.model.Training;
import sqlgrad.nn.Activation;
import sqlgrad.nn.Optimizer;
import sqlgrad.nn.RateSchedule;
import sqlgrad.sql.UsageException;

@Command(
    name = "train",
    description = {
      "Train a model that predicts a column (--target), or a language model (--text).",
      "An option that is left out gets a default that suits the size of the data."
    },
    footer = {
      "  sqlgrad train churn --from crm.customers --target churned",
      "  sqlgrad train churn --resume --epochs 40",
      "  sqlgrad train workload --from last_month --text text --epochs 5"
    })
final class TrainCommand extends FileCommand {
  // Shell completion tells the values of two enums apart only by their labels.

  @Parameters(paramLabel = "MODEL")
  String model;

  @Option(names = "--from", paramLabel = "SOURCE", description = "A table, a view or a file.")
  @Nullable String source;

  @Option(names = "--target", paramLabel = "COLUMN", description = "The column to predict.")
  @Nullable String target;

  @Option(
      names = "--features",
      split = ",",
      paramLabel = "COLUMN",
      description = "The columns to predict it from. Default: all that are of use.")
  @Nullable List<String> features;

  @Option(
      names = "--exclude",
      split = ",",
      paramLabel = "COLUMN",
      description = "Columns to leave out.")
  @Nullable List<String> excluded;

  @Option(
      names = "--task",
      paramLabel = "TASK",
      description = "classify or regress. Default: by the target's values.")
  @Nullable Task task;

  @Option(
      names = "--positive",
      paramLabel = "LABEL",
      description = "The class whose precision and recall count.")
  @Nullable String positive;

  @Option(
      names = "--split-by",
      paramLabel = "COLUMN",
      description = "Hold out the rows with its latest values.")
  @Nullable String splitBy;

  @Option(names = "--text", paramLabel = "COLUMN", description = "The column of text to model.")
  @Nullable String text;

  @Option(
      names = "--arch",
      paramLabel = "KIND",
      description = "The kind of language model: window or transformer.")
  @Nullable Architecture architecture;

  @Option(names = "--layers", paramLabel = "N", description = "A transformer's blocks.")
  @Nullable Integer layers;

  @Option(names = "--heads", paramLabel = "N", description = "Attention heads in each block.")
  @Nullable Integer heads;

  @Option(names = "--context", paramLabel = "N", description = "How many tokens it looks back.")
  @Nullable Integer context;

  @Option(names = "--embedding", paramLabel = "N", description = "The width of a token's vector.")
  @Nullable Integer embedding;

  @Option(names = "--min-count", paramLabel = "N", description = "Rarer tokens become <unk>.")
  @Nullable Integer minCount;

  @Option(names = "--tokenizer", paramLabel = "UNIT", description = "sql, word or char.")
  Tokens.@Nullable Kind tokenizer;

  @Option(
      names = "--keep-literals",
      description = "Learn strings and numbers as they are. The model can then repeat them.")
  boolean keepLiterals;

  @Option(
      names = "--hidden",
      paramLabel = "SIZES",
      description = "The hidden layers, such as 128,64; or none.")
  @Nullable String hidden;

  @Option(
      names = "--activation",
      paramLabel = "FUNCTION",
      description = "Of the hidden layers: relu, tanh, sigmoid or none.")
  @Nullable Activation activation;

  @Option(names = "--epochs", paramLabel = "N", description = "Passes over the data.")
  @Nullable Integer epochs;

  @Option(
      names = "--steps",
      paramLabel = "N",
      description = "Stop after this many; 0 only initialises.")
  @Nullable Long steps;

  @Option(names = "--batch", paramLabel = "N", description = "Examples in a step.")
  @Nullable Integer batch;

  @Option(names = "--lr", paramLabel = "RATE", description = "The learning rate.")
  @Nullable Double rate;

  @Option(names = "--optimizer", paramLabel = "METHOD", description = "sgd, momentum or adam.")
  @Nullable Optimizer optimizer;

  @Option(
      names = "--schedule",
      paramLabel = "SHAPE",
      description = "constant; linear, falling to 0; or warm, rising and then falling.")
  @Nullable RateSchedule schedule;

  @Option(names = "--weight-decay", paramLabel = "X", description = "The L2 penalty.")
  @Nullable Double weightDecay;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Fixes the first weights, the split and the batches.")
  @Nullable Long seed;

  @Option(names = "--no-shuffle", description = "Take the rows in the order of their key.")
  boolean inOrder;

  @Option(
      names = "--validation",
      paramLabel = "FRACTION",
      description = "The share of rows to hold out.")
  @Nullable Double validation;

  @Option(
      names = "--test",
      paramLabel = "SOURCE",
      description = "More rows to score after each epoch.")
  @Nullable String test;

  @Option(
      names = "--replace",
      description = "Take the name of an existing model, once this one is complete.")
  boolean replace;

  @Option(
      names = "--only-if-better",
      description = "Take it only if this one does better on the same held-out rows.")
  boolean onlyIfBetter;

  @Option(
      names = "--resume",
      description =
          "Go on with an interrupted run or, given more --epochs in all, with a finished model.")
  boolean resume;

  @Override
  void run(Sqlgrad db) {
    UsageException.unless(source != null || resume, "say what to learn from with --from.");
    Training training =
        db.train(model)
            .keepLiterals(keepLiterals)
            .replace(replace)
            .onlyIfBetter(onlyIfBetter)
            .resume(resume);
    given(source, training::from);
    given(inOrder ? false : null, training::shuffle);
    given(target, training::target);
    given(features, training::features);
    given(excluded, training::exclude);
    given(task, training::task);
    given(positive, training::positive);
    given(splitBy, training::splitBy);
    given(text, training::text);
    given(tokenizer, training::tokenizer);
    given(architecture, training::architecture);
    given(layers, training::layers);
    given(heads, training::heads);
    given(context, training::context);
    given(embedding, training::embedding);
    given(minCount, training::minCount);
    given(hidden, sizes -> training.hidden(parseSizes(sizes)));
    given(activation, training::activation);
    given(epochs, training::epochs);
    given(steps, training::steps);
    given(batch, training::batch);
    given(rate, training::learningRate);
    given(optimizer, training::optimizer);
    given(schedule, training::schedule);
    given(weightDecay, training::weightDecay);
    given(seed, training::seed);
    given(validation, training::validation);
    given(test, training::test);
    try (var progress = new Progress(err())) {
      training.listener(progress).run();
    }
    print(db.models().where("model", model));
  }

  private static List<Integer> parseSizes(String sizes) {
    if (List.of("", "none").contains(sizes.strip())) {
      return List.of();
    }
    if (!sizes.matches(" *\\d{1,9} *(, *\\d{1,9} *)*")) {
      throw new UsageException(
          "--hidden takes sizes such as 128,64, or none; not \"" + sizes + "\".");
    }
    return Arrays.stream(sizes.split(",", -1)).map(size -> Integer.valueOf(size.strip())).toList();
  }

  private static <T> void given(@Nullable T value, Consumer<T> setter) {
    if (value != null) {
      setter.accept(value);
    }
  }
}
