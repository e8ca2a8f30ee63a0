package sqlgrad.engine.postgres;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sqlgrad.encode.CellReader;
import sqlgrad.encode.Encoding;
import sqlgrad.encode.Feature;
import sqlgrad.encode.StatementColumn;
import sqlgrad.engine.Column;
import sqlgrad.engine.Inference;
import sqlgrad.engine.Syntax;
import sqlgrad.engine.Trainer;
import sqlgrad.model.option.Domain;
import sqlgrad.model.option.Option;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;
import sqlgrad.train.Phase;
import sqlgrad.train.Placeholders;
import sqlgrad.train.Step;

/**
 * The routines that train a model from psql: a function for each {@link Phase}. A statement keeps
 * the placeholders that depend on the run, and {@code nn_substitute} fills them.
 */
final class PhaseRoutines {
  /** A report runs under its caller's search path, so each statement names the schema. */
  private static final Template FILES = Routines.files().with("schema", Sql.of("${schema}"));

  static final Syntax SYNTAX = new PostgresSyntax(FILES.value("schema"));
  static final Inference INFERENCE = new PostgresInference(FILES, SYNTAX);

  /** The placeholders whose value depends on the encoding, and so is chosen during the run. */
  private static final List<String> BY_ENCODING =
      List.of("source_rows", "record_examples", "ordered_examples", "checked_elements");

  private PhaseRoutines() {}

  static Sql all() {
    Template files =
        Routines.files()
            .with("cells", cells())
            .with("any_vector", Feature.ANY_VECTOR)
            .with("imported", Feature.IMPORTED)
            .with("by_encoding", Sql.arms(BY_ENCODING, name -> name, PhaseRoutines::byEncoding))
            .with("no_vectors", text(statements().value("encode/no_vectors.sql")))
            .with(
                "mixed_cell",
                statements()
                    .code("feature", "%1$s", "cell", "c%2$s")
                    .value("anomaly/mixed_cell.sql")
                    .toString()
                    .replace("% ", "%% "))
            .with("source", text(statements().value("encode/source.sql")))
            .with("counted_texts", text(statements().value("audit/statements.sql")))
            .with(
                "statement_columns",
                Sql.rows(
                    List.of(StatementColumn.values()),
                    part ->
                        List.of(
                            part.placeholder(),
                            Sql.array(part.names()),
                            Sql.array(part.types()),
                            part.absent().toString())))
            .with(
                "phases",
                Sql.join("\n\n", Stream.of(Phase.values()).map(PhaseRoutines::function).toList()))
            .with(
                "as_arguments",
                Option.asArguments(
                    Sql.of("message"), (name, flag) -> flag ? name + " => true" : name))
            .with("arguments", eachOption(",\n", option -> "%s " + declared(option.domain())))
            .with("options", eachOption(", ", option -> "%s"))
            .with("seconds", Trainer.SECONDS_BETWEEN_CHECKPOINTS)
            .with(
                "staged",
                Routines.own("staged.sql")
                    .code("stage", "nn_stage_%1$s", "split", "%2$L", "version", "%1$s")
                    .sql())
            .with(
                (name, unused) ->
                    name.startsWith("run_")
                        ? text(statements().value("train/" + name.substring(4) + ".sql"))
                        : null)
            .with("discard", text(statements().value("discard")))
            .code("model", "name", "version", "wanted");
    return Sql.join(
        "\n\n",
        Stream.of("sources", "reader", "phases", "train", "create")
            .map(name -> files.value("engine/postgres/" + name + ".sql"))
            .toList());
  }

  private static Sql function(Phase phase) {
    return Sql.of(
        """
        CREATE OR REPLACE FUNCTION {}(run jsonb) RETURNS jsonb LANGUAGE plpgsql STRICT AS $phase$
        DECLARE
          message text;
        BEGIN
          {}
          RETURN run;
        END $phase$;
        """,
        Sql.identifier("nn_phase_" + phase.name().toLowerCase(Locale.ROOT)),
        code(phase.steps()));
  }

  private static Sql code(List<Step> steps) {
    return Sql.join("\n", steps, PhaseRoutines::code);
  }

  private static Sql code(Step step) {
    Sql sql = Sql.of("nn_substitute(run, {})", text(step.sql(statements())));
    return switch (step.kind()) {
      case WHEN ->
          step.code().isEmpty()
              ? code(step.steps())
              : Sql.of("IF nn_holds({}) THEN\n  {}\nEND IF;", sql, code(step.steps()));
      case SCRATCH, SUMMARY -> Sql.of("run := nn_keep(run, {}, {});", step.name(), sql);
      case RESULT ->
          Sql.of("run := run || jsonb_build_object({}, '(' || {} || ')');", step.name(), sql);
      case DEFINE -> Sql.of("run := run || jsonb_build_object({}, {});", step.name(), sql);
      case UPDATE -> Sql.of("EXECUTE {};", sql);
      case DISCARD -> Sql.of("EXECUTE {};\nRETURN NULL;", sql);
      case ERROR, USAGE ->
          Sql.of(
              "FOR message IN SELECT nn_messages({}) LOOP\n  RAISE '%', message;\nEND LOOP;", sql);
      case NOTICE -> Sql.of("PERFORM nn_notify({});", sql);
      case SHOW -> Sql.of("PERFORM nn_show({});", sql);
    };
  }

  /** Fills what is known at installation, and leaves the other placeholders as they are. */
  static Template statements() {
    Template known =
        Placeholders.fill(FILES, SYNTAX, Postgres.CAPABILITIES)
            .code("into", "", "tensors", "nn_version_tensor", "context", "${option_context}")
            .code(
                "scored_tokens",
                "${engine/postgres/score_tokens.sql}",
                "rows",
                "SELECT * FROM ${held_out_texts} AS held_out");
    return known
        .orElse(PhaseRoutines::scores)
        .orElse(
            (name, files) ->
                BY_ENCODING.contains(name)
                    ? null
                    : Encoding.TABLE.fill(name, files, SYNTAX, () -> INFERENCE))
        .orElse((name, files) -> Sql.of("${" + name + "}"));
  }

  private static @Nullable Sql scores(String name, Template files) {
    String call =
        switch (name) {
          case "checkpoint_scores" ->
              "nn_apply_checkpoint(${version}, nn_staged(${version}, '${split}'))";
          case "kept_scores" -> "nn_apply(${version}, nn_staged(${version}, '${split}'))";
          case "published_scores" -> "nn_apply(${store/published.sql}, ${published_examples})";
          default -> null;
        };
    return call == null
        ? null
        : Inference.applied(files, SYNTAX, files.fill("SELECT * FROM " + call), null);
  }

  private static Sql byEncoding(String name) {
    Function<Encoding, Sql> value =
        encoding ->
            text(requireNonNull(encoding.fill(name, statements(), SYNTAX, () -> INFERENCE)));
    return Sql.of("CASE encoding\n  {}\nEND", Sql.arms(Encoding.values(), value));
  }

  /** For each type of column, how {@link CellReader} reads it, as patterns for {@code format}. */
  private static Sql cells() {
    var reader = new CellReader(new PostgresSyntax(Sql.of("%2$I")));
    return Sql.rows(
        List.of(Column.Type.values()),
        type -> {
          Column column = Column.of("", type, false).as(Sql.of("%1$s"));
          return List.of(
              type,
              reader.text(column).toString(),
              reader.number(column).toString(),
              reader.printed(column).toString(),
              reader.sorted(column).toString());
        });
  }

  private static Sql eachOption(String separator, Function<Option, String> form) {
    return Sql.join(
        separator,
        Option.ofTraining(),
        option ->
            Sql.of(
                form.apply(option)
                    .formatted(option == Option.INTERVAL ? "\"interval\"" : option.sqlName())));
  }

  private static String declared(Domain domain) {
    if (domain.kind() == Domain.Kind.CHANCE) {
      return "anycompatible DEFAULT NULL::text"; // A number, or a word.
    }
    return domain.type().replace("VARCHAR", "text").toLowerCase(Locale.ROOT)
        + (domain.isList() ? "[]" : "")
        + " DEFAULT NULL";
  }

  /** Dollar quotes leave the SQL as it is, for whoever reads the routine. */
  static Sql text(Sql sql) {
    return Sql.of(sql.toString().contains("\n") ? "$sql$\n  {}\n$sql$" : "$sql${}$sql$", sql);
  }
}
