package sqlgrad.engine.spark;

import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.classic.Dataset;
import org.apache.spark.sql.functions;
import org.jspecify.annotations.Nullable;
import sqlgrad.engine.Cells;
import sqlgrad.engine.Inference;
import sqlgrad.engine.Version;
import sqlgrad.engine.duckdb.Checkpoint;
import sqlgrad.graph.Program;
import sqlgrad.nn.Attribution;
import sqlgrad.nn.Chain;
import sqlgrad.nn.Network;
import sqlgrad.sql.Name;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;
import sqlgrad.store.ModelStore;
import sqlgrad.store.VersionValues;

/** The queries that run a model on every row. Its weights reach the workers inside the plan. */
record Scoring(Spark engine, Bridge bridge) implements Inference {
  @Override
  public Sql encode(Sql version, Sql rows, Cells cells) {
    return onRows("encode.sql", version, rows, cells);
  }

  @Override
  public Sql locate(Sql version, Sql rows, Cells cells) {
    return onRows("locate.sql", version, rows, cells);
  }

  private Sql onRows(String name, Sql version, Sql rows, Cells cells) {
    return cells.fill(file(name)).with("encoder", encoder(version)).with("rows", rows).sql();
  }

  @Override
  public Sql answer(Version version, Sql relation, Cells cells, Use use) {
    var chain = new Chain(version.network());
    Program program = Program.of("nn_outputs", chain.example().result("prediction"));
    Template query =
        file("answer.sql")
            .with("encoder", encoder(Sql.of("{}", version.id())))
            .with("labels", labels(version))
            .with("network", run(weights(version, false), chain, program))
            .orElse(new VersionValues(new ModelStore(engine), version));
    return Sql.of("({}) AS source", piped(Inference.answering(query, version, relation, cells)));
  }

  private Sql labels(Version version) {
    Sql query =
        Sql.of(
            "SELECT list(label ORDER BY id) AS labels FROM {}.nn_version_label WHERE version = {}",
            engine.schema(),
            version.id());
    return bridge.variable("labels", bridge.toSpark(query));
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
    return Inference.applied(engine.files(), engine.syntax(), outputs, positive);
  }

  @Override
  public Sql attribute(Version version, Sql rows) {
    Network network = version.network();
    var forward = new Chain(network);
    var back = Chain.explaining(network);
    Sql weights = weights(version, false);
    Sql typical = Sql.of("{}.typical", encoder(Sql.of("{}", version.id())));
    Function<String, Sql> names =
        name ->
            name.equals("typical")
                ? typical
                : Sql.identifier(name.equals("input") ? "nn_input" : name);
    Map<String, Integer> sizes = Map.of("points", Attribution.STEPS, "inputs", network.inputs());
    return piped(
        file("attribute.sql")
            .orElse(new VersionValues(new ModelStore(engine), version))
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
    Version version = new ModelStore(engine).published(model);
    var chain = new Chain(version.network());
    boolean sequences = version.network().takesSequences();
    return piped(
        file("score_tokens.sql")
            .with("texts", texts)
            .with("vocabulary", labels(version))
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
        "weights", bridge.toSpark(Checkpoint.weights(engine.schema(), version, inTraining)));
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

  private Sql encoder(Sql version) {
    Dataset<Row> lists = bridge.toSpark(file("encoder.sql").with("version", version).sql());
    return bridge.variable(
        "encoder",
        lists.select(
            zipped(lists, "part"),
            zipped(lists, "ramp"),
            zipped(lists, "statistic"),
            lists.col("entries"),
            lists.col("pieces"),
            lists.col("typical")));
  }

  /** The lists whose names start with a word, as one list of structs under its plural. */
  private static Column zipped(Dataset<Row> lists, String word) {
    Column[] fields =
        Stream.of(lists.columns())
            .filter(name -> name.startsWith(word + "_"))
            .map(name -> lists.col(name).as(name.substring(word.length() + 1)))
            .toArray(Column[]::new);
    return functions.coalesce(functions.arrays_zip(fields), functions.array()).as(word + "s");
  }

  private Template file(String name) {
    return engine.template("engine/spark/" + name);
  }
}
