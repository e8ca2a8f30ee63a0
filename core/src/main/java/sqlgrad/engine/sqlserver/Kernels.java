package sqlgrad.engine.sqlserver;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import sqlgrad.codegen.Arithmetic;
import sqlgrad.codegen.Notation;
import sqlgrad.graph.Dimension;
import sqlgrad.graph.Matrix;
import sqlgrad.graph.Op;
import sqlgrad.graph.Program;
import sqlgrad.graph.Schedule;
import sqlgrad.graph.Shape;
import sqlgrad.sql.Sql;

/**
 * Writes a program as queries for {@code (i, j, value)}, with a row for every cell. A transpose is
 * no query: its reader takes i for j.
 */
final class Kernels {
  /** A query, and the name under which later ones read its rows. */
  record Query(String name, Matrix value, Sql select, Set<String> reads) {}

  /** A matrix in a FROM clause. */
  private record Side(Sql from, Sql i, Sql j, Sql value) {}

  private final Function<String, Sql> tables;
  private final Function<String, Sql> sizes;
  private final Sql series;
  private final Consumer<Query> written;
  private final Map<String, Matrix> transposes = new HashMap<>();
  private Set<String> reads = new LinkedHashSet<>();
  private Set<String> aliases = new HashSet<>();

  final Notation notation;
  final List<Query> assignments = new ArrayList<>();
  final List<Query> results = new ArrayList<>();

  /**
   * Compiles a program.
   *
   * @param tables where the matrix of each name is
   * @param series a table of the numbers {@code n} from 0
   */
  Kernels(Program program, Function<String, Sql> tables, Function<String, Sql> sizes, Sql series) {
    this(program, tables, sizes, series, query -> {});
  }

  /** {@code written} gets each query before {@code tables} is asked where its rows are. */
  Kernels(
      Program program,
      Function<String, Sql> tables,
      Function<String, Sql> sizes,
      Sql series,
      Consumer<Query> written) {
    this.written = written;
    this.tables = tables;
    this.sizes = sizes;
    this.series = series;
    Schedule schedule = Schedule.of(program, Formula::fusable);
    notation = new Notation(schedule.assignments(), Map.of());
    for (Schedule.Assignment assignment : schedule.assignments()) {
      if (assignment.value().op() == Op.TRANSPOSE) {
        transposes.put(assignment.name(), assignment.value());
      } else {
        assignments.add(query(assignment.name(), assignment.value()));
      }
    }
    schedule.results().results().forEach((name, result) -> results.add(query(name, result)));
  }

  private Query query(String name, Matrix value) {
    reads = new LinkedHashSet<>();
    aliases = new HashSet<>();
    var query = new Query(name, value, select(value), reads);
    written.accept(query);
    return query;
  }

  private Sql select(Matrix node) {
    if (node.op() == Op.INDEX) {
      return Sql.of(
          "SELECT 0 AS i, n AS j, CAST(n AS FLOAT) AS value FROM {} WHERE n < {}",
          series,
          size(node.columns()));
    } else if (isCell(node)) {
      return elementwise(node);
    }
    Side a = side(node.operand(0));
    return switch (node.op()) {
      case ROW_SUM ->
          Sql.of(
              "SELECT {} AS i, 0 AS j, SUM({}) AS value FROM {} GROUP BY {}",
              a.i,
              a.value,
              a.from,
              a.i);
      case ROW_MAX ->
          Sql.of(
              "SELECT {} AS i, 0 AS j, MAX({}) AS value FROM {} GROUP BY {}",
              a.i,
              a.value,
              a.from,
              a.i);
      case PRODUCT -> product(a, side(node.operand(1)));
      case PICK -> pick(a, side(node.operand(1)));
      case GATHER -> gather(a, side(node.operand(1)), size(node.operand(0).columns()));
      case SCATTER_ADD -> scatterAdd(a, side(node.operand(1)), node.shape());
      default -> throw Arithmetic.noKernel(node);
    };
  }

  /** Zeros are skipped, except in the first term, so that no cell is lost if all are zero. */
  private static Sql product(Side a, Side b) {
    return Sql.of(
        """
        SELECT {} AS i, {} AS j, SUM({} * {}) AS value
        FROM {} JOIN {} ON {} = {}
        WHERE ({} <> 0 OR {} = 0) AND ({} <> 0 OR {} = 0)
        GROUP BY {}, {}
        """,
        a.i,
        b.i,
        a.value,
        b.value,
        a.from,
        b.from,
        b.j,
        a.j,
        a.value,
        a.j,
        b.value,
        b.j,
        a.i,
        b.i);
  }

  private static Sql pick(Side a, Side ids) {
    return Sql.of(
        "SELECT {} AS i, 0 AS j, {} AS value\nFROM {} JOIN {} ON {} = {} AND CAST({} AS INT) = {}",
        a.i,
        a.value,
        a.from,
        ids.from,
        ids.i,
        a.i,
        ids.value,
        a.j);
  }

  private static Sql gather(Side table, Side ids, Sql width) {
    return Sql.of(
        "SELECT {} AS i, {} * {} + {} AS j, {} AS value\nFROM {} JOIN {} ON {} = CAST({} AS INT)",
        ids.i,
        ids.j,
        width,
        table.j,
        table.value,
        ids.from,
        table.from,
        table.i,
        ids.value);
  }

  private Sql scatterAdd(Side pieces, Side ids, Shape table) {
    Sql width = size(table.columns());
    return Sql.of(
        """
        SELECT i, j, SUM(value) AS value
        FROM (
          SELECT CAST({} AS INT) AS i, {} % {} AS j, {} AS value
          FROM {} JOIN {} ON {} = {} AND {} * {} = {} - {} % {}
          UNION ALL
          SELECT i.n, j.n, 0 FROM {} AS i, {} AS j WHERE i.n < {} AND j.n < {}
        ) AS pieces
        GROUP BY i, j
        """,
        ids.value,
        pieces.j,
        width,
        pieces.value,
        pieces.from,
        ids.from,
        ids.i,
        pieces.i,
        ids.j,
        width,
        pieces.j,
        pieces.j,
        width,
        series,
        series,
        size(table.rows()),
        width);
  }

  /** Joins the matrices that a formula reads, the larger first, on the sides that they share. */
  private Sql elementwise(Matrix node) {
    Map<Matrix, Side> leaves = new LinkedHashMap<>();
    Sql formula =
        Formula.of(
            node,
            leaf ->
                leaf.op() == Op.SIZE
                    ? Sql.of("CAST({} AS FLOAT)", size(leaf.measured()))
                    : leaves.computeIfAbsent(leaf, this::side).value);
    List<Sql> from = new ArrayList<>();
    Sql i = null;
    Sql j = null;
    for (Matrix leaf :
        leaves.keySet().stream().sorted(comparingInt(matrix -> -matrix.shape().rank())).toList()) {
      Side side = requireNonNull(leaves.get(leaf));
      List<Sql> on = new ArrayList<>();
      i = leaf.rows().isOne() ? i : anchor(i, side.i, on);
      j = leaf.columns().isOne() ? j : anchor(j, side.j, on);
      join(from, side.from, on);
    }
    i = i == null ? count(node.rows(), "each_row", from) : i;
    j = j == null ? count(node.columns(), "each_column", from) : j;
    return Sql.of(
        "SELECT {} AS i, {} AS j, {} AS value{}",
        i,
        j,
        formula,
        from.isEmpty() ? Sql.EMPTY : Sql.of("\nFROM {}", Sql.join("\n", from)));
  }

  private static Sql anchor(@Nullable Sql first, Sql next, List<Sql> on) {
    if (first == null) {
      return next;
    }
    on.add(Sql.of("{} = {}", next, first));
    return first;
  }

  /** The places along a side that no operand has. */
  private Sql count(Dimension side, String alias, List<Sql> from) {
    if (side.isOne()) {
      return Sql.of("0");
    }
    join(
        from,
        Sql.of("(SELECT n FROM {} WHERE n < {}) AS {}", series, size(side), Sql.identifier(alias)),
        List.of());
    return Sql.of("{}.n", Sql.identifier(alias));
  }

  private static void join(List<Sql> from, Sql table, List<Sql> on) {
    from.add(
        from.isEmpty()
            ? table
            : on.isEmpty()
                ? Sql.of("CROSS JOIN {}", table)
                : Sql.of("JOIN {} ON {}", table, Sql.join(" AND ", on)));
  }

  private Side side(Matrix node) {
    if (node.op() == Op.TRANSPOSE) {
      Side other = side(node.operand(0));
      return new Side(other.from, other.j, other.i, other.value);
    } else if (node.op() == Op.INPUT && transposes.containsKey(node.name())) {
      return side(transposes.get(node.name()));
    }
    boolean stored = node.op() == Op.INPUT;
    if (stored) {
      reads.add(node.name());
    }
    Sql alias =
        identifier(
            Schedule.unique(
                stored ? node.name() : node.op().name().toLowerCase(Locale.ROOT), aliases));
    Sql table = stored ? tables.apply(node.name()) : Sql.of("(\n  {}\n)", select(node));
    return new Side(
        table.equals(alias) ? table : Sql.of("{} AS {}", table, alias),
        Sql.of("{}.i", alias),
        Sql.of("{}.j", alias),
        Sql.of("{}.value", alias));
  }

  /** OUTPUT is a keyword. */
  static Sql identifier(String name) {
    return Sql.identifier(name.equals("output") ? "outputs" : name);
  }

  private static boolean isCell(Matrix node) {
    return node.op().kind() == Op.Kind.ELEMENTWISE
        || node.op().kind() == Op.Kind.LEAF
        || node.op() == Op.TRANSPOSE;
  }

  private Sql size(Dimension dimension) {
    return Arithmetic.size(dimension, sizes);
  }
}
