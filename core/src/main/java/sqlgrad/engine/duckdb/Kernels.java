package sqlgrad.engine.duckdb;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import sqlgrad.graph.Dimension;
import sqlgrad.graph.Matrix;
import sqlgrad.graph.Op;
import sqlgrad.sql.Sql;

/**
 * Writes one kernel of a schedule as a DuckDB expression. A matrix is a {@code FLOAT[][]} of its
 * rows, a row or column vector is a {@code FLOAT[]}, and a scalar is a {@code FLOAT}.
 *
 * @param names how to read each input
 * @param sizes how to find each symbol's size
 */
record Kernels(Function<String, Sql> names, Function<String, Sql> sizes) {
  /** Given a list that runs along some loop, returns that loop's current element of it. */
  private interface Cursor extends UnaryOperator<Sql> {}

  private static final Cursor NO_LOOP = UnaryOperator.<Sql>identity()::apply;

  /** {@code greatest} is ten times slower than arithmetic, so ReLU reads its operand twice. */
  static boolean fusable(Matrix operand, Matrix user) {
    return user.op() != Op.RELU;
  }

  Sql render(Matrix node) {
    if (node.op() == Op.INPUT || (node.op() == Op.TRANSPOSE && node.shape().rank() < 2)) {
      return value(node);
    }
    return switch (node.op()) {
      case INDEX -> Sql.of("range({})::FLOAT[]", size(node.columns()));
      case TRANSPOSE ->
          Sql.of(
              "list_transform({}, lambda j: list_transform({}, lambda line: line[j]))",
              range(node.rows()),
              value(node.operand(0)));
      case GROUP_PRODUCT -> groupProduct(node);
      case GROUP_TRANSPOSE -> groupTranspose(node);
      case GATHER -> eachRow(node.rows(), row -> gather(node, row));
      case SCATTER_ADD -> scatterAdd(node);
      default ->
          node.shape().rank() == 0
              ? Sql.of("({})::FLOAT", element(node, NO_LOOP, NO_LOOP))
              : eachRow(
                  node.rows(),
                  row -> eachColumn(node.columns(), column -> element(node, row, column)));
    };
  }

  /** One element. A scalar is worked out in DOUBLE; elsewhere one DOUBLE would double the cost. */
  private Sql element(Matrix node, Cursor row, Cursor column) {
    boolean precise = row == NO_LOOP && column == NO_LOOP;
    UnaryOperator<Sql> narrow = value -> precise ? value : Sql.of("{}::FLOAT", value);
    Function<Integer, Sql> at = operand -> element(node.operand(operand), row, column);
    Function<Integer, Sql> term =
        operand -> node.brackets(operand) ? Sql.of("({})", at.apply(operand)) : at.apply(operand);
    Function<Integer, Sql> line = operand -> line(node.operand(operand), row);
    return switch (node.op()) {
      case INPUT, TRANSPOSE -> {
        Sql current = node.rows().isOne() ? value(node) : row.apply(value(node));
        yield node.columns().isOne() ? current : column.apply(current);
      }
      case CONSTANT -> narrow.apply(Sql.of("{}", node.constant()));
      case SIZE -> narrow.apply(size(node.measured()));
      case ADD -> Sql.of("{} + {}", term.apply(0), term.apply(1));
      case SUBTRACT -> Sql.of("{} - {}", term.apply(0), term.apply(1));
      case MULTIPLY -> Sql.of("{} * {}", term.apply(0), term.apply(1));
      case DIVIDE -> Sql.of("{} / {}", term.apply(0), term.apply(1));
      case NEGATE -> Sql.of("-{}", term.apply(0));
      case EXP -> narrow.apply(Sql.of("exp({})", at.apply(0)));
      case LOG -> narrow.apply(Sql.of("ln({})", at.apply(0)));
      case SQRT -> narrow.apply(Sql.of("sqrt({})", at.apply(0)));
      case TANH -> narrow.apply(Sql.of("tanh({})", at.apply(0)));
      case RELU -> Sql.of("(({} + abs({})) / 2)", at.apply(0), at.apply(0));
      case GREATER -> Sql.of("({} > {})::FLOAT", at.apply(0), at.apply(1));
      case EQUAL -> Sql.of("({} = {})::FLOAT", at.apply(0), at.apply(1));
      case BROADCAST, DETACH -> term.apply(0);
      case PRODUCT ->
          Sql.of("list_inner_product({}, {})", line.apply(0), line(node.operand(1), column));
      case ROW_SUM -> narrow.apply(Sql.of("list_sum({})", line.apply(0)));
      case ROW_MAX -> Sql.of("list_max({})", line.apply(0));
      case PICK -> Sql.of("{}[{}::INTEGER + 1]", line.apply(0), term.apply(1));
      case INDEX, GROUP_PRODUCT, GROUP_TRANSPOSE, GATHER, SCATTER_ADD ->
          throw new IllegalArgumentException(node + " is not fused");
    };
  }

  /** The cursor's row of a matrix, as a list. */
  private Sql line(Matrix matrix, Cursor cursor) {
    Sql current = matrix.rows().isOne() ? value(matrix) : cursor.apply(value(matrix));
    return matrix.columns().isOne() ? Sql.of("[{}]", current) : current;
  }

  private Sql groupProduct(Matrix node) {
    return fromLines(
        node,
        Sql.of(
            """
            flatten(list_transform(list_zip(
              {},
              {}), lambda pair:
              list_transform(pair[1], lambda line: list_transform(pair[2], lambda other: list_inner_product(line, other)))))
            """,
            groups(node.operand(0), node.measured()),
            groups(node.operand(1), node.measured())));
  }

  private Sql groupTranspose(Matrix node) {
    Matrix source = node.operand(0);
    if (node.columns().isOne()) {
      return node.rows().isOne() ? value(source) : flat(source);
    }
    return fromLines(
        node,
        Sql.of(
            """
            flatten(list_transform({}, lambda lines:
              list_transform({}, lambda j: list_transform(lines, lambda line: line[j]))))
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
    Sql lines = matrix.rows().isOne() && !matrix.columns().isOne() ? Sql.of("[{}]", row) : row;
    Sql height = size(matrix.rows().dividedBy(groups));
    return Sql.of(
        "list_transform({}, lambda k: list_select({}, generate_series((k - 1) * {} + 1, k * {})))",
        range(groups),
        lines,
        height,
        height);
  }

  private static Sql fromLines(Matrix node, Sql lines) {
    return Sql.of(List.of("flatten({})[1]", "flatten({})", "{}").get(node.shape().rank()), lines);
  }

  private Sql gather(Matrix node, Cursor row) {
    return Sql.of(
        "flatten(list_transform({}, lambda id: {}[id::INTEGER + 1]))",
        line(node.operand(1), row),
        value(node.operand(0)));
  }

  private Sql scatterAdd(Matrix node) {
    Sql width = size(node.columns());
    return Sql.of(
        """
        list_transform([{ids: {}, pieces: {}}], lambda flat:
          list_transform(range({})::FLOAT[], lambda id:
            CASE WHEN list_contains(flat.ids, id)
                 THEN list_transform([list_filter(range(len(flat.ids)), lambda k: flat.ids[k + 1] = id)], lambda found:
                   list_transform({}, lambda j: list_sum(list_transform(found, lambda k: flat.pieces[k * {} + j]))::FLOAT))[1]
                 ELSE list_resize([0::FLOAT], {}, 0::FLOAT) END))[1]
        """,
        flat(node.operand(1)),
        flat(node.operand(0)),
        size(node.rows()),
        range(node.columns()),
        width,
        width);
  }

  private Sql flat(Matrix matrix) {
    return switch (matrix.shape().rank()) {
      case 0 -> Sql.of("[{}]", value(matrix));
      case 1 -> value(matrix);
      default -> Sql.of("flatten({})", value(matrix));
    };
  }

  /** Zipping copies each list once, which pays for whole rows and not for single elements. */
  private Sql eachRow(Dimension rows, Function<Cursor, Sql> body) {
    if (rows.isOne()) {
      return body.apply(NO_LOOP);
    }
    List<Sql> lists = listsRead(body);
    if (lists.size() < 2) {
      return each(lists.isEmpty() ? range(rows) : lists.get(0), "line", body);
    }
    Cursor field = list -> Sql.of("line[{}]", lists.indexOf(list) + 1);
    return transform(Sql.of("list_zip({})", Sql.join(", ", lists)), "line", body.apply(field));
  }

  /** Subscripts from a range are faster than a lambda's own index. */
  private Sql eachColumn(Dimension columns, Function<Cursor, Sql> body) {
    if (columns.isOne()) {
      return body.apply(NO_LOOP);
    }
    List<Sql> lists = listsRead(body);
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

  /** A dry run of a loop's body, to learn which lists it walks. */
  private static List<Sql> listsRead(Function<Cursor, Sql> body) {
    List<Sql> lists = new ArrayList<>();
    Sql unused =
        body.apply(
            list -> {
              lists.add(list);
              return list;
            });
    return lists.stream().distinct().toList();
  }

  /** A vector is the same list from either side. */
  private Sql value(Matrix free) {
    return switch (free.op()) {
      case INPUT -> names.apply(free.name());
      case TRANSPOSE -> value(free.operand(0));
      default -> render(free);
    };
  }

  private Sql range(Dimension dimension) {
    return Sql.of("generate_series(1, {})", size(dimension));
  }

  private Sql size(Dimension dimension) {
    List<Sql> factors = dimension.symbols().stream().map(sizes).toList();
    return switch (factors.size()) {
      case 0 -> Sql.of("1");
      case 1 -> factors.get(0);
      default -> Sql.of("({})", Sql.join(" * ", factors));
    };
  }
}
