package sqlgrad.model;

import java.util.List;
import org.jspecify.annotations.Nullable;
import sqlgrad.data.FileOptions;
import sqlgrad.data.Task;
import sqlgrad.data.Tokens;
import sqlgrad.nn.Activation;
import sqlgrad.nn.Optimizer;
import sqlgrad.nn.RateSchedule;

/** What a caller asked of a training run. Null leaves the choice to {@link Defaults}. */
final class Options {
  @Nullable String target;
  List<String> features = List.of();
  List<String> excluded = List.of();
  @Nullable Task task;
  @Nullable String positive;
  @Nullable String splitBy;
  FileOptions files = FileOptions.DEFAULT;
  @Nullable String text;
  @Nullable String test;
  @Nullable List<Integer> hidden;
  Activation activation = Activation.RELU;
  @Nullable Integer context;
  @Nullable Integer embedding;
  @Nullable Integer minCount;
  boolean keepLiterals;
  Tokens.@Nullable Kind tokenizer;
  @Nullable Integer epochs;
  @Nullable Long steps;
  @Nullable Integer batch;
  @Nullable Double rate;
  @Nullable Optimizer optimizer;
  RateSchedule schedule = RateSchedule.WARM;
  @Nullable Double weightDecay;
  long seed = 1;
  boolean shuffle = true;
  @Nullable Double validation;
  boolean replace;
  Listener listener = new Listener() {};
}
