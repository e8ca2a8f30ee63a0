package sqlgrad.engine.sqlserver;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Limit;
import sqlgrad.engine.Script;
import sqlgrad.engine.Tokenizer;
import sqlgrad.engine.Trainer;
import sqlgrad.engine.Versions;
import sqlgrad.sql.Name;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;
import sqlgrad.sql.UsageException;

/** Assembles the T-SQL that installs sqlgrad, in batches that end in {@code GO}. */
public final class SqlServerScript {
  private static final Pattern ROUTINE =
      Pattern.compile("CREATE (VIEW|FUNCTION|PROCEDURE) \"(?:[^\"]|\"\")*\"\\.(nn_\\w+)");

  /**
   * sqlcmd reads {@code $(} and a line of {@code GO} even inside a literal, and the server joins
   * lines at a backslash.
   */
  private static final Pattern SPECIAL = Pattern.compile("[\\x00-\\x1F$\\\\]");

  private final Name schema;
  private final Versions versions;

  private SqlServerScript(Name schema) {
    this.schema = schema;
    this.versions = new Versions(Sql.of("{}", schema), Tables.ofVersion());
  }

  public static Sql of(@Nullable String schema) {
    UsageException.unless(
        schema == null || !SPECIAL.matcher(schema).find(),
        "a schema on SQL Server cannot have $, \\ or a control character in its name.");
    return new SqlServerScript(Name.of(schema == null ? "dbo" : schema)).sql();
  }

  private Sql sql() {
    Sql routines = routines();
    List<Sql> drops =
        new ArrayList<>(
            ROUTINE
                .matcher(routines.toString())
                .results()
                .map(
                    found ->
                        Sql.of(
                            "DROP " + found.group(1) + " IF EXISTS {}." + found.group(2) + ";",
                            schema))
                .toList());
    Collections.reverse(drops);
    return Sql.join(
        "\n\n",
        List.of(
            file("prologue.sql")
                .with("name", text(schema.last()))
                .with("create", text("CREATE SCHEMA " + schema.quoted()))
                .sql(),
            Tables.fill(file("tables.sql"), schema),
            Sql.of(
                "-- SQL Server 2016 has CREATE OR ALTER, and Babelfish does not.\n{}\nGO",
                Sql.join("\n", drops)),
            routines,
            file("stamp.sql").with("digest", Script.digest(routines)).sql()));
  }

  private Sql routines() {
    var layers = new LayerRoutines(this::file, schema);
    Sql model = Sql.of("@model");
    Stream<Template> before =
        Stream.of(
            file("views.sql").with("parameters", Script.parameters()),
            file("primitives.sql").with("random", random("@seed", "@key")),
            file("lexer.sql")
                .with("letter", Tokenizer.isLetter(Sql.of("@code")))
                .with("space", Tokenizer.isSpace(Sql.of("@code"))),
            Tokenizer.limits(file("tokenizer.sql")));
    Stream<Template> after =
        Stream.of(
            layers.dispatching(file("network.sql")),
            file("language.sql"),
            file("neighbors.sql"),
            file("generate.sql")
                .with("random", random("@seed", "'sample:', @sample, ':', @pos, ':', id")),
            file("predict.sql"),
            file("records.sql"),
            file("versions.sql")
                .with("sweep", versions.sweep(model))
                .with(
                    "drop",
                    Template.of(Engine.class, "drop.sql")
                        .with("schema", schema)
                        .with("model", model)
                        .sql()),
            file("create.sql")
                .with("limits", Limit.asRows())
                .with("radius", random("@seed", "tensor, ':', i.n, ':', j.n, ':radius'"))
                .with("angle", random("@seed", "tensor, ':', i.n, ':', j.n, ':angle'")),
            layers
                .optimising(file("steps.sql"))
                .with("largest_loss", Trainer.LARGEST_LOSS)
                .with("random", random("@seed", "'order:', @epoch, ':', batch")),
            file("train.sql")
                .with("split_draw", random("@seed", "'split:', row_key"))
                .with("deal_draw", random("@seed", "'deal:', row_key, ':', pos"))
                .with("unfinished", versions.unfinished(model))
                .with("fork", versions.fork(Sql.of("@parent"), Sql.of("@version"))));
    return Sql.join(
        "\n\n",
        Stream.of(
                before.map(Template::sql), Stream.of(layers.functions()), after.map(Template::sql))
            .flatMap(part -> part)
            .toList());
  }

  /** Written out where it is used, since SQL Server 2016 does not inline a scalar function. */
  private Sql random(String seed, String key) {
    return file("random.sql").code("seed", seed, "key", key).sql();
  }

  private Template file(String name) {
    Template common =
        Template.of(SqlServerScript.class, "scratch.sql")
            .with("schema", schema)
            .with("qualifier", text(schema.quoted() + "."))
            .with("format", Script.FORMAT)
            .code("binary", Tables.BINARY, "text", "@text " + Tables.BINARY);
    return common.with("scratch", common.sql()).reading(SqlServerScript.class, name);
  }

  /** A template that needs no schema. */
  public static Template part(String name) {
    List<Sql> bySlot =
        Tables.slots().stream()
            .map(
                slot ->
                    Sql.of(
                        "SUM(CASE slot WHEN {} THEN CAST(cell.value AS FLOAT) ELSE 0 END)", slot))
            .toList();
    return Template.of(SqlServerScript.class, name)
        .code("slots", String.join(", ", Tables.slots()))
        .with("by_slot", Sql.join(",\n", bySlot));
  }

  /** Any text as an expression that gives exactly that text. */
  public static Sql text(String text) {
    List<Sql> pieces = new ArrayList<>();
    int from = 0;
    for (Matcher special = SPECIAL.matcher(text); special.find(); from = special.end()) {
      pieces.add(
          Sql.of(
              "N{} + NCHAR({})",
              text.substring(from, special.start()),
              (int) special.group().charAt(0)));
    }
    pieces.add(Sql.of("N{}", text.substring(from)));
    // Without the cast, a sum of pieces is cut off at 4,000 characters.
    return pieces.size() == 1
        ? pieces.get(0)
        : Sql.of("CAST(N'' AS NVARCHAR(MAX)) + {}", Sql.join(" + ", pieces));
  }
}
