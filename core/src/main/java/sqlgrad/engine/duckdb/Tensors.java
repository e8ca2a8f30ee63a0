package sqlgrad.engine.duckdb;

import java.util.ArrayList;
import java.util.List;
import sqlgrad.graph.Matrix;
import sqlgrad.graph.Shape;
import sqlgrad.nn.Chain;
import sqlgrad.sql.Sql;

/** Converts between stored tensors, a row per neuron, and the one wide row that kernels read. */
final class Tensors {
  private Tensors() {}

  /** Aggregates that make a column of each slot of each tensor. */
  static Sql pack(Chain chain, List<String> slots) {
    List<Sql> columns = new ArrayList<>();
    for (Chain.Tensor tensor : chain.tensors()) {
      for (String slot : slots) {
        Matrix input = tensor.slot(slot);
        columns.add(
            Sql.of(
                "{} FILTER (layer = {} AND parameter = {} AND slot = {}) AS {}",
                collect(input.shape()),
                tensor.layer(),
                tensor.parameter(),
                slot,
                Sql.identifier(input.name())));
      }
    }
    return Sql.join(",\n", columns);
  }

  /** A query for the {@code layer, parameter, slot, i, elements} in a wide row. */
  static Sql unpack(Chain chain, List<String> slots, Sql wide) {
    List<Sql> tensors = new ArrayList<>();
    for (Chain.Tensor tensor : chain.tensors()) {
      for (String slot : slots) {
        Matrix input = tensor.slot(slot);
        tensors.add(
            Sql.of(
                "{layer: {}, parameter: {}, slot: {}, matrix: {}}",
                tensor.layer(),
                tensor.parameter(),
                slot,
                asRows(Sql.identifier(input.name()), input.shape())));
      }
    }
    return Sql.of(
        """
        SELECT t.layer, t.parameter, t.slot, generate_subscripts(t.matrix, 1) - 1 AS i, unnest(t.matrix) AS elements
        FROM (SELECT unnest([{}]) AS t FROM {})
        """,
        Sql.join(",\n", tensors),
        wide);
  }

  private static Sql collect(Shape shape) {
    return Sql.of(
        shape.rank() == 2 ? "list(elements ORDER BY i ASC)" : "list(elements[1] ORDER BY i ASC)");
  }

  static Sql asRows(Sql value, Shape shape) {
    return shape.rank() == 2 ? value : Sql.of("list_transform({}, lambda cell: [cell])", value);
  }
}
