package sqlgrad.store;

import java.util.ArrayList;
import java.util.List;
import sqlgrad.codegen.Arithmetic;
import sqlgrad.nn.CompiledLayer;
import sqlgrad.nn.Layer;
import sqlgrad.nn.Parameter;
import sqlgrad.sql.Sql;

/** What lets SQL alone list and initialise the tensors of any layer. */
public final class Parameters {
  private Parameters() {}

  /** For each kind of layer, its parameters' shapes in terms of the layer's row. */
  public static Sql asRows() {
    List<Sql> rows = new ArrayList<>();
    for (CompiledLayer layer : CompiledLayer.all()) {
      for (Parameter parameter : layer.parameters()) {
        rows.add(
            Sql.of(
                "({}, {}, {}, {}, {}, {})",
                layer.kind(),
                parameter.name(),
                Arithmetic.size(parameter.shape().rows(), Sql::identifier),
                Arithmetic.size(parameter.shape().columns(), Sql::identifier),
                parameter.initializer().mean,
                parameter.initializer().gain));
      }
    }
    return Sql.join(",\n", rows);
  }

  /** Each kind of layer, with each of the sizes that it takes. */
  public static Sql dimensionsAsRows() {
    return Sql.rows(
        Layer.kinds().stream()
            .flatMap(layer -> layer.sizes().stream().map(size -> List.of(layer.kind(), size)))
            .toList(),
        row -> row);
  }
}
