package sqlgrad.engine.sqlserver;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import sqlgrad.encode.Encoding;
import sqlgrad.engine.Inference;
import sqlgrad.engine.Syntax;
import sqlgrad.model.option.Domain;
import sqlgrad.model.option.Option;
import sqlgrad.sql.Name;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;
import sqlgrad.store.StoredTable;
import sqlgrad.train.Phase;
import sqlgrad.train.Placeholders;
import sqlgrad.train.Step;

/**
 * The procedures that hold the shared {@link Phase}s, for vectors and for window models. A value of
 * the version is a variable, which is read just before the statement that uses it.
 */
final class PhaseProcedures {
  private static final Pattern VARIABLE = Pattern.compile("@(version|option)_(\\w+)");

  /** Conditions that never hold for the models and options that T-SQL takes. */
  private static final Pattern NEVER =
      Pattern.compile(
          "option_test} IS NOT|compared_rows|option_replace|'table'|is_complete|is_best_epoch|target_column} IS NULL|complete} = TRUE");

  private final Name schema;
  private final Syntax syntax;
  private final Map<String, Sql> results = new HashMap<>();
  private final Template files;

  private PhaseProcedures(Name schema, Encoding encoding) {
    this.schema = schema;
    this.syntax = new SqlServerSyntax(schema);
    Template leaves =
        Placeholders.fill(new Templates(schema).all(), syntax, SqlServer.CAPABILITIES)
            .code("version", "@version", "title", "@title", "columns", "#columns")
            .code("relation", "#source", "counted_texts", "${audit/statements.sql}")
            .code("row_document", "document", "row_ordinal", "ordinal", "row_recency", "recency")
            .code("row_user", "NULL", "row_calls", "1", "row_time", "0")
            .code("feature_columns", "c1", "vector", "c1", "tensors", "${schema}.nn_tensor_row")
            .code(
                "width",
                "(SELECT width FROM ${schema}.nn_version_feature WHERE version = @version)")
            .code("first_rows", "(SELECT TOP (2000) document FROM #source)")
            .code("source_vectors", "(SELECT TOP (1) 1 AS feature, c1 AS content FROM #source)")
            .code(
                "vectors", "(SELECT 1 AS feature, split, c1 AS content FROM ${records} AS records)")
            .code(
                "first_training_vectors",
                "(SELECT TOP (100) * FROM ${vectors} AS v WHERE split = 'train')")
            .code(
                "checkpoint_scores",
                "SELECT * FROM ${schema}.nn_scores(@version, 1, NULL, @examples)",
                "kept_scores",
                "SELECT * FROM ${schema}.nn_scores(@version, 0, NULL, @examples)");
    results.put("source", Sql.of("#source"));
    files =
        leaves
            .orElse((name, unused) -> results.get(name))
            .orElse(
                (name, asker) ->
                    name.equals("scored_tokens")
                        ? Routines.scoreTokens(
                            schema,
                            asker.value("model"),
                            asker.fill("SELECT * FROM ${held_out_texts} AS held_out"))
                        : encoding.fill(name, asker, syntax, PhaseProcedures::noTables))
            .orElse(
                (name, unused) ->
                    Sql.of(name.startsWith("option_") ? "@" + name : "@version_" + name));
  }

  private static Inference noTables() {
    throw new IllegalArgumentException("T-SQL encodes no table");
  }

  static Sql all(Name schema) {
    Supplier<PhaseProcedures> vectors = () -> new PhaseProcedures(schema, Encoding.VECTOR);
    String titled = "@version INT, @title NVARCHAR(600)";
    return Sql.join(
        "\n\n",
        List.of(
            vectors.get().procedure("nn_phase_start", titled, of -> of.code(Phase.START)),
            vectors.get().procedure("nn_phase_open", titled, of -> of.code(Phase.OPEN)),
            vectors
                .get()
                .procedure("nn_phase_plan", titled, of -> of.code(Phase.PLAN, Phase.READY)),
            vectors
                .get()
                .procedure("nn_phase_labels", titled, of -> of.staging(Phase.TASK, Phase.LABELS)),
            new PhaseProcedures(schema, Encoding.WINDOW)
                .procedure("nn_phase_text", titled, of -> of.staging(Phase.TEXT)),
            vectors.get().procedure("nn_phase_epoch", titled, PhaseProcedures::epoch),
            vectors
                .get()
                .procedure(
                    "nn_phase_publish", titled, of -> of.withHeldOut(Phase.JUDGE, Phase.PUBLISH)),
            vectors
                .get()
                .procedure(
                    "nn_steps_left",
                    "@version INT, @left BIGINT OUTPUT",
                    of -> of.statement("SET @left = ${train/last_step.sql} - ${steps};")),
            vectors
                .get()
                .procedure(
                    "nn_give_up",
                    "@version INT, @step BIGINT",
                    of -> of.statement("${engine/sqlserver/give_up.sql}"))));
  }

  private Sql staging(Phase... phases) {
    Sql reading = code(phases);
    results.put("examples_to_stage", files.value("record_examples"));
    Sql stage =
        files
            .code("examples", "${ordered_examples}", "batch", "${option_batch}")
            .value("engine/sqlserver/stage.sql");
    return Sql.of(
        "{}\nEXEC {}.nn_phase_plan @version, @title;\n{}",
        reading,
        schema,
        loaded(Sql.of("IF @option_create = 0\n  {}", stage)));
  }

  private Sql epoch() {
    return Sql.of(
        "{}\n{}",
        withHeldOut(Phase.EPOCH),
        loaded(say(files.value("train/epoch_summary.sql"), false)));
  }

  private Sql withHeldOut(Phase... phases) {
    return Sql.of("{}\n{}", files.value("engine/sqlserver/held_out.sql"), code(phases));
  }

  private Sql procedure(String name, String parameters, Function<PhaseProcedures, Sql> body) {
    Sql code = body.apply(this);
    List<Sql> variables = new ArrayList<>(List.of(Sql.of("@message NVARCHAR(2000)")));
    variables(code).forEach(found -> variables.add(Sql.of(found.group() + " " + type(found))));
    return Sql.of(
        "CREATE PROCEDURE {}.{} " + parameters + " AS\nBEGIN\n  DECLARE\n    {};\n  {}\nEND;\nGO",
        schema,
        Sql.identifier(name),
        Sql.join(",\n", variables),
        code);
  }

  private Sql code(Phase... phases) {
    return code(Stream.of(phases).flatMap(phase -> phase.steps().stream()).toList());
  }

  private Sql code(List<Step> steps) {
    return Sql.join(
        "\n", steps.stream().map(this::code).filter(code -> !code.equals(Sql.EMPTY)).toList());
  }

  private Sql code(Step step) {
    return switch (step.kind()) {
      case WHEN -> {
        if (step.code().isEmpty()) {
          yield code(step.steps());
        }
        Sql body = NEVER.matcher(step.code()).find() ? Sql.EMPTY : code(step.steps());
        yield body.equals(Sql.EMPTY)
            ? body
            : Sql.of("{}\nBEGIN\n  {}\nEND;", loaded(Sql.of("IF {}", step.sql(files))), body);
      }
      case SCRATCH, SUMMARY -> {
        Sql table = Sql.of("#" + step.name() + "_kept");
        Sql statement = SqlServerSyntax.selectInto(table, step.file(files));
        results.put(step.name(), table);
        yield loaded(Sql.of("{};", statement));
      }
      case RESULT, DEFINE -> {
        results.put(
            step.name(),
            Sql.of(step.kind() == Step.Kind.RESULT ? "(\n  {}\n)" : "{}", step.sql(files)));
        yield Sql.EMPTY;
      }
      case UPDATE -> loaded(step.sql(files));
      case ERROR, USAGE, NOTICE -> loaded(say(step.sql(files), step.kind() != Step.Kind.NOTICE));
      case DISCARD, SHOW -> throw new IllegalArgumentException("T-SQL never reaches " + step);
    };
  }

  private Sql statement(String code) {
    return loaded(files.fill(code));
  }

  private Sql say(Sql query, boolean isError) {
    return Sql.of(
        "SET @message = (SELECT min(message) FROM (\n  {}\n) AS messages);\nEXEC {}.nn_say @message, {};",
        query,
        schema,
        isError ? 1 : 0);
  }

  /** A statement, after those that read the variables in it. */
  private Sql loaded(Sql statement) {
    List<Sql> assignments = new ArrayList<>();
    for (MatchResult found : variables(statement)) {
      Sql value =
          found.group(1).equals("version")
              ? Sql.identifier(found.group(2))
              : option(found.group(2));
      assignments.add(Sql.of(found.group() + " = {}", value));
    }
    return assignments.isEmpty()
        ? statement
        : Sql.of(
            "SELECT {} FROM {}.nn_version WHERE version = @version;\n{}",
            Sql.join(", ", assignments),
            schema,
            statement);
  }

  private Sql option(String name) {
    boolean flag = Option.named(name).orElseThrow().domain().kind() == Domain.Kind.FLAG;
    return Sql.of(
        flag
            ? "CASE {}.nn_option_value(@version, {}) WHEN 'true' THEN 1 ELSE 0 END"
            : "CAST({}.nn_option_value(@version, {}) AS "
                + type(Option.named(name).orElseThrow().domain().type())
                + ")",
        schema,
        name);
  }

  private static Collection<MatchResult> variables(Sql code) {
    Map<String, MatchResult> found = new TreeMap<>();
    VARIABLE.matcher(code.toString()).results().forEach(match -> found.put(match.group(), match));
    return found.values();
  }

  private static String type(MatchResult variable) {
    return type(
        variable.group(1).equals("option")
            ? Option.named(variable.group(2)).orElseThrow().domain().type()
            : StoredTable.VERSION.fields().stream()
                .filter(field -> field.name().equals(variable.group(2)))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(variable.group()))
                .type()
                .sql);
  }

  private static String type(String standard) {
    return standard.replace("VARCHAR", "NVARCHAR(MAX)");
  }
}
