package sqlgrad.graph;

import static java.util.Comparator.comparingInt;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Where to find a symbol's size: one side of an input, divided by some sizes that are known.
 *
 * @param rows whether that side is its rows
 */
public record Measure(Matrix input, boolean rows, Dimension divisor) {
  public static Measure of(Program program, String symbol, Set<String> known) {
    List<Measure> ways = new ArrayList<>();
    for (Matrix input : program.inputs()) {
      for (boolean rows : List.of(true, false)) {
        Dimension side = rows ? input.rows() : input.columns();
        if (side.symbols().contains(symbol)) {
          ways.add(new Measure(input, rows, side.dividedBy(Dimension.of(symbol))));
        }
      }
    }
    return ways.stream()
        .filter(way -> known.containsAll(way.divisor.symbols()))
        .min(comparingInt(way -> way.divisor.symbols().size()))
        .orElseThrow(() -> new IllegalArgumentException("no input shows the size of " + symbol));
  }
}
