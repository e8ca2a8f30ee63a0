package sqlgrad.engine.duckdb;

import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import sqlgrad.codegen.Arithmetic;
import sqlgrad.codegen.ListKernels;
import sqlgrad.graph.Dimension;
import sqlgrad.graph.Matrix;
import sqlgrad.graph.Op;
import sqlgrad.graph.Program;
import sqlgrad.graph.Rewrites;
import sqlgrad.graph.Stages;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;

/** Kernels over {@code FLOAT[][]}. */
final class Kernels extends ListKernels {
  Kernels(Function<String, Sql> names, Function<String, ?> sizes) {
    super(names, sizes);
  }

  static Stages stages(Program program) {
    return Stages.of(Rewrites.rowDots(program), Kernels::fusable);
  }

  /**
   * {@code greatest} is ten times slower than arithmetic, so in a loop ReLU reads its operand
   * twice.
   */
  private static boolean fusable(Matrix operand, Matrix user) {
    return user.op() != Op.RELU || user.shape().rank() == 0;
  }

  @Override
  protected Sql layout(Matrix node) {
    return switch (node.op()) {
      case INDEX -> Sql.of("range({})::FLOAT[]", size(node.columns()));
      case TRANSPOSE ->
          Sql.of(
              "list_transform({}, lambda j: list_transform({}, lambda row_i: row_i[j]))",
              range(node.rows()),
              value(node.operand(0)));
      case GROUP_PRODUCT -> groupProduct(node);
      case GROUP_TRANSPOSE -> groupTranspose(node);
      case GATHER -> eachRow(node.rows(), row -> gather(node, row));
      case SCATTER_ADD -> scatterAdd(node);
      case BAG -> eachRow(node.rows(), row -> bag(node, row));
      case UNBAG -> unbag(node);
      case STACK -> Sql.of("list_concat({}, {})", value(node.operand(0)), value(node.operand(1)));
      case EXP_WITHIN -> eachRow(node.rows(), row -> expWithin(node, row));
      default -> throw Arithmetic.noKernel(node);
    };
  }

  @Override
  protected Sql call(
      Matrix node, IntFunction<Sql> at, IntFunction<Sql> row, UnaryOperator<Sql> toFloat) {
    return switch (node.op()) {
      case DIVIDE -> Sql.of("{} / {}", at.apply(0), at.apply(1));
      case RELU ->
          node.shape().rank() == 0
              ? Sql.of("greatest({}, 0)", at.apply(0))
              : Sql.of("(({} + abs({})) / 2)", at.apply(0), at.apply(0));
      case GREATER -> Sql.of("({} > {})::FLOAT", at.apply(0), at.apply(1));
      case EQUAL -> Sql.of("({} = {})::FLOAT", at.apply(0), at.apply(1));
      case PRODUCT, ROW_DOT -> {
        Sql product = Sql.of("list_inner_product({}, {})", row.apply(0), row.apply(1));
        yield node.operand(1).trait() == Matrix.Trait.SPARSE_ROWS
            ? Sql.of("coalesce({}, 0)", product)
            : product;
      }
      case ROW_SUM -> toFloat.apply(Sql.of("list_sum({})", row.apply(0)));
      case ROW_MAX -> Sql.of("list_max({})", row.apply(0));
      case PICK -> Sql.of("{}[{}::INTEGER + 1]", row.apply(0), at.apply(1));
      default -> throw Arithmetic.noKernel(node);
    };
  }

  @Override
  protected Sql toFloat(Sql term) {
    return Sql.of("{}::FLOAT", term);
  }

  @Override
  protected Sql listOf(Sql element) {
    return Sql.of("[{}]", element);
  }

  private Sql groupProduct(Matrix node) {
    return fromRows(
        node,
        Sql.of(
            """
            flatten(list_transform(list_zip(
              {},
              {}), lambda pair:
              list_transform(pair[1], lambda row_i: list_transform(pair[2], lambda other: list_inner_product(row_i, other)))))
            """,
            groups(node.operand(0), node.measured()),
            groups(node.operand(1), node.measured())));
  }

  private Sql groupTranspose(Matrix node) {
    Matrix source = node.operand(0);
    if (node.columns().isOne()) {
      return node.rows().isOne() ? value(source) : flat(source);
    }
    return fromRows(
        node,
        Sql.of(
            """
            flatten(list_transform({}, lambda group_rows:
              list_transform({}, lambda j: list_transform(group_rows, lambda row_i: row_i[j]))))
            """,
            groups(source, node.measured()),
            range(source.columns())));
  }

  /** A list of its groups, each a list of rows. A slice would copy the whole matrix for each. */
  private Sql groups(Matrix matrix, Dimension groups) {
    Sql row =
        matrix.columns().isOne()
            ? Sql.of("list_transform({}, lambda cell: [cell])", flat(matrix))
            : value(matrix);
    Sql rows = matrix.rows().isOne() && !matrix.columns().isOne() ? Sql.of("[{}]", row) : row;
    Sql height = size(matrix.rows().dividedBy(groups));
    return Sql.of(
        "list_transform({}, lambda k: list_select({}, generate_series((k - 1) * {} + 1, k * {})))",
        range(groups),
        rows,
        height,
        height);
  }

  private static Sql fromRows(Matrix node, Sql rows) {
    return Sql.of(List.of("flatten({})[1]", "flatten({})", "{}").get(node.shape().rank()), rows);
  }

  private Sql gather(Matrix node, Cursor row) {
    return Sql.of(
        "flatten(list_transform({}, lambda id: {}[id::INTEGER + 1]))",
        rowOf(node.operand(1), row),
        value(node.operand(0)));
  }

  private Sql expWithin(Matrix node, Cursor row) {
    return Template.of(Kernels.class, "exp_within.sql")
        .with("row", rowOf(node.operand(0), row))
        .with("first", row.apply(value(node.operand(1))))
        .with("last", row.apply(value(node.operand(2))))
        .with("width", size(node.columns()))
        .sql();
  }

  private Sql bag(Matrix node, Cursor row) {
    Matrix table = node.operand(0);
    return Template.of(Kernels.class, "bag.sql")
        .with("row", rowOf(node.operand(1), row))
        .with("table", value(table))
        .with("width", size(table.columns()))
        .with("columns", size(node.columns()))
        .sql();
  }

  private Sql unbag(Matrix node) {
    Sql rows = value(node.operand(1));
    Sql columns = size(node.operand(0).columns());
    Sql numbers = Sql.of("({} - {})", columns, size(node.columns()));
    return sumById(
        node,
        Sql.of(
            """
            flatten(list_transform({}, lambda row_i, i:
              list_transform(range({} + 1, len(row_i) + 1), lambda k: (row_i[k]::BIGINT << 32) + i)))
            """,
            rows,
            numbers),
        Sql.of(
            """
            flatten(list_transform(list_zip({}, {}), lambda pair: list_transform(generate_series({} + 1, {}), lambda j:
              (pair[1][j] / sqrt(greatest(1, len(pair[2]) - {})))::FLOAT)))
            """,
            value(node.operand(0)),
            rows,
            numbers,
            columns,
            numbers));
  }

  private Sql scatterAdd(Matrix node) {
    Sql uses =
        Sql.of("list_transform({}, lambda id, k: (id::BIGINT << 32) + k)", flat(node.operand(1)));
    return sumById(node, uses, flat(node.operand(0)));
  }

  /** A use is an id and the number of a piece, from 1. The pieces lie end to end. */
  private Sql sumById(Matrix node, Sql uses, Sql pieces) {
    return Template.of(Kernels.class, "sum_by_id.sql")
        .with("uses", uses)
        .with("pieces", pieces)
        .with("height", size(node.rows()))
        .with("width", size(node.columns()))
        .sql();
  }

  /** Zipping copies each list once, which pays for whole rows and not for single elements. */
  @Override
  protected Sql overRows(Dimension rows, List<Sql> lists, Function<Cursor, Sql> body) {
    if (lists.size() < 2) {
      return each(lists.isEmpty() ? range(rows) : lists.get(0), "row_i", body);
    }
    Cursor field = list -> Sql.of("row_i[{}]", lists.indexOf(list) + 1);
    return transform(Sql.of("list_zip({})", Sql.join(", ", lists)), "row_i", body.apply(field));
  }

  /** Subscripts from a range are faster than a lambda's own index. */
  @Override
  protected Sql overColumns(Dimension columns, List<Sql> lists, Function<Cursor, Sql> body) {
    return lists.size() == 1
        ? each(lists.get(0), "cell", body)
        : transform(range(columns), "j", body.apply(list -> Sql.of("{}[j]", list)));
  }

  private static Sql each(Sql list, String variable, Function<Cursor, Sql> body) {
    return transform(list, variable, body.apply(only -> Sql.identifier(variable)));
  }

  private static Sql transform(Sql list, String variable, Sql body) {
    String layout = body.isShort() ? " {})" : "\n  {})";
    return Sql.of("list_transform({}, lambda {}:" + layout, list, Sql.identifier(variable), body);
  }

  private Sql range(Dimension dimension) {
    return Sql.of("generate_series(1, {})", size(dimension));
  }
}
