package sqlgrad.engine.spark;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sqlgrad.engine.Inference;
import sqlgrad.engine.Store;
import sqlgrad.engine.Version;
import sqlgrad.engine.duckdb.Checkpoint;
import sqlgrad.graph.Program;
import sqlgrad.nn.Attribution;
import sqlgrad.nn.Chain;
import sqlgrad.nn.Network;
import sqlgrad.sql.Name;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;

/** The queries that run a model on every row. Its weights reach the workers inside the plan. */
record Scoring(Spark engine, Bridge bridge) implements Inference {
  @Override
  public Sql encode(Sql version, Sql rows, Sql raw) {
    return file("encode.sql")
        .with("inputs", inputs(version))
        .with("raw", raw)
        .with("rows", rows)
        .sql();
  }

  @Override
  public Sql predict(Version version, Sql id, Sql rows) {
    var chain = new Chain(version.network());
    List<Name> kept =
        engine
            .database()
            .with(
                rows,
                result ->
                    Stream.of(result.columns())
                        .filter(column -> !column.equals("nn_input"))
                        .map(Name::of)
                        .toList());
    Program program = Program.of("nn_output", chain.example().result("prediction"));
    return piped(
        Sql.of(
            "{}\n|> EXTEND nn_fence(nn_input) AS input\n{}, {}",
            rows,
            run(weights(version, false), chain, program),
            Sql.join(", ", kept)));
  }

  @Override
  public Sql apply(Version version, boolean inTraining, Sql examples, @Nullable Integer positive) {
    var chain = new Chain(version.network());
    Sql outputs =
        piped(
            file(version.network().takesSequences() ? "apply_sequences.sql" : "apply.sql")
                .with(
                    "network",
                    run(
                        weights(version, inTraining),
                        chain,
                        chain.example().only("output", "loss")))
                .with("examples", examples)
                .sql());
    return Inference.applied(engine, outputs, positive);
  }

  @Override
  public Sql attribute(Version version, Sql rows) {
    Network network = version.network();
    var forward = new Chain(network);
    var back = Chain.explaining(network);
    Sql weights = weights(version, false);
    Sql typical = Sql.of("{}.typical", inputs(Sql.of("{}", version.id())));
    Function<String, Sql> names =
        name ->
            name.equals("typical")
                ? typical
                : Sql.identifier(name.equals("input") ? "nn_input" : name);
    Map<String, Integer> sizes = Map.of("points", Attribution.STEPS, "inputs", network.inputs());
    return piped(
        file("attribute.sql")
            .with("rows", rows)
            .with("points", Attribution.STEPS)
            .with(
                "prediction",
                run(
                    weights,
                    forward,
                    Program.of("nn_output", forward.example().result("prediction"))))
            .with("path", Pipeline.of(Attribution.path(), names, sizes))
            .with(
                "input_grad",
                run(weights, back, Program.of("input_grad", back.gradients().result("input"))))
            .with("shares", Pipeline.of(Attribution.shares(), names, sizes))
            .sql());
  }

  @Override
  public Sql scoreTokens(String model, Sql texts) {
    var store = new Store(engine);
    Version version = store.read(store.published(model).orElseThrow());
    var chain = new Chain(version.network());
    boolean sequences = version.network().takesSequences();
    Sql labels =
        Sql.of(
            "SELECT list(label ORDER BY id) AS tokens FROM {}.nn_version_label WHERE version = {}",
            engine.schema(),
            version.id());
    return piped(
        file("score_tokens.sql")
            .with("texts", texts)
            .with("vocabulary", bridge.variable("vocabulary", bridge.toSpark(labels)))
            .with("context", version.network().inputs())
            .code(
                "windows",
                sequences ? "nn_sequences" : "nn_windows",
                "lines",
                sequences ? "output" : "array(output)")
            .with("network", run(weights(version, false), chain, chain.example().only("output")))
            .sql());
  }

  private Sql weights(Version version, boolean inTraining) {
    return bridge.variable(
        "weights",
        bridge.toSpark(
            new Checkpoint(engine.keeper(), version)
                .weights(Sql.of("{}", version.id()), inTraining)));
  }

  private static Sql run(Sql weights, Chain chain, Program program) {
    return Pipeline.of(
        chain,
        program,
        name ->
            name.matches("input|target")
                ? Sql.identifier(name)
                : Sql.of("{}.{}", weights, Sql.identifier(name)));
  }

  /**
   * A filter on a result would be pushed below the stages, with all of them pasted into it. It
   * cannot pass {@code inline}.
   */
  private Sql piped(Sql query) {
    Sql fenced = Sql.of("{}\n|> SELECT inline(array(struct(*)))", query);
    return Sql.of(
        "SELECT * FROM {}", engine.database().<Name>withPipe(fenced, engine.scratches()::view));
  }

  private Sql inputs(Sql version) {
    return bridge.variable(
        "inputs",
        bridge
            .toSpark(file("inputs.sql").with("version", version).sql())
            .selectExpr("arrays_zip(raw, start, stop, low, high, blank) AS ramps", "typical"));
  }

  private Template file(String name) {
    return engine.template(Scoring.class, name);
  }
}
