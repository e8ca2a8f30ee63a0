package sqlgrad.encode;

import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import sqlgrad.engine.Cells;
import sqlgrad.engine.Inference;
import sqlgrad.engine.Syntax;
import sqlgrad.engine.Version;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;

/**
 * How a version turns rows into examples: an {@code input} vector and an array of {@code targets}.
 * Training, testing and evaluation all go through it.
 */
public enum Encoding {
  /** Columns of any types, through the ramps of {@code nn_version_input}. */
  TABLE("encode/labelled_rows.sql", "encode/table_examples.sql", "train/shuffle.sql"),
  /** One array column over its largest absolute value. A table would give the same, more slowly. */
  VECTOR("encode/labelled_rows.sql", "encode/vector_examples.sql", "train/shuffle.sql"),
  /** Each token of a text, with those before it. */
  WINDOW("encode/text_rows.sql", "encode/window_examples.sql", "train/shuffle.sql"),
  /** Runs of tokens, each of which is predicted. */
  SEQUENCE("encode/text_rows.sql", "encode/sequence_examples.sql", "train/pack.sql");

  private final String rows;
  private final String examples;
  private final String order;

  /**
   * Names its files.
   *
   * @param rows picks the usable rows of a source
   * @param examples makes examples of records, which are such rows with a split
   * @param order puts examples into batches
   */
  Encoding(String rows, String examples, String order) {
    this.rows = rows;
    this.examples = examples;
    this.order = order;
  }

  public static Encoding of(Version version) {
    return version.row().constant("encoding", Encoding.class);
  }

  public boolean isText() {
    return this == WINDOW || this == SEQUENCE;
  }

  /** The value of a placeholder that depends on the encoding, or else null. */
  public @Nullable Sql fill(
      String name, Template files, Syntax syntax, Supplier<Inference> inference) {
    Supplier<Cells> cells =
        () -> new Cells(files.value("numbers"), files.value("texts"), files.value("elements"));
    UnaryOperator<Sql> encoded =
        query -> inference.get().encode(files.value("version"), query, cells.get());
    return switch (name) {
      case "source_rows" -> files.value(rows);
      case "record_examples" -> files.value(examples);
      case "ordered_examples" -> files.value(order);
      case "targets" -> syntax.array(List.of(Sql.of("target")));
      case "encoded" -> encoded.apply(files.value("encode/labelled_examples.sql"));
      case "located" ->
          inference
              .get()
              .locate(
                  files.value("version"),
                  files.fill(
                      "SELECT * FROM (\n  ${encode/labelled_examples.sql}\n) AS examples WHERE split = 'train'"),
                  cells.get());
      case "checked_elements" ->
          this == VECTOR ? files.value("encode/checked_elements.sql") : files.value("elements");
      case "digest_entries" ->
          syntax.spread(files.value("encode/digest_statistics.sql"), "entries");
      case "no_numbers" -> syntax.numbers(List.of());
      case "s_salt" -> Sql.of("salt");
      case "raw_a" -> Sql.of("x");
      case "cell_b" -> Sql.of("b");
      case "own_raw" -> syntax.element(Sql.of("nn_raw"), Sql.of("s.raw - 1"));
      case "own_cell" -> syntax.element(Sql.of("nn_cell"), Sql.of("s.raw - 1"));
      case "other_cell" -> syntax.element(Sql.of("nn_cell"), Sql.of("s.other_raw - 1"));
      case "sample_inputs" ->
          syntax.spread(
              encoded.apply(files.fill("SELECT * FROM ${sample} AS sample WHERE place <= 500")),
              "nn_input");
      default -> null;
    };
  }
}
