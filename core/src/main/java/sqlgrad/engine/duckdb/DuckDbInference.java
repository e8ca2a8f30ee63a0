package sqlgrad.engine.duckdb;

import org.jspecify.annotations.Nullable;
import sqlgrad.engine.Cells;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Inference;
import sqlgrad.engine.Version;
import sqlgrad.graph.Program;
import sqlgrad.nn.Attribution;
import sqlgrad.nn.Chain;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;

/** Runs a network as a chain of projections, beside one row that holds its weights. */
record DuckDbInference(Engine engine) implements Inference {
  @Override
  public Sql apply(Version version, boolean inTraining, Sql examples, @Nullable Integer positive) {
    var chain = new Chain(version.network());
    boolean sequence = version.network().takesSequences();
    Sql rows =
        Sql.of(
            "SELECT input::FLOAT[] AS input, len(input) AS length, targets, {} AS target FROM ({})",
            Sql.of(
                sequence
                    ? "list_transform(targets, lambda id: coalesce(id, 0))"
                    : "coalesce(targets[1], 0)"),
            examples);
    Sql applied =
        run(
                chain,
                chain.example().only("output", "loss"),
                Checkpoint.weights(engine.schema(), version, inTraining))
            .with("rows", rows)
            .code("kept", "targets")
            .sql();
    Sql outputs =
        Sql.of(
            "SELECT * FROM (SELECT {} FROM (\n  {}\n)) WHERE target IS NOT NULL",
            Sql.of(
                sequence
                    ? "unnest(targets) AS target, unnest(output) AS output, unnest(loss) AS loss"
                    : "targets[1] AS target, output, loss"),
            applied);
    return Inference.applied(engine.files(), engine.syntax(), outputs, positive);
  }

  @Override
  public Sql answer(Version version, Sql relation, Cells cells, Use use) {
    var answers = new Answers(engine, version.model());
    Sql query =
        switch (use) {
          case FEW_ROWS -> Sql.of("(\n  {}\n)", answers.general(Sql.of("nn_rows")));
          case MANY_ROWS -> Sql.of("(\n  {}\n)", answers.unrolled(version, Sql.of("nn_rows")));
          case VIEW -> Sql.of("{}('nn_rows')", answers.macro());
        };
    return Inference.answering(
        engine.template("engine/duckdb/answer_all.sql").with("answers", query),
        version,
        relation,
        cells);
  }

  @Override
  public Sql embed(Version version, Sql answered, Cells cells) {
    return Sql.of(
        "(SELECT *, {}.nn_flat_output(nn_net.layers[:-2], [nn_input])[1] AS nn_embedding FROM {}) AS source",
        engine.schema(),
        answered);
  }

  @Override
  public void serveViews(Version version) {
    new Answers(engine, version.model()).define(version);
  }

  @Override
  public void forget(String model, boolean viewsRemain) {
    new Answers(engine, model).forget(viewsRemain);
  }

  private Template run(Chain chain, Program program, Sql weights) {
    var code = new Projections(program, chain.sizes());
    return engine
        .template("engine/duckdb/apply.sql")
        .with("weights", weights)
        .with("stages", code.stages())
        .with("results", code.results());
  }

  @Override
  public Sql encode(Sql version, Sql rows, Cells cells) {
    return new UnrolledEncoder(engine, version)
        .encode(withEncoder(version, rows, cells), "fold", Sql.EMPTY);
  }

  @Override
  public Sql locate(Sql version, Sql rows, Cells cells) {
    return new UnrolledEncoder(engine, version).locate(withEncoder(version, rows, cells));
  }

  private Sql withEncoder(Sql version, Sql rows, Cells cells) {
    Template files =
        cells
            .fill(engine.files())
            .with("version", version)
            .with("relation", Sql.of("(\n  {}\n)", rows));
    return Sql.of(
        "{}, (\n  {}\n)",
        files.value("engine/duckdb/with_cells.sql"),
        Macros.encoder(files, "nn_hashed"));
  }

  @Override
  public Sql attribute(Version version, Sql rows) {
    Sql network = Sql.of("{}.nn_flat_network({}, 'table')", engine.schema(), version.model());
    return attribute(engine.files().with("version", version.id()).with("network", network), rows);
  }

  /** The files have a {@code version}, and its {@code network} as a relation. */
  static Sql attribute(Template files, Sql rows) {
    return files
        .reading("engine/duckdb/attribute.sql")
        .with("rows", rows)
        .with("path_steps", Attribution.STEPS)
        .with(
            "path",
            new Pipeline(Attribution.path(), Sql::identifier, Attribution.SIZES).expression())
        .with(
            "shares",
            new Pipeline(Attribution.shares(), Sql::identifier, Attribution.SIZES).expression())
        .sql();
  }

  @Override
  public Sql scoreTokens(String model, Sql texts) {
    return Sql.of(
        "WITH nn_net AS MATERIALIZED (FROM {}.nn_network({}, 'language'))\n{}",
        engine.schema(),
        model,
        engine.template("engine/duckdb/score_tokens.sql").with("texts", texts).sql());
  }
}
