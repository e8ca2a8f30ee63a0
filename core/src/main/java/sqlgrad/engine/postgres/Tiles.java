package sqlgrad.engine.postgres;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;

/** The unrolled parts of the product and the transpose. Tiles of fixed widths cover any shape. */
final class Tiles {

  private static final int STRIP = 32;
  private static final int PER_LINE = 4;

  private Tiles() {}

  static Sql product(Template kernels) {
    return tiles(
        kernels,
        "product",
        List.of(256, 64, 16, 4, 1),
        k -> Sql.of("b[k + {}] AS b{}", k, k),
        k -> Sql.of("nn_dot(x, b{})", k));
  }

  static Sql transpose(Template kernels) {
    return tiles(
        kernels,
        "transpose",
        List.of(64, 16, 4, 1),
        k -> Sql.of("nn_slice(m[k + {}], c, 32) AS r{}", k, k),
        k -> Sql.of("nn_select(r{}, j)", k));
  }

  /** The product without pgvector. */
  static Sql strips(Template plain) {
    return plain
        .with("width", STRIP)
        .with(
            "a_strip",
            series(STRIP, ",", k -> Sql.of("coalesce(line[done + {}], 0)::float8 AS a{}", k, k)))
        .with(
            "b_strip",
            series(STRIP, ",", k -> Sql.of("coalesce(line[done + {}], 0)::float8 AS b{}", k, k)))
        .with("sum", series(STRIP, " +", k -> Sql.of("a{} * b{}", k, k)))
        .sql();
  }

  private static Sql tiles(
      Template kernels,
      String kernel,
      List<Integer> widths,
      IntFunction<Sql> line,
      IntFunction<Sql> cell) {
    Template tile = kernels.reading(Tiles.class, kernel + "_tile.sql");
    List<Sql> tiles =
        widths.stream()
            .map(
                width ->
                    tile.with("width", width)
                        .with("lines", series(width, ",", line))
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
