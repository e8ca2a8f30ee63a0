package sqlgrad.model;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import sqlgrad.data.FileOptions;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Store;
import sqlgrad.engine.Version;
import sqlgrad.nn.Activation;
import sqlgrad.nn.Chain;
import sqlgrad.nn.Network;
import sqlgrad.nn.Optimizer;
import sqlgrad.nn.RateSchedule;
import sqlgrad.sql.Sql;

/**
 * Proves a database's arithmetic: the reference against finite differences, then the weights that
 * the database trains against the reference's. It trains as a user would, and rolls that back.
 */
final class Check {
  static final int BATCH = 64;
  static final int STEPS = 5;

  private static final double GRADIENT_TOLERANCE = 1e-7;
  private static final double WEIGHT_TOLERANCE = 1e-6;

  /**
   * Adam moves a weight by about rate * g / (|g| + 1e-8). Where a gradient all but cancels, a
   * rounding error of 1e-9 in it becomes a tenth of the rate.
   */
  private static final double ADAM_TOLERANCE = 1e-4;

  private final Engine engine;
  private final Store store;
  private final String model = "check " + UUID.randomUUID();

  Check(Engine engine) {
    this.engine = engine;
    this.store = new Store(engine);
  }

  List<Comparison> run() {
    List<Comparison> comparisons = new ArrayList<>();
    for (List<Integer> hidden :
        List.<List<Integer>>of(
            List.of(), List.of(32), List.of(64), List.of(128, 64), List.of(16, 16, 16))) {
      comparisons.addAll(compare(CheckData::digits, training -> training.hidden(hidden)));
    }
    if (engine.objectionToTraining(Network.window(1, 1, 1, List.of(), Activation.NONE)).isEmpty()) {
      comparisons.addAll(
          compare(CheckData::corpus, training -> training.context(3).embedding(16).hidden(32)));
    }
    if (engine.objectionToTraining(Network.transformer(1, 1, 1, 1, 1, 1)).isEmpty()) {
      comparisons.addAll(
          compare(
              CheckData::corpus,
              training ->
                  training
                      .architecture(Architecture.TRANSFORMER)
                      .context(12)
                      .embedding(8)
                      .layers(2)
                      .heads(2)
                      .batch(4)));
    }
    return comparisons;
  }

  List<Comparison> compare(Function<Engine, CheckData> data, UnaryOperator<Training> shape) {
    return engine.database().rehearse(() -> rehearse(data.apply(engine), shape));
  }

  private List<Comparison> rehearse(CheckData data, UnaryOperator<Training> shape) {
    String network = shape.apply(training(data)).steps(0).run().card().text("shape");
    Version initial = published();
    var reference =
        new ReferenceTraining(initial.network(), weights(initial), data.batches(model, initial));
    List<Comparison> comparisons = new ArrayList<>();
    comparisons.add(
        new Comparison(network, "gradient", reference.gradientError(), GRADIENT_TOLERANCE));
    for (Optimizer optimizer : Optimizer.values()) {
      Training training = shape.apply(training(data)).optimizer(optimizer).steps(STEPS);
      switch (optimizer) {
        case SGD -> training.learningRate(0.05).schedule(RateSchedule.CONSTANT);
        case MOMENTUM ->
            training.learningRate(0.05).schedule(RateSchedule.LINEAR).weightDecay(0.01);
        case ADAM -> training.learningRate(0.001);
      }
      training.run();
      Version trained = published();
      comparisons.add(
          new Comparison(
              network,
              optimizer.name().toLowerCase(Locale.ROOT),
              reference.weightError(trained, weights(trained)),
              optimizer == Optimizer.ADAM ? ADAM_TOLERANCE : WEIGHT_TOLERANCE));
    }
    return comparisons;
  }

  private Training training(CheckData data) {
    return data.describe(new Training(engine, model, FileOptions.DEFAULT))
        .batch(BATCH)
        .epochs(1)
        .shuffle(false)
        .validation(0)
        .replace(true);
  }

  private Version published() {
    return store.read(store.published(model).orElseThrow());
  }

  private Map<String, double[][]> weights(Version version) {
    Map<String, double[][]> weights = new HashMap<>();
    for (Chain.Tensor tensor : new Chain(version.network()).tensors()) {
      Sql query =
          Sql.of(
              "SELECT elements FROM {} WHERE version = {} AND layer = {} AND parameter = {} AND slot = 'value' ORDER BY i",
              engine.tensors(),
              version.id(),
              tensor.layer(),
              tensor.parameter());
      weights.put(
          tensor.input().name(),
          engine.keeper().database().rows(query).stream()
              .map(row -> row.vector("elements"))
              .toArray(double[][]::new));
    }
    return weights;
  }
}
