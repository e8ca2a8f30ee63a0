package sqlgrad.engine.postgres;

import java.util.ArrayList;
import java.util.HashMap;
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

/** One example's forward pass on plain arrays, as expressions that the planner can inline. */
final class RowKernels {
  private final Sql schema;
  private final Map<String, Sql> given;

  private RowKernels(Sql schema, Map<String, Sql> given) {
    this.schema = schema;
    this.given = given;
  }

  /** Fills in the arms of {@code nn_answer}. */
  static Template fill(Template files) {
    Sql schema = files.value("schema");
    return files
        .with(
            "forward",
            Sql.arms(CompiledLayer.numeric(), CompiledLayer::kind, layer -> forward(schema, layer)))
        .with(
            "prediction",
            Sql.arms(
                Objective.values(),
                objective ->
                    new RowKernels(schema, Map.of("output", Sql.of("output::real[]::float8[]")))
                        .of(objective.compile(), "prediction")));
  }

  private static Sql forward(Sql schema, CompiledLayer layer) {
    List<String> names = LayerRoutines.names(layer);
    Map<String, Sql> tensors = new HashMap<>(Map.of("input", Sql.of("input::real[]::float8[]")));
    for (Parameter parameter : layer.parameters()) {
      tensors.put(
          parameter.name(),
          Sql.of(
              parameter.shape().rank() == 2
                  ? "(SELECT matrices FROM nn_net)[tensor_offset + {}]"
                  : "((SELECT vectors FROM nn_net)[tensor_offset + {}])::real[]",
              names.indexOf(parameter.name()) + 1));
    }
    return new RowKernels(schema, tensors).of(layer.forward(), "output");
  }

  private Sql of(Program batch, String result) {
    Program one = batch.only(result).resize(Map.of(Layer.BATCH.toString(), Dimension.ONE));
    Schedule schedule = Schedule.of(one, (operand, user) -> true);
    List<Sql> laterals = new ArrayList<>();
    for (Schedule.Assignment assignment : schedule.assignments()) {
      laterals.add(
          Sql.of(
              "LATERAL (SELECT {} AS {} OFFSET 0) AS {}",
              array(assignment.value()),
              Sql.identifier(assignment.name()),
              Sql.identifier("with_" + assignment.name())));
    }
    Sql last = array(schedule.results().result(result));
    return laterals.isEmpty()
        ? last
        : Sql.of("(SELECT {}\n FROM {})", last, Sql.join(",\n      ", laterals));
  }

  private Sql array(Matrix value) {
    if (value.op() == Op.INPUT) {
      return value(value);
    }
    var cells = new Zip("x");
    Sql element = element(value, cells);
    return value.shape().rank() == 0 ? element : cells.collect(element, Sql.EMPTY);
  }

  private Sql element(Matrix node, Zip cells) {
    return switch (node.op()) {
      case INPUT, TRANSPOSE ->
          node.shape().rank() == 0 ? value(node) : cells.current(Sql.of("unnest({})", value(node)));
      case PRODUCT ->
          Sql.of(
              "{}.nn_dot({}, {})",
              schema,
              packed(node.operand(0)),
              cells.current(Sql.of("unnest({})", value(node.operand(1)))));
      case ROW_SUM ->
          Sql.of("(SELECT sum(x) FROM (SELECT unnest({}) AS x) AS xs)", value(node.operand(0)));
      case ROW_MAX ->
          Sql.of("(SELECT max(x) FROM (SELECT unnest({}) AS x) AS xs)", value(node.operand(0)));
      default -> Formula.of(node, position -> element(node.operand(position), cells));
    };
  }

  /** What comes from the layer before is a vector already. */
  private Sql packed(Matrix row) {
    return row.isInput("input")
        ? Sql.of("input")
        : Sql.of("(SELECT {}.nn_pack({}))", schema, value(row));
  }

  private Sql value(Matrix free) {
    return free.op() == Op.TRANSPOSE
        ? value(free.operand(0))
        : given.getOrDefault(free.name(), Sql.identifier(free.name()));
  }
}
