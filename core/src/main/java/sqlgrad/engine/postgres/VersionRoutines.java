package sqlgrad.engine.postgres;

import java.util.Map;
import sqlgrad.graph.Dimension;
import sqlgrad.graph.Matrix;
import sqlgrad.graph.Op;
import sqlgrad.nn.CompiledLayer;
import sqlgrad.nn.Layer;
import sqlgrad.sql.Sql;

/** What lets the database write, and call, routines of one version's exact widths. */
final class VersionRoutines {
  /** How many versions can have routines of their own. */
  private static final int SLOTS = 256;

  private VersionRoutines() {}

  static Sql all() {
    return Sql.of(
        "{}\n\n{}\n\n{}",
        Encoders.source(),
        Routines.own("network_source.sql")
            .with(
                "neuron",
                Sql.arms(
                    CompiledLayer.numeric().stream().filter(CompiledLayer::isCommon).toList(),
                    CompiledLayer::kind,
                    VersionRoutines::neuron))
            .sql(),
        Routines.own("compiler.sql")
            .with("slots", SLOTS)
            .with("call_encoder", call("nn_encoder_{}(stamp, numbers, texts, fold)", 0, SLOTS))
            .with("call_network", call("nn_network_{}(stamp, input)", 0, SLOTS))
            .sql());
  }

  /** A pattern for {@code format}, which is given the version, the layer and the neuron. */
  private static Sql neuron(CompiledLayer layer) {
    Matrix output =
        layer.forward().resize(Map.of(Layer.BATCH.toString(), Dimension.ONE)).result("output");
    return Sql.of("{}", element(output).toString());
  }

  private static Sql element(Matrix node) {
    return switch (node.op()) {
      case INPUT, TRANSPOSE -> stored("nn_element_at", node);
      case PRODUCT -> Sql.of("@.nn_dot(input, {})", stored("nn_row_at", node.operand(1)));
      default -> Formula.of(node, position -> element(node.operand(position)));
    };
  }

  private static Sql stored(String function, Matrix parameter) {
    return parameter.op() == Op.TRANSPOSE
        ? stored(function, parameter.operand(0))
        : Sql.of("@." + function + "(%1$s, %2$s, {}, %3$s)", parameter.name());
  }

  /** Finds the routine of a slot by halving. */
  private static Sql call(String routine, int first, int count) {
    return count == 1
        ? Sql.of("RETURN HOME." + routine + ";", first)
        : Sql.of(
            count == 2
                ? "IF slot < {} THEN {} ELSE {} END IF;"
                : "IF slot < {} THEN\n  {}\nELSE\n  {}\nEND IF;",
            first + count / 2,
            call(routine, first, count / 2),
            call(routine, first + count / 2, count / 2));
  }
}
