package sqlgrad.engine.postgres;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;

/** The unrolled parts of the product and the transpose. Tiles of fixed widths cover any shape. */
final class Tiles {
  /** The last tile of this width may reach past the edge, and is cut there. */
  private static final int NARROWEST = 16;

  private static final List<Integer> WIDTHS = List.of(256, 128, 64, 32, NARROWEST);
  private static final int STRIP = 32;
  private static final int PER_LINE = 4;

  private Tiles() {}

  static Sql product(Template kernels) {
    return tiles(
        kernels,
        "product",
        Sql.identifier("b_height"),
        k -> Sql.of("b[k + {}] AS b{}", k, k),
        k -> Sql.of("nn_dot(x, b{})", k));
  }

  static Sql transpose(Template kernels) {
    return tiles(
        kernels,
        "transpose",
        Sql.identifier("height"),
        k -> Sql.of("nn_slice(m[k + {}], c, 32) AS r{}", k, k),
        k -> Sql.of("nn_select(r{}, j)", k));
  }

  /** The product without pgvector. */
  static Sql strips(Template plain) {
    return plain
        .with("width", STRIP)
        .with(
            "a_strip",
            series(STRIP, ",", k -> Sql.of("coalesce(vec[done + {}], 0)::float8 AS a{}", k, k)))
        .with(
            "b_strip",
            series(STRIP, ",", k -> Sql.of("coalesce(vec[done + {}], 0)::float8 AS b{}", k, k)))
        .with("sum", series(STRIP, " +", k -> Sql.of("a{} * b{}", k, k)))
        .sql();
  }

  /** The product with a sparse matrix. */
  static Sql sparse(Template sparse) {
    return sparse
        .with("width", STRIP)
        .with(
            "strip",
            series(STRIP, ",", k -> Sql.of("unnest(m[done + {}]::real[])::float8 AS m{}", k, k)))
        .with("sums", series(STRIP, ",", k -> Sql.of("sum(x * m{}) AS s{}", k, k)))
        .with(
            "lines",
            series(STRIP, ",", k -> Sql.of("array_agg((s{} + 1e-20 - 1e-20)::real)::nn_vector", k)))
        .sql();
  }

  private static Sql tiles(
      Template kernels, String kernel, Sql total, IntFunction<Sql> row, IntFunction<Sql> cell) {

    Template tile = kernels.reading("engine/postgres/" + kernel + "_tile.sql");
    List<Sql> tiles =
        WIDTHS.stream()
            .map(
                width ->
                    tile.with("width", width)
                        .with("narrowest", NARROWEST)
                        .with(
                            "count",
                            Sql.of(
                                "({} - done + {}) / {}",
                                total,
                                width == NARROWEST ? width - 1 : 0,
                                width))
                        .with(
                            "cut", width == NARROWEST ? Sql.of("[:{} - first]", total) : Sql.EMPTY)
                        .with("rows", series(width, ",", row))
                        .with("cells", series(width, ",", cell))
                        .sql())
            .toList();
    return kernels.with(kernel + "_tiles", Sql.join("\n", tiles)).sql();
  }

  private static Sql series(int count, String separator, IntFunction<Sql> term) {
    List<Sql> lines = new ArrayList<>();
    for (int first = 1; first <= count; first += PER_LINE) {
      int last = Math.min(count, first + PER_LINE - 1);
      lines.add(
          Sql.join(separator + " ", IntStream.rangeClosed(first, last).mapToObj(term).toList()));
    }
    return Sql.join(separator + "\n", lines);
  }
}
