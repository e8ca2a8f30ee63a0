package sqlgrad.graph;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A size that is known by name only: a product of symbols such as {@code units}. A symbol that
 * turns out to be 1 is still not {@link #ONE}, so a graph has one form at every size.
 */
public record Dimension(List<String> symbols) {
  /** The side along which a vector or a scalar is broadcast. */
  public static final Dimension ONE = new Dimension(List.of());

  public Dimension {
    symbols = symbols.stream().sorted().toList();
  }

  public static Dimension of(String symbol) {
    return new Dimension(List.of(symbol));
  }

  public boolean isOne() {
    return symbols.isEmpty();
  }

  public Dimension times(Dimension other) {
    return new Dimension(Stream.concat(symbols.stream(), other.symbols.stream()).toList());
  }

  public boolean isMultipleOf(Dimension factor) {
    List<String> left = new ArrayList<>(symbols);
    return factor.symbols.stream().allMatch(left::remove);
  }

  public Dimension dividedBy(Dimension factor) {
    if (!isMultipleOf(factor)) {
      throw new IllegalArgumentException(factor + " does not divide " + this);
    }
    List<String> left = new ArrayList<>(symbols);
    factor.symbols.forEach(left::remove);
    return new Dimension(left);
  }

  public long size(Map<String, Integer> sizes) {
    return symbols.stream().mapToLong(sizes::get).reduce(1, Math::multiplyExact);
  }

  Dimension substitute(Map<String, Dimension> replacements) {
    return symbols.stream()
        .map(symbol -> replacements.getOrDefault(symbol, of(symbol)))
        .reduce(ONE, Dimension::times);
  }

  @Override
  public String toString() {
    return isOne() ? "1" : String.join("*", symbols);
  }
}
