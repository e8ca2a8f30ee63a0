package sqlgrad.engine.sqlserver;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import sqlgrad.engine.Column;
import sqlgrad.engine.Inputs;
import sqlgrad.engine.Limit;
import sqlgrad.engine.Parameters;
import sqlgrad.engine.Script;
import sqlgrad.engine.Syntax;
import sqlgrad.engine.Tokenizer;
import sqlgrad.engine.Trainer;
import sqlgrad.engine.Versions;
import sqlgrad.nn.Attribution;
import sqlgrad.nn.Network;
import sqlgrad.sql.Name;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;
import sqlgrad.sql.UsageException;

/** Assembles the T-SQL that installs sqlgrad, in batches that end in {@code GO}. */
final class Routines {
  private static final Sql MODEL = Sql.of("@model");
  private static final Sql VERSION = Sql.of("@version");

  private final Name schema;
  private final Templates files;
  private final Syntax syntax;
  private final Versions versions;
  private final LayerRoutines layers;

  private Routines(Name schema) {
    this.schema = schema;
    this.files = new Templates(schema);
    this.syntax = new SqlServerSyntax(schema);
    this.versions = Tables.versions(schema);
    this.layers = new LayerRoutines(files::own, schema);
  }

  static Optional<String> objection(Network network) {
    return network.takesSequences()
        ? Optional.of("the transformer does not run on SQL Server. A window model does.")
        : Optional.empty();
  }

  static Script script(Name schema) {
    UsageException.unless(
        !SqlServerSpelling.IN_A_SCRIPT.matcher(schema.last()).find(),
        "a schema on SQL Server cannot have $, \\ or a control character in its name.");
    var all = new Routines(schema);
    Sql routines = all.sql();
    Sql drops =
        Sql.of(
            "-- SQL Server 2016 has CREATE OR ALTER, and Babelfish does not.\n{}\nGO",
            drop(schema, Script.declared(routines)));
    return new Script(
        all.files
            .own("prologue.sql")
            .with("name", schema.last())
            .with("create", "CREATE SCHEMA " + schema.quoted())
            .sql(),
        Sql.join(
            "\n\n", List.of(Tables.fill(all.files.own("tables.sql"), schema), drops, routines)),
        all.files.own("stamp.sql"));
  }

  /** The last first, since each may use those before it. */
  static Sql drop(Name schema, List<Script.Declared> objects) {
    List<Sql> drops = new ArrayList<>();
    objects.forEach(
        object ->
            drops.add(
                0,
                Sql.of(
                    "DROP " + object.kind() + " IF EXISTS {}.{};",
                    schema,
                    Sql.identifier(object.name()))));
    return Sql.join("\n", drops);
  }

  /** The routines that a network's training step runs. */
  static Sql step(Name schema, Network network) {
    var all = new Routines(schema);
    List<String> kinds = network.layers().stream().map(row -> row.layer().kind()).toList();
    return Sql.join("\n\n", List.of(all.steps(), all.layers.functions(kinds::contains)));
  }

  static Sql scoreTokens(Name schema, Sql model, Sql texts) {
    return Sql.of(
        "SELECT nn_key, scored.* FROM ({}) AS nn_texts CROSS APPLY {}.nn_score_tokens({}, nn_tokens) AS scored",
        texts,
        schema,
        model);
  }

  private Sql sql() {
    return Sql.join(
        "\n\n",
        List.of(
            files.own("primitives.sql").sql(),
            files.own("strings.sql").sql(),
            files.own("arrays.sql").sql(),
            files.own("hashes.sql").sql(),
            files
                .own("views.sql")
                .with("parameters", Parameters.asRows())
                .with("by_slot", Tables.bySlot())
                .sql(),
            files
                .own("lexer.sql")
                .with("letter", Tokenizer.isLetter(Sql.of("@code")))
                .with("space", Tokenizer.isSpace(Sql.of("@code")))
                .sql(),
            Tokenizer.limits(files.own("tokenizer.sql")).sql(),
            layers.functions(kind -> true),
            layers.dispatching(files.own("network.sql")).sql(),
            files.own("language.sql").sql(),
            files.own("neighbors.sql").sql(),
            files.own("generate.sql").sql(),
            Inputs.fill(files.own("features.sql"), "n.value")
                .with("path_steps", Attribution.STEPS)
                .sql(),
            files.own("predict.sql").sql(),
            records(),
            lifecycle(),
            create(),
            steps(),
            train(),
            files.own("upgrade.sql").with("vector_feature", vectorFeature()).sql()));
  }

  private Sql records() {
    return files
        .own("records.sql")
        .with("key", files.own("key.sql").code("object", "@object").sql())
        .with("number_text", textOf(Column.Type.NUMBER))
        .with("boolean_text", textOf(Column.Type.BOOLEAN))
        .with("moment_text", textOf(Column.Type.MOMENT))
        .with("binary_text", textOf(Column.Type.NESTED))
        .with("other_text", textOf(Column.Type.OTHER))
        .with("plain_text", textOf(Column.Type.TEXT))
        .with(
            "shapes",
            files
                .shared("shapes.sql")
                .code("source", "#source", "text", "content", "order", "place", "recency", "0")
                .sql())
        .with(
            "measure",
            onRecords("measure_vectors.sql")
                .code(
                    "column",
                    "@described",
                    "width",
                    "@inputs",
                    "sample",
                    "SELECT TOP (100) content FROM #record WHERE split = 'train'")
                .sql())
        .with("vector_feature", vectorFeature())
        .with("positive", onRecords("features/positive.sql").code("positive", "@positive").sql())
        .sql();
  }

  private Sql vectorFeature() {
    Sql inputs =
        onRecords("features/vector_inputs.sql").code("feature", "1", "scale", "@scale").sql();
    return files.own("vector_feature.sql").with("vector_inputs", inputs).sql();
  }

  /** For dynamic SQL, with a question mark where the column goes. */
  private String textOf(Column.Type type) {
    return syntax
        .text(Column.of("", type, false).as(Sql.of("?")))
        .spelt(SqlServerSpelling.forScripts(schema));
  }

  private Sql lifecycle() {
    return files
        .own("versions.sql")
        .with("sweep", versions.sweep(MODEL))
        .with("publish", onRecords("publish.sql").with("model", MODEL).sql())
        .with("calibrate", versions.calibrate(VERSION, texts -> scoreTokens(schema, MODEL, texts)))
        .with("drop", files.shared("drop.sql").with("model", MODEL).sql())
        .sql();
  }

  private Sql create() {
    return files
        .own("create.sql")
        .with("limits", Limit.asRows())
        .with("initialise", onRecords("initialise.sql").code("seed", "@seed").sql())
        .with(
            "count_tokens",
            onRecords("count_tokens.sql")
                .with("tokens", syntax.spread(Sql.of("SELECT content FROM documents"), "content"))
                .code("min_count", "@min_count")
                .with("most", Integer.MAX_VALUE)
                .sql())
        .sql();
  }

  private Sql steps() {
    Sql score =
        onRecords("score.sql")
            .with(
                "scored",
                Sql.of("SELECT * FROM {}.nn_scores(@version, 1, NULL, @examples)", schema))
            .sql();
    return layers
        .optimising(files.own("steps.sql"))
        .with("largest_loss", Trainer.LARGEST_LOSS)
        .with(
            "record_score",
            onRecords("record_score.sql")
                .code("split", "validation", "epoch", "@epoch")
                .with("score", score)
                .sql())
        .sql();
  }

  private Sql train() {
    Template labelled =
        onRecords("labelled_examples.sql")
            .with("input", Sql.of("{}.nn_scale(content, @scale)", schema))
            .with("targets", syntax.array(List.of(Sql.of("known.id"))));
    return files
        .own("train.sql")
        .with("staged", files.own("staged.sql").sql())
        .with("split", onRecords("split.sql").code("seed", "@seed", "held_out", "@held_out").sql())
        .with("remember_shapes", onRecords("remember_shapes.sql").sql())
        .with("stage_windows", stage(onRecords("window_examples.sql")))
        .with("stage_vectors", stage(labelled))
        .with("unfinished", versions.unfinished(MODEL))
        .with("fork", versions.fork(Sql.of("@parent"), VERSION))
        .sql();
  }

  private Sql stage(Template examples) {
    Sql dealt =
        files.shared("deal.sql").with("examples", examples.sql()).code("seed", "@seed").sql();
    return files.own("stage.sql").with("examples", dealt).code("batch", "@batch").sql();
  }

  private Template onRecords(String file) {
    return files.shared(file).code("records", "#record").with("version", VERSION);
  }
}
