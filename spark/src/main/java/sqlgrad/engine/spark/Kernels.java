package sqlgrad.engine.spark;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import sqlgrad.codegen.Arithmetic;
import sqlgrad.codegen.ListKernels;
import sqlgrad.graph.Dimension;
import sqlgrad.graph.Matrix;
import sqlgrad.graph.Op;
import sqlgrad.graph.Program;
import sqlgrad.sql.Sql;

/**
 * Kernels over {@code ARRAY<ARRAY<FLOAT>>}. Only {@code vector_inner_product} works on whole rows.
 */
final class Kernels extends ListKernels {
  private static final Set<Op> MULTIPLYING = Set.of(Op.PRODUCT, Op.GROUP_PRODUCT, Op.ROW_SUM);

  private Kernels(Function<String, Sql> names, Function<String, ?> sizes) {
    super(names, sizes);
  }

  /** What a product reads is boxed first, and bound by a lambda so that this is done once. */
  static Sql of(Matrix kernel, Function<String, Sql> names, Function<String, ?> sizes) {
    Map<String, Sql> boxed = new LinkedHashMap<>();
    Program.of("", kernel).nodes().stream()
        .filter(node -> MULTIPLYING.contains(node.op()))
        .flatMap(node -> node.operands().stream())
        .flatMap(operand -> Program.of("", operand).inputs().stream())
        .filter(input -> input.shape().rank() > 0)
        .forEach(
            input ->
                boxed.put(
                    input.name(),
                    Sql.of(
                        input.shape().rank() == 1
                            ? "nn_boxed_vector({}) AS {}"
                            : "nn_boxed_matrix({}) AS {}",
                        names.apply(input.name()),
                        Sql.identifier(input.name()))));
    Sql body =
        new Kernels(
                name ->
                    boxed.containsKey(name)
                        ? Sql.of("boxed.{}", Sql.identifier(name))
                        : names.apply(name),
                sizes)
            .render(kernel);
    return boxed.isEmpty()
        ? body
        : Sql.of(
            "transform(array(struct(\n  {})), boxed ->\n  {})[0]",
            Sql.join(",\n", boxed.values()),
            body);
  }

  @Override
  protected Sql layout(Matrix node) {
    return switch (node.op()) {
      case INDEX -> Sql.of("CAST({} AS ARRAY<FLOAT>)", range(node.columns()));
      case TRANSPOSE ->
          Sql.of(
              "transform({}, j -> transform({}, row_i -> row_i[j]))",
              range(node.rows()),
              value(node.operand(0)));
      case GATHER ->
          eachRow(
              node.rows(),
              row ->
                  Sql.of(
                      "flatten(transform({}, id -> {}[int(id)]))",
                      rowOf(node.operand(1), row),
                      value(node.operand(0))));
      case BAG ->
          eachRow(
              node.rows(),
              row ->
                  Sql.of(
                      "nn_bag({}, {}, {}, {})",
                      value(node.operand(0)),
                      rowOf(node.operand(1), row),
                      size(node.operand(0).columns()),
                      size(node.columns())));
      case GROUP_PRODUCT ->
          cells(
              node,
              Sql.of(
                  "vector_inner_product({}, {})",
                  rowAt(node.operand(0), Sql.of("i")),
                  rowAt(
                      node.operand(1),
                      Sql.of(
                          "i div {} * {} + j",
                          size(node.rows().dividedBy(node.measured())),
                          size(node.columns())))));
      case GROUP_TRANSPOSE -> {
        Sql width = size(node.operand(0).columns());
        yield cells(
            node,
            Sql.of(
                "{}[i % {}]",
                rowAt(node.operand(0), Sql.of("i div {} * {} + j", width, size(node.columns()))),
                width));
      }
      // Spark trains no embedding, so it has no SCATTER_ADD or UNBAG.
      default -> throw Arithmetic.noKernel(node);
    };
  }

  @Override
  protected Sql call(
      Matrix node, IntFunction<Sql> at, IntFunction<Sql> row, UnaryOperator<Sql> toFloat) {
    return switch (node.op()) {
      case DIVIDE -> toFloat.apply(Sql.of("{} / {}", at.apply(0), at.apply(1)));
      case RELU -> Sql.of("greatest({}, 0F)", at.apply(0));
      case GREATER -> Sql.of("float({} > {})", at.apply(0), at.apply(1));
      case EQUAL -> Sql.of("float({} = {})", at.apply(0), at.apply(1));
      case PRODUCT -> Sql.of("vector_inner_product({}, {})", row.apply(0), row.apply(1));
      case ROW_SUM ->
          Sql.of(
              "vector_inner_product({}, array_repeat(1F, {}))",
              row.apply(0),
              size(node.operand(0).columns()));
      case ROW_MAX -> Sql.of("array_max({})", row.apply(0));
      case PICK -> Sql.of("{}[int({})]", row.apply(0), at.apply(1));
      default -> throw Arithmetic.noKernel(node);
    };
  }

  @Override
  protected Sql overRows(Dimension rows, List<Sql> lists, Function<Cursor, Sql> body) {
    return walk(rows, lists, "row_i", "i", body);
  }

  @Override
  protected Sql overColumns(Dimension columns, List<Sql> lists, Function<Cursor, Sql> body) {
    return walk(columns, lists, "cell", "j", body);
  }

  @Override
  protected Sql toFloat(Sql term) {
    return Sql.of("float({})", term);
  }

  @Override
  protected Sql listOf(Sql element) {
    return Sql.of("array({})", element);
  }

  /** The lambda takes the first list's element, and finds the others' by its index. */
  private Sql walk(
      Dimension side, List<Sql> lists, String element, String index, Function<Cursor, Sql> body) {
    Sql walked = lists.isEmpty() ? range(side) : lists.get(0);
    Sql each =
        body.apply(
            list -> list.equals(walked) ? Sql.of(element) : Sql.of("{}[" + index + "]", list));
    String variables = lists.size() < 2 ? element : "(" + element + ", " + index + ")";
    return Sql.of(
        "transform({}, " + variables + (each.isShort() ? " -> {})" : " ->\n  {})"), walked, each);
  }

  private Sql rowAt(Matrix matrix, Sql index) {
    return rowOf(matrix, list -> Sql.of("{}[{}]", list, index));
  }

  /** A value from its element at {@code i} and {@code j}. */
  private Sql cells(Matrix node, Sql cell) {
    Sql rows =
        Sql.of(
            "transform({}, i -> transform({}, j ->\n  {}))",
            range(node.rows()),
            range(node.columns()),
            cell);
    return Sql.of(List.of("flatten({})[0]", "flatten({})", "{}").get(node.shape().rank()), rows);
  }

  private Sql range(Dimension dimension) {
    return Sql.of("sequence(0, {} - 1)", size(dimension));
  }
}
