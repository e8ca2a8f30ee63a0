package sqlgrad.engine.sqlserver;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import sqlgrad.codegen.Arithmetic;
import sqlgrad.graph.Matrix;
import sqlgrad.graph.Op;
import sqlgrad.graph.Program;
import sqlgrad.nn.Attribution;
import sqlgrad.nn.CompiledLayer;
import sqlgrad.nn.Objective;
import sqlgrad.nn.Optimizer;
import sqlgrad.nn.RateSchedule;
import sqlgrad.sql.Name;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;

/**
 * The T-SQL that comes from graphs: a function for each layer and loss, and an UPDATE for each
 * optimiser.
 */
final class LayerRoutines {
  private static final List<String> LAYER_SIZES = List.of("@batch", "@inputs", "@units", "@tokens");
  private static final List<String> LOSS_SIZES = List.of("@batch", "@units");
  private static final List<String> PATH_SIZES = List.of("@points", "@inputs");

  private static final String WANTS_INPUT_GRAD = "@wants_input_grad";

  private final Function<String, Template> files;
  private final Name schema;
  private final List<CompiledLayer> layers =
      CompiledLayer.flat().stream()
          .filter(layer -> layer.forward().nodes().stream().noneMatch(node -> node.op() == Op.BAG))
          .toList();

  LayerRoutines(Function<String, Template> files, Name schema) {
    this.files = files;
    this.schema = schema;
  }

  Sql functions(Predicate<String> kinds) {
    List<Sql> functions = new ArrayList<>();
    for (CompiledLayer layer : layers.stream().filter(layer -> kinds.test(layer.kind())).toList()) {
      functions.add(function("nn_forward_" + layer.kind(), layer.forward(), LAYER_SIZES));
      functions.add(function("nn_backward_" + layer.kind(), layer.backward(), backwardArguments()));
    }
    Objective.heads(Objective::compile)
        .forEach((name, head) -> functions.add(function("nn_loss_" + name, head, LOSS_SIZES)));
    for (Objective objective : Objective.values()) {
      for (String result : List.of("losses", "prediction")) {
        functions.add(
            function(
                "nn_" + result + "_" + name(objective),
                objective.compile().only(result),
                LOSS_SIZES));
      }
    }
    functions.add(function("nn_path", Attribution.path(), PATH_SIZES));
    functions.add(function("nn_shares", Attribution.shares(), PATH_SIZES));
    return Sql.join("\n\n", functions);
  }

  /** Calls the function for {@code @kind}. */
  Template dispatching(Template network) {
    List<String> kinds = layers.stream().map(CompiledLayer::kind).toList();
    List<String> heads = List.copyOf(Objective.heads(Objective::compile).keySet());
    List<String> objectives = Stream.of(Objective.values()).map(LayerRoutines::name).toList();
    return network
        .with("forward", calls("nn_forward_", kinds, "@saved SELECT @layer,", LAYER_SIZES))
        .with("backward", calls("nn_backward_", kinds, "@pass SELECT @layer,", backwardArguments()))
        .with("loss", calls("nn_loss_", heads, "@pass SELECT @layer + 1,", LOSS_SIZES))
        .with("losses", calls("nn_losses_", objectives, "@answers SELECT", LOSS_SIZES))
        .with("prediction", calls("nn_prediction_", objectives, "@answers SELECT", LOSS_SIZES));
  }

  private static String name(Objective objective) {
    return objective.name().toLowerCase(Locale.ROOT);
  }

  Template optimising(Template steps) {
    List<Sql> updates =
        Stream.of(Optimizer.values())
            .filter(optimizer -> optimizer != Optimizer.CENTRED_ADAM)
            .map(optimizer -> Sql.of("IF @optimizer = {}\n  {}", optimizer, update(optimizer)))
            .toList();
    Function<RateSchedule, Sql> rate =
        schedule ->
            Formula.of(
                schedule.rate(
                    Matrix.scalar("lr"), Matrix.scalar("position"), Matrix.scalar("planned_steps")),
                leaf -> variable(leaf.name()));
    return steps
        .with("update", Sql.join("\n", updates))
        .with("rate", Sql.arms(RateSchedule.values(), rate));
  }

  /** One UPDATE moves every tensor and the optimiser's state. */
  private Sql update(Optimizer optimizer) {
    List<Sql> sums = new ArrayList<>();
    List<Sql> assignments = new ArrayList<>();
    optimizer
        .compile(Optimizer.ANY_TENSOR, true)
        .simplified()
        .results()
        .forEach(
            (slot, next) ->
                assignments.add(Sql.of("{} = {}", Sql.identifier(slot), cell(next, sums))));
    Template update =
        files.apply("update.sql").with("assignments", Sql.join(",\n    ", assignments));
    if (sums.isEmpty()) {
      return update.code("row_sums", "").sql();
    }
    return update
        .code("table", "@" + optimizer.name().toLowerCase(Locale.ROOT) + "_sums")
        .code(
            "row_sums",
            "\nJOIN ${table} AS sums ON sums.layer = t.layer AND sums.parameter = t.parameter AND sums.i = t.i")
        .with("columns", Sql.join(", ", sums, sum -> Sql.of("sum{} FLOAT", sums.indexOf(sum) + 1)))
        .with("sums", Sql.join(",\n", sums))
        .value("engine/sqlserver/row_sums.sql");
  }

  /**
   * A formula for one cell of a tensor. What it needs from the cell's whole row is added to the
   * sums.
   */
  private static Sql cell(Matrix formula, List<Sql> sums) {
    return Formula.of(
        formula,
        leaf ->
            switch (leaf.op()) {
              case SIZE -> {
                if (!leaf.measured().equals(Optimizer.ANY_TENSOR.columns())) {
                  throw Arithmetic.noKernel(leaf);
                }
                yield rowSum(Sql.of("CAST(1 AS FLOAT)"), sums);
              }
              case ROW_SUM -> rowSum(cell(leaf.operand(0), sums), sums);
              case INPUT -> {
                if (leaf.shape().rank() == 0) {
                  yield variable(leaf.name());
                }
                Sql column =
                    Sql.of(leaf.isInput("gradient") ? "gradient.value" : "t." + leaf.name());
                // An imported slot with one value a row has it only in the row's first cell.
                yield leaf.columns().isOne()
                    ? rowSum(Sql.of("CASE t.j WHEN 0 THEN {} END", column), sums)
                    : column;
              }
              default -> throw Arithmetic.noKernel(leaf);
            });
  }

  private static Sql rowSum(Sql term, List<Sql> sums) {
    Sql sum = Sql.of("SUM({})", term);
    if (!sums.contains(sum)) {
      sums.add(sum);
    }
    return Sql.of("sums.sum{}", sums.indexOf(sum) + 1);
  }

  private Sql calls(String prefix, List<String> kinds, String into, List<String> arguments) {
    String call =
        "IF @kind = {}\n  INSERT INTO %s name, i, j, value FROM {}.{}(@given, %s);"
            .formatted(into, String.join(", ", arguments));
    return Sql.join("\n", kinds, kind -> Sql.of(call, kind, schema, Sql.identifier(prefix + kind)));
  }

  /** From the matrices in {@code @given} to the program's results. */
  private Sql function(String name, Program program, List<String> arguments) {
    Set<String> given = Set.copyOf(program.inputNames());
    var kernels =
        new Kernels(
            program,
            table -> given.contains(table) ? Kernels.identifier(table) : variable(table),
            LayerRoutines::variable,
            Sql.of("{}.nn_series", schema));
    List<Sql> body = new ArrayList<>();
    for (Kernels.Query query : kernels.assignments) {
      Sql table = variable(query.name());
      body.add(
          annotate(
              kernels,
              query,
              Sql.of(
                  "DECLARE {} TABLE (i INT, j INT, value FLOAT);\n{}",
                  table,
                  statement(query, given, Sql.of("INSERT INTO {}\n{}", table, query.select())))));
    }
    for (Kernels.Query query : kernels.results) {
      Sql insert =
          statement(
              query,
              given,
              Sql.of(
                  "INSERT INTO @results\nSELECT {}, i, j, value FROM (\n  {}\n) AS cells",
                  query.name(),
                  query.select()));
      body.add(
          annotate(
              kernels,
              query,
              query.name().equals("input_grad")
                  ? Sql.of("IF " + WANTS_INPUT_GRAD + " = 1\nBEGIN\n  {}\nEND;", insert)
                  : insert));
    }
    return files
        .apply("program.sql")
        .code(
            "function",
            name,
            "arguments",
            arguments.stream().map(argument -> argument + " INT").collect(joining(", ")))
        .with("body", Sql.join("\n\n", body))
        .sql();
  }

  /** The script is all ASCII, so that sqlcmd reads it alike in any code page. */
  private static Sql annotate(Kernels kernels, Kernels.Query query, Sql code) {
    String comment = kernels.notation.annotate(query.name(), query.value(), Sql.EMPTY).toString();
    return Sql.of(comment.replace("·", ".").replace("ᵀ", "^T").replace("×", "x") + "{}", code);
  }

  /** Without a recompile, the planner takes each table variable for one row. */
  private static Sql statement(Kernels.Query query, Set<String> given, Sql insert) {
    List<Sql> inputs =
        query.reads().stream()
            .filter(given::contains)
            .map(
                name ->
                    Sql.of(
                        "{} AS (SELECT i, j, value FROM @given WHERE name = {})",
                        Kernels.identifier(name),
                        name))
            .toList();
    return Sql.of(
        "{}{}\nOPTION (RECOMPILE);",
        inputs.isEmpty()
            ? Sql.EMPTY
            : Sql.join("\n", List.of(Sql.of("WITH {}", Sql.join(",\n     ", inputs)), Sql.EMPTY)),
        insert);
  }

  private static List<String> backwardArguments() {
    return Stream.concat(LAYER_SIZES.stream(), Stream.of(WANTS_INPUT_GRAD)).toList();
  }

  private static Sql variable(String name) {
    return Sql.of("@{}", Sql.identifier(name));
  }
}
