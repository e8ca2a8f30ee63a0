package sqlgrad.engine.postgres;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import sqlgrad.graph.Dimension;
import sqlgrad.graph.Matrix;
import sqlgrad.graph.Op;
import sqlgrad.graph.Program;
import sqlgrad.graph.Schedule;
import sqlgrad.nn.CompiledLayer;
import sqlgrad.nn.Layer;
import sqlgrad.nn.Objective;
import sqlgrad.nn.Parameter;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;

/** One example's forward pass as loops over plain arrays. Starting a query would cost more. */
record RowKernels(Sql schema, Sql units) {
  /** Fills in the arms of {@code nn_run_one} and {@code nn_loss_of_one}. */
  static Template fill(Template files) {
    Sql schema = files.value("schema");
    var head = new RowKernels(schema, Sql.of("cardinality(output)"));
    return files
        .with(
            "forward",
            Sql.arms(CompiledLayer.numeric(), CompiledLayer::kind, layer -> forward(schema, layer)))
        .with(
            "prediction",
            Sql.arms(
                Objective.values(),
                objective -> head.block(objective.compile(), "prediction", List.of())))
        .with(
            "losses",
            Sql.arms(
                Objective.values(),
                objective -> head.block(objective.compile(), "losses", List.of())));
  }

  private static Sql forward(Sql schema, CompiledLayer layer) {
    List<Sql> tensors = new ArrayList<>();
    for (Parameter parameter : layer.parameters()) {
      tensors.add(
          Sql.of(
              parameter.shape().rank() == 2
                  ? "{} integer := heights[tensor_offset + {}]; -- the rows before its own"
                  : "{} float8[] := biases[tensor_offset + {}];",
              Sql.identifier(parameter.name()),
              LayerRoutines.names(layer).indexOf(parameter.name()) + 1));
    }
    Sql units = Sql.of("heights[tensor_offset + 2] - heights[tensor_offset + 1]");
    return new RowKernels(schema, units).block(layer.forward(), "output", tensors);
  }

  /** Sets the variable that is named like the result. */
  private Sql block(Program batch, String result, List<Sql> given) {
    Program one = batch.only(result).resize(Map.of(Layer.BATCH.toString(), Dimension.ONE));
    Schedule schedule =
        Schedule.of(
            one, (operand, user) -> operand.op() != Op.ROW_SUM && operand.op() != Op.ROW_MAX);
    List<Sql> variables = new ArrayList<>(given);
    List<Sql> statements = new ArrayList<>();
    for (Schedule.Assignment assignment : schedule.assignments()) {
      Sql name = Sql.identifier(assignment.name());
      variables.add(
          Sql.of(assignment.value().shape().rank() == 0 ? "{} float8;" : "{} float8[];", name));
      statements.add(assign(name, assignment.value()));
    }
    statements.add(assign(Sql.identifier(result), schedule.results().result(result)));
    return Sql.of(
        "DECLARE\n  {}\nBEGIN\n  {}\nEND;", Sql.join("\n", variables), Sql.join("\n", statements));
  }

  private Sql assign(Sql name, Matrix value) {
    return switch (value.op()) {
      case ROW_SUM ->
          loop(Sql.of("{} := coalesce({}, 0) + {}", name, name, element(value.operand(0))));
      case ROW_MAX -> loop(Sql.of("{} := greatest({}, {})", name, name, element(value.operand(0))));
      default ->
          value.shape().rank() == 0
              ? Sql.of("{} := {};", name, element(value))
              : loop(Sql.of("{}[i] := {}", name, element(value)));
    };
  }

  private Sql loop(Sql statement) {
    return Sql.of("FOR i IN 1 .. {} LOOP\n  {};\nEND LOOP;", units, statement);
  }

  private Sql element(Matrix node) {
    return switch (node.op()) {
      case INPUT, TRANSPOSE -> Sql.of(node.shape().rank() == 0 ? "{}" : "{}[i]", value(node));
      case PRODUCT ->
          Sql.of(
              "{}.nn_dot({}, weights[{} + i])",
              schema,
              packed(node.operand(0)),
              value(node.operand(1)));
      case PICK ->
          Sql.of("{}[({})::integer + 1]", value(node.operand(0)), element(node.operand(1)));
      default -> Formula.of(node, position -> element(node.operand(position)));
    };
  }

  /** What comes from the layer before is a vector already. */
  private Sql packed(Matrix row) {
    return row.isInput("input") ? value(row) : Sql.of("{}.nn_pack({})", schema, value(row));
  }

  private static Sql value(Matrix free) {
    return free.op() == Op.TRANSPOSE ? value(free.operand(0)) : Sql.identifier(free.name());
  }
}
