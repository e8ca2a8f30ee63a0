package sqlgrad.model;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Random;

/** Seeded strings made of what breaks quoting. No two are the same. */
final class OddText {
  private static final List<String> PIECES =
      List.of(
          "'",
          "''",
          "\"",
          ";",
          "$$",
          "$sql$",
          "\\",
          "\\'",
          "😀",
          "--",
          "/*",
          "{}",
          "${schema}",
          "%s",
          "%1$I",
          "?",
          "\n",
          " ",
          ".",
          ",",
          "é",
          "HOME",
          "]",
          "$1",
          ":x");

  private final Random random;
  private int made;

  OddText(long seed) {
    random = new Random(seed);
  }

  String text() {
    return of(24);
  }

  /** Short enough for any engine to keep whole. */
  String name() {
    return of(6);
  }

  private String of(int pieces) {
    return random.ints(pieces, 0, PIECES.size()).mapToObj(PIECES::get).collect(joining()) + made++;
  }
}
