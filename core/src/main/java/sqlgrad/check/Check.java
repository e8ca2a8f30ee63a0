package sqlgrad.check;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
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
import sqlgrad.store.StoredTable;
import sqlgrad.train.Progress;
import sqlgrad.train.Run;

/**
 * Proves a database's arithmetic: the reference against finite differences, then the weights that
 * the database trains against the reference's. It trains as a user would, and rolls that back.
 */
public final class Check {

  /** Enough to try {@link Optimizer#AVERAGED_ADAM}, whose averaging begins with the seventh. */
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

  /** A large batch tries the shortcuts of a complete engine. The others have none, and are slow. */
  static int batch(Engine engine) {
    return engine.capabilities().complete() ? 64 : 12;
  }

  public void run() {
    Stream.of("none", "32", "64", "128,64", "16,16,16")
        .forEach(hidden -> compare(CheckData::digits, "--hidden " + hidden));
    compare(CheckData::quantities, "--hidden 32");
    compare(CheckData::counts, "--hidden 16");
    Capabilities capabilities = engine.capabilities();
    if (capabilities.complete()) {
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
    List<Double> frequencies =
        store.rows(StoredTable.VERSION_LABEL, initial.id()).stream()
            .map(label -> label.number("freq"))
            .toList();
    var reference =
        new ReferenceTraining(initial.network(), weights(initial), batches, frequencies);
    report.compared(network, "gradient", reference.gradientError(), GRADIENT_TOLERANCE);
    for (Map.Entry<String, String> recipe : recipes(initial).entrySet()) {
      String name = recipe.getKey();
      String flags = shape + " " + recipe.getValue();
      if (name.equals("light_adam")) {
        // From here on they start from other weights.
        Map<String, double[][]> first = weights(train(data, flags + " --steps 0"));
        reference = new ReferenceTraining(initial.network(), first, batches, frequencies);
      }
      Plan trained = train(data, flags + " --steps " + STEPS);
      report.compared(
          network,
          name,
          reference.weightError(trained, weights(trained)),
          flags.contains("adam") ? ADAM_TOLERANCE : WEIGHT_TOLERANCE);
    }
  }

  /** Each optimiser, and then each way to save work, with its flags. */
  private Map<String, String> recipes(Plan plan) {
    // A squared error's gradient has no bound, so it takes smaller steps.
    String rate = plan.version().task() == Task.REGRESS ? " --lr 0.005" : " --lr 0.05";
    Map<String, String> recipes = new LinkedHashMap<>();
    for (Optimizer optimizer : Optimizer.values()) {
      String name = optimizer.name().toLowerCase(Locale.ROOT);
      String flags =
          switch (optimizer) {
            case SGD -> rate + " --schedule constant";
            case MOMENTUM -> rate + " --schedule linear --weight-decay 0.01";
            case ADAM -> " --lr 0.001";
            case AVERAGED_ADAM -> " --lr 0.002 --schedule constant --weight-decay 0.1";
            case LIGHT_ADAM, CENTRED_ADAM -> " --lr 0.002 --weight-decay 0.1";
          };
      recipes.put(name, "--optimizer " + name + flags);
    }
    if (!engine.capabilities().complete()) {
      recipes.remove("centred_adam");
    } else if (plan.network().isLanguageModel()) {
      recipes.put("negatives", recipes.get("centred_adam") + " --negatives 20");
      recipes.put("workers", recipes.get("negatives") + " --shares 3");
    } else if (plan.network().layers().size() > 2) {
      recipes.put("workers", recipes.get("centred_adam") + " --shares 3");
    }
    return recipes;
  }

  private Plan train(CheckData data, String flags) {
    String all =
        "--source check --batch %d --epochs 1 --no-shuffle true --validation 0 --replace true %s %s"
            .formatted(batch(engine), data.flags(), flags);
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
