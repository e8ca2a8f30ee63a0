package sqlgrad.engine.postgres;

import java.util.List;
import java.util.Map;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Inputs;
import sqlgrad.engine.Limit;
import sqlgrad.engine.Syntax;
import sqlgrad.engine.Tokenizer;
import sqlgrad.engine.Trainer;
import sqlgrad.engine.Versions;
import sqlgrad.nn.Attribution;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;

/**
 * Assembles the PL/pgSQL. The routines that let psql create and train a model run the same
 * statements that Java sends, with variables or {@code format} arguments in their placeholders.
 */
final class Routines {
  /**
   * Compiling these small queries, or planning them for each call, costs more than running them.
   */
  private static final Sql SETTINGS =
      Sql.of("{}\nSET jit = off SET plan_cache_mode = force_generic_plan", Settings.clauses());

  private static final Versions VERSIONS = new Versions(Sql.EMPTY);

  private Routines() {}

  static Sql all() {
    return Sql.join(
        "\n\n",
        List.of(
            own("tables.sql").sql(),
            own("vectors.sql")
                .with("plain", Tiles.strips(own("plain.sql")))
                .with("pgvector", pgvector())
                .sql(),
            Tiles.transpose(own("kernels.sql")),
            own("primitives.sql").sql(),
            Tokenizer.fill(own("tokenizer.sql"), "\\U%08X"),
            LayerRoutines.fill(own("layers.sql")),
            own("network.sql")
                .with("from_checkpoint", own("tensors.sql").code("table", "nn_checkpoint").sql())
                .with("from_published", own("tensors.sql").code("table", "nn_version_tensor").sql())
                .sql(),
            own("predict.sql").sql(),
            own("language.sql").sql(),
            own("generate.sql").sql(),
            own("neighbors.sql").sql(),
            features(),
            own("grants.sql").sql(),
            own("user_tables.sql").sql(),
            own("replace_view.sql").sql(),
            own("trace.sql").sql(),
            own("lease.sql").sql(),
            own("scratch.sql").sql(),
            own("staging.sql").sql(),
            own("deferral.sql").with("round", PostgresTrainer.ROUND).sql(),
            checkpoint(),
            steps(),
            records(),
            create(),
            train()));
  }

  static Sql scoreTokens(Sql function, Sql model, Sql texts) {
    return Sql.of(
        "SELECT nn_key, scored.* FROM ({}) AS nn_texts, {}({}, nn_tokens) AS scored",
        texts,
        function,
        model);
  }

  private static Sql pgvector() {
    Template arguments = own("pgvector_arguments.sql");
    return Tiles.product(
        own("pgvector.sql")
            .with("for_vector", arguments.code("type", "vector").sql())
            .with("for_halfvec", arguments.code("type", "halfvec").sql()));
  }

  private static Sql features() {
    Map<String, Sql> points = Map.of("points", Sql.of("{}", Attribution.STEPS));
    return Inputs.fill(own("features.sql"))
        .with("path_steps", Attribution.STEPS)
        .with("path", Block.of(Attribution.path(), points, result -> result))
        .with("shares", Block.of(Attribution.shares(), points, result -> result))
        .sql();
  }

  private static Sql checkpoint() {
    Template order =
        shared("order.sql")
            .code("epoch", "this_epoch", "batches", "nn_batches(v)")
            .code("shuffle", "v.shuffle", "seed", "v.seed");
    return own("checkpoint.sql").with("order", order.sql()).sql();
  }

  static Sql steps() {
    return own("steps.sql")
        .with("largest_loss", Trainer.LARGEST_LOSS)
        .with("round", PostgresTrainer.ROUND)
        .with(
            "advance",
            shared("advance.sql")
                .code(
                    "version",
                    "wanted",
                    "epoch",
                    "this_epoch",
                    "steps",
                    "taken",
                    "examples",
                    "seen",
                    "loss",
                    "mean_loss",
                    "lr",
                    "rate")
                .code("elapsed_ms", "1000 * extract(epoch FROM clock_timestamp() - started)")
                .sql())
        .sql();
  }

  private static Sql records() {
    return own("records.sql")
        .with(
            "shapes",
            shared("shapes.sql")
                .code("source", "%1$s", "text", "%2$s", "order", "%3$s", "recency", "0")
                .sql())
        .with(
            "measure_vectors",
            onRecords("measure_vectors.sql")
                .code(
                    "column",
                    "$1",
                    "width",
                    "$2",
                    "sample",
                    "SELECT content FROM %1$I WHERE split = 'train' LIMIT 100")
                .sql())
        .with(
            "count_labels",
            onRecords("count_labels.sql")
                .code("insert", "INSERT INTO nn_version_label", "version", "$1")
                .sql())
        .with(
            "window_examples",
            onRecords("window_examples.sql").code("version", "%2$s", "context", "%3$s").sql())
        .with(
            "sequence_examples",
            onRecords("sequence_examples.sql").code("version", "%2$s", "context", "%3$s").sql())
        .with(
            "labelled_examples",
            onRecords("labelled_examples.sql")
                .code(
                    "version",
                    "%2$s",
                    "input",
                    "nn_scale(content, %3$s)",
                    "targets",
                    "ARRAY[CAST(%4$s AS REAL)]")
                .sql())
        .sql();
  }

  private static Sql create() {
    return own("create.sql")
        .with("drop", shared("drop.sql").code("model", "name").sql())
        .with("limits", Limit.asRows())
        .with("sweep", VERSIONS.sweep(Sql.of("name")))
        .with(
            "calibrate",
            VERSIONS.calibrate(
                Sql.of("v.version"),
                texts -> scoreTokens(Sql.of("nn_score_tokens"), Sql.of("v.model"), texts)))
        .with(
            "publish", shared("publish.sql").code("version", "v.version", "model", "v.model").sql())
        .with(
            "initialise",
            shared("initialise.sql")
                .code("version", "v.version", "seed", "v.seed", "slots", "nn_slots(v.optimizer)")
                .sql())
        .with(
            "count_tokens",
            onRecords("count_tokens.sql")
                .code("version", "$1", "min_count", "$2")
                .with(
                    "tokens",
                    Syntax.STANDARD.spread(Sql.of("SELECT content FROM documents"), "content"))
                .with("most", Integer.MAX_VALUE)
                .sql())
        .sql();
  }

  private static Sql train() {
    Sql scored =
        shared("applied.sql")
            .code(
                "outputs",
                "SELECT * FROM nn_apply($1, TRUE, $3)",
                "first",
                "output[1]",
                "positive",
                "NULL")
            .sql();
    Sql score = shared("score.sql").with("scored", scored).code("version", "$1").sql();
    return own("train.sql")
        .with("fork", VERSIONS.fork(Sql.of("v.version"), Sql.of("child")))
        .with("unfinished", VERSIONS.unfinished(Sql.of("name")))
        .with("remember_shapes", onRecords("remember_shapes.sql").code("version", "$1").sql())
        .with(
            "vector_inputs",
            shared("features/vector_inputs.sql")
                .code("version", "v.version", "feature", "1", "scale", "v.input_scale")
                .sql())
        .with(
            "positive",
            shared("features/positive.sql")
                .code("version", "v.version", "positive", "v.positive")
                .sql())
        .with("split", onRecords("split.sql").code("seed", "$1", "held_out", "$2").sql())
        .with("deal", shared("deal.sql").code("examples", "%1$s", "seed", "%2$s").sql())
        .with("pack", shared("pack.sql").code("dealt", "%1$s", "batch", "%2$s").sql())
        .with("staged", own("staged.sql").code("stage", "%1$I", "split", "%2$L").sql())
        .with(
            "record_score",
            shared("record_score.sql")
                .code("split", "%1$s", "version", "$1", "epoch", "$2")
                .with("score", score)
                .sql())
        .sql();
  }

  private static Template onRecords(String file) {
    return shared(file).code("records", "%1$I");
  }

  private static Template shared(String file) {
    return Template.of(Engine.class, file).with("schema", Sql.EMPTY);
  }

  private static Template own(String file) {
    return Template.of(Routines.class, file)
        .with("schema", Sql.EMPTY)
        .with("pinned", Settings.clauses())
        .with("settings", SETTINGS);
  }
}
