package sqlgrad.graph;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import sqlgrad.sql.Sql;

/** Checks that a label only names a value, and never chooses how it is computed. */
public final class Labels {
  /** Names that mean something to some engine's code. */
  private static final List<String> LABELS =
      List.of("active", "column_ids", "live_input_t", "input", "output", "weight", "batch");

  private static final Pattern NAME = Pattern.compile("\\b[a-z_]\\w*+(?!\\()");

  private Labels() {}

  /** Renders random graphs with every node relabelled. */
  public static void assertIgnoredBy(Function<Program, Sql> renderer) {
    for (int seed = 0; seed < 12; seed++) {
      Program program = new RandomGraph(seed).withGradients();
      if (program.nodes().stream().noneMatch(node -> node.op() == Op.SCATTER_ADD)) {
        assertSameCode(label -> renderer.apply(program.rewrite((old, node) -> node.named(label))));
      }
    }
  }

  /** Asserts that the code written for each label differs only in names, comments and spacing. */
  public static void assertSameCode(Function<String, Sql> code) {
    String expected = anonymous(code.apply("plain"));
    LABELS.forEach(label -> assertThat(anonymous(code.apply(label))).as(label).isEqualTo(expected));
  }

  /** Replaces every name but a function's by the order in which it first appears. */
  private static String anonymous(Sql code) {
    Map<String, Integer> names = new HashMap<>();
    return NAME.matcher(code.toString().replaceAll("--.*", ""))
        .replaceAll(name -> "v" + names.computeIfAbsent(name.group(), unused -> names.size()))
        .replaceAll("\\s", "");
  }
}
