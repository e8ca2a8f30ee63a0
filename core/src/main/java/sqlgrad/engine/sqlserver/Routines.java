package sqlgrad.engine.sqlserver;

import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import sqlgrad.encode.CellRules;
import sqlgrad.encode.Encoder;
import sqlgrad.encode.TokenRules;
import sqlgrad.engine.Column;
import sqlgrad.engine.Script;
import sqlgrad.engine.Syntax;
import sqlgrad.engine.Trainer;
import sqlgrad.model.option.Option;
import sqlgrad.nn.Attribution;
import sqlgrad.nn.Network;
import sqlgrad.sql.Name;
import sqlgrad.sql.Spelling;
import sqlgrad.sql.Sql;
import sqlgrad.sql.UsageException;
import sqlgrad.store.Migration;
import sqlgrad.store.Schema;
import sqlgrad.store.VersionStatements;

/** Assembles the T-SQL that installs sqlgrad, in batches that end in {@code GO}. */
final class Routines {
  /** Of format 1. They stay until sqlgrad is uninstalled, since an edited view may call them. */
  private static final List<Script.Declared> RETIRED =
      Script.Declared.all("FUNCTION", "nn_answering nn_calendar nn_encode");

  /** Of format 1, and dropped at once. */
  private static final List<Script.Declared> GONE =
      Stream.concat(
              Script.Declared.all("FUNCTION", "nn_sound nn_label_type").stream(),
              Script.Declared.all(
                  "PROCEDURE",
                  "nn_within nn_check_recipe nn_complete nn_read_records nn_fit_vectors nn_end_epoch nn_sweep nn_publish")
                  .stream())
          .toList();

  private final Name schema;
  private final Templates files;
  private final Syntax syntax;
  private final LayerRoutines layers;

  private Routines(Name schema) {
    this.schema = schema;
    this.files = new Templates(schema);
    this.syntax = new SqlServerSyntax(schema);
    this.layers = new LayerRoutines(files::own, schema);
  }

  static Script script(Name schema) {
    UsageException.unless(
        !SqlServerSpelling.IN_A_SCRIPT.matcher(schema.last()).find(),
        "a schema on SQL Server cannot have $, \\ or a control character in its name.");
    var all = new Routines(schema);
    Sql routines = all.sql();
    Sql drops =
        Sql.of(
            "-- SQL Server 2016 has CREATE OR ALTER, and Babelfish does not.\n{}\n{}\nGO",
            drop(schema, Script.declared(routines)),
            drop(schema, GONE));
    return new Script(
        all.files
            .own("prologue.sql")
            .with("name", schema.last())
            .with("create", "CREATE SCHEMA " + schema.quoted())
            .sql(),
        Sql.join(
            "\n\n",
            List.of(
                Tables.fill(all.files.own("tables.sql"), schema),
                drops,
                routines,
                all.migration())),
        all.files.own("stamp.sql"),
        RETIRED);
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
            each("primitives", "strings", "arrays", "hashes"),
            files.own("tensor_rows.sql").with("by_slot", Tables.bySlot()).sql(),
            Schema.views(files.all(), "CREATE VIEW {} AS\n{};\nGO"),
            files
                .own("lexer.sql")
                .with("letter", TokenRules.isLetter(Sql.of("@code")))
                .with("space", TokenRules.isSpace(Sql.of("@code")))
                .sql(),
            TokenRules.limits(files.own("tokenizer.sql"))
                .code("chunk", "SUBSTRING(${text}, @at, @chunk_stop - @at)")
                .sql(),
            layers.functions(kind -> true),
            layers.dispatching(files.own("network.sql")).sql(),
            each("language", "neighbors", "generate"),
            files
                .own("cells.sql")
                .code(
                    "text",
                    "@cell",
                    "trimmed",
                    "LTRIM(@cell)",
                    "is_mark",
                    "${load/is_mark.sql}",
                    "truth",
                    "${encode/read/truth.sql}")
                .sql(),
            Encoder.fill(
                    CellRules.words(files.own("features.sql"), Sql.of("@code")),
                    "t.content",
                    "(SELECT %s FROM @located WHERE raw = %s)")
                .code(
                    "version",
                    "@version",
                    "x",
                    "x",
                    "position",
                    "filled",
                    "text",
                    "@cell",
                    "salt",
                    "@salt")
                .code("statistic", "@statistic", "fold", "@fold", "a", "@a", "b", "@b")
                .with("path_steps", Attribution.STEPS)
                .sql(),
            RowKernels.fill(files.own("scoring.sql"), schema).sql(),
            each("predict"),
            VersionStatements.fill(files.own("models.sql"), syntax)
                .code("model", "@model", "version", "0")
                .sql(),
            reader(),
            steps(),
            files
                .own("phases.sql")
                .with("procedures", PhaseProcedures.all(schema))
                .with(
                    "as_arguments",
                    Option.asArguments(
                        Sql.of("@message"),
                        (name, flag) -> flag ? "sqlgrad train --" + name.replace('_', '-') : name))
                .sql(),
            files
                .own("train.sql")
                .code("model", "@model", "version", "@version")
                .with("millis", 1_000 * Trainer.SECONDS_BETWEEN_CHECKPOINTS)
                .sql(),
            each("create")));
  }

  private Sql reader() {
    List<Sql> types = new ArrayList<>();
    new TreeMap<>(SqlServerCatalog.TYPES)
        .forEach((name, type) -> types.add(Sql.of("WHEN {} THEN {}", name, type)));
    // For dynamic SQL, with a question mark where the column goes.
    Function<Column.Type, Sql> asText =
        type ->
            Sql.of(
                "{}",
                syntax
                    .text(Column.of("", type, false).as(Sql.of("?")))
                    .spelt(SqlServerSpelling.forScripts(schema)));
    return files
        .own("reader.sql")
        .code("key", "${engine/sqlserver/key.sql}", "object", "@object")
        .with("types", Sql.join(" ", types))
        .with("as_text", Sql.arms(Column.Type.values(), asText))
        .sql();
  }

  private Sql steps() {
    return layers
        .optimising(files.own("steps.sql"))
        .with("largest_loss", Trainer.LARGEST_LOSS)
        .sql();
  }

  private Sql migration() {
    String batch =
        Migration.moveValues(files.all(), syntax).spelt(SqlServerSpelling.forScripts(schema));
    // As one literal of many lines, so that it can still be read.
    Sql literal = Sql.statement("N" + Spelling.STANDARD.text(batch));
    return files.own("migration.sql").with("move_values", literal).sql();
  }

  private Sql each(String... names) {
    return Sql.join("\n\n", Stream.of(names).map(name -> files.own(name + ".sql").sql()).toList());
  }
}
