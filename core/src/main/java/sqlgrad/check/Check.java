package sqlgrad.check;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import sqlgrad.engine.Capabilities;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Plan;
import sqlgrad.model.option.Option;
import sqlgrad.model.option.Task;
import sqlgrad.nn.Chain;
import sqlgrad.nn.Optimizer;
import sqlgrad.sql.Sql;
import sqlgrad.store.ModelStore;
import sqlgrad.train.Progress;
import sqlgrad.train.Run;

/**
 * Proves a database's arithmetic: the reference against finite differences, then the weights that
 * the database trains against the reference's. It trains as a user would, and rolls that back.
 */
public final class Check {
  static final int BATCH = 64;

  /** Averaging begins with the seventh. */
  static final int STEPS = 8;

  private static final double GRADIENT_TOLERANCE = 1e-7;
  private static final double WEIGHT_TOLERANCE = 1e-6;

  /**
   * Adam moves a weight by about rate * g / (|g| + 1e-8). Where a gradient all but cancels, a
   * rounding error of 1e-9 in it becomes a tenth of the rate.
   */
  private static final double ADAM_TOLERANCE = 1e-4;

  /** Hears each line of the check, as {@code sqlgrad.model.Comparison} describes it. */
  public interface Report {
    void compared(String network, String subject, double difference, double tolerance);
  }

  private final Engine engine;
  private final ModelStore store;
  private final Report report;
  private final String model = "check " + UUID.randomUUID();

  public Check(Engine engine, Report report) {
    this.engine = engine;
    this.store = new ModelStore(engine);
    this.report = report;
  }

  public void run() {
    Stream.of("none", "32", "64", "128,64", "16,16,16")
        .forEach(hidden -> compare(CheckData::digits, "--hidden " + hidden));
    compare(CheckData::quantities, "--hidden 32");
    compare(CheckData::counts, "--hidden 16");
    Capabilities capabilities = engine.capabilities();
    if (capabilities.learnsText()) {
      compare(CheckData::notes, "--hidden 16");
    }
    if (capabilities.trainsLanguageModels()) {
      compare(CheckData::corpus, "--context 3 --embedding 16 --hidden 32");
    }
    if (capabilities.trainsLanguageModels() && capabilities.runsTransformers()) {
      compare(
          CheckData::corpus,
          "--arch transformer --context 12 --embedding 8 --layers 2 --heads 2 --batch 4");
    }
  }

  /** {@code shape} holds flags of {@code train}, each with its value. */
  public void compare(Function<Engine, CheckData> data, String shape) {
    engine
        .database()
        .rehearse(
            () -> {
              rehearse(data.apply(engine), shape);
              return true;
            });
  }

  private void rehearse(CheckData data, String shape) {
    Plan initial = train(data, shape + " --steps 0 --optimizer sgd");
    String network =
        store
            .rows(Sql.of("SELECT shape FROM {}.nn_model WHERE model = {}", engine.schema(), model))
            .only()
            .text("shape");
    var batches = data.batches(model, initial);
    var reference = new ReferenceTraining(initial.network(), weights(initial), batches);
    report.compared(network, "gradient", reference.gradientError(), GRADIENT_TOLERANCE);

    for (Optimizer optimizer : Optimizer.values()) {
      String name = optimizer.name().toLowerCase(Locale.ROOT);
      // A squared error's gradient has no bound, so it takes smaller steps.
      double rate = initial.version().task() == Task.REGRESS ? 0.005 : 0.05;
      String recipe =
          switch (optimizer) {
            case SGD -> "--lr " + rate + " --schedule constant";
            case MOMENTUM -> "--lr " + rate + " --schedule linear --weight-decay 0.01";
            case ADAM -> "--lr 0.001";
            case LIGHT_ADAM -> "--lr 0.002 --schedule constant --weight-decay 0.1";
          };
      if (optimizer == Optimizer.LIGHT_ADAM) {
        // It starts from other weights.
        reference =
            new ReferenceTraining(
                initial.network(),
                weights(train(data, shape + " --steps 0 --optimizer " + name)),
                batches);
      }
      Plan trained =
          train(data, "%s --steps %d --optimizer %s %s".formatted(shape, STEPS, name, recipe));
      report.compared(
          network,
          name,
          reference.weightError(trained, weights(trained)),
          name.endsWith("adam") ? ADAM_TOLERANCE : WEIGHT_TOLERANCE);
    }
  }

  private Plan train(CheckData data, String flags) {
    String all =
        "--source check --batch %d --epochs 1 --no-shuffle true --validation 0 --replace true %s %s"
            .formatted(BATCH, data.flags(), flags);
    Map<Option, List<String>> options = new EnumMap<>(Option.class);
    for (Iterator<String> words = List.of(all.split(" ")).iterator(); words.hasNext(); ) {
      Option option = Option.named(words.next().substring(2).replace('-', '_')).orElseThrow();
      options.put(option, option.domain().parse(words.next()));
    }
    new Run(engine, model, options, (text, expectations) -> data.source(), new Progress() {})
        .complete();
    return store.plan(store.published(model));
  }

  private Map<String, double[][]> weights(Plan plan) {
    Map<String, double[][]> weights = new HashMap<>();
    for (Chain.Tensor tensor : new Chain(plan.network()).tensors()) {
      Sql query =
          Sql.of(
              "SELECT elements FROM {} WHERE version = {} AND layer = {} AND parameter = {} AND slot = 'value' ORDER BY i",
              store.engine().tensors(),
              plan.id(),
              tensor.layer(),
              tensor.parameter());
      weights.put(
          tensor.input().name(),
          store.rows(query).stream().map(row -> row.vector("elements")).toArray(double[][]::new));
    }
    return weights;
  }
}
