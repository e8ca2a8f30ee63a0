package sqlgrad.encode;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import sqlgrad.engine.Column;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;

/**
 * The kinds of column. Each says how a cell becomes raw numbers, and how inputs are fitted to
 * those. Every engine's {@code nn_inputs} is generated from this list, and {@code kinds.sql}
 * chooses a kind.
 */
public enum Encoder {
  NUMBER(Column.Type.NUMBER, Fit.BINS, "${schema}.nn_read_number(${text}, ${spelling})", "x"),
  CATEGORY(null, Fit.ONE_HOT, "${encode/read/category_number.sql}", "x"),
  /** The seconds since 1970, and how far into its year, its week and its day a moment is. */
  MOMENT(
      Column.Type.MOMENT,
      Fit.BINS,
      "${schema}.nn_read_moment(${text}, ${spelling})",
      "CASE WHEN abs(x) < 1e14 THEN x END",
      "CASE WHEN abs(x) < 1e14 THEN x / 31556952 - floor(x / 31556952) END",
      "CASE WHEN abs(x) < 1e14 THEN floor(x / 86400 + 3) - 7 * floor((x / 86400 + 3) / 7) END",
      "CASE WHEN abs(x) < 1e14 THEN x - 86400 * floor(x / 86400) END"),
  /** An interval or a time of day, in seconds. */
  DURATION(null, Fit.BINS, "${schema}.nn_read_duration(${text})", "x"),
  /** Free text gives its length. Its pieces follow all the inputs, as ids. */
  TEXT(null, Fit.BINS, "CAST(nullif(length(${text}), 0) AS DOUBLE PRECISION)", "x");

  /** The kind of a column of vectors, whose elements are raw numbers as they are. */
  public static final String VECTOR = "vector";

  /** How {@code inputs.sql} fits inputs to a raw number. */
  private enum Fit {
    BINS,
    ONE_HOT
  }

  private final Column.@Nullable Type nativeType;
  private final Fit fit;
  private final String reader;

  @SuppressWarnings("ImmutableEnumChecker") // It cannot be changed.
  private final List<String> parts;

  /**
   * Describes a kind.
   *
   * @param nativeType the type of column whose value is the number {@code x} with no reading
   * @param reader reads {@code x} from the text of any other
   * @param parts each raw number, from {@code x}
   */
  Encoder(Column.@Nullable Type nativeType, Fit fit, String reader, String... parts) {
    this.nativeType = nativeType;
    this.fit = fit;
    this.reader = reader;
    this.parts = List.of(parts);
  }

  public boolean isNative(Column column) {
    return column.type() == nativeType;
  }

  /** The rows of the view {@code nn_column_kind}. */
  public static Sql asRows() {
    return Sql.rows(
        List.of(values()),
        kind ->
            Arrays.asList(
                kind,
                List.of(values()).indexOf(kind),
                kind.nativeType,
                kind.fit,
                kind.parts.size()));
  }

  /**
   * Fills in the rules that an engine's {@code nn_inputs} wraps. They read a row {@code f} of
   * {@code parts.sql} and a row {@code s} of {@code nn_version_input}. An engine that keeps those
   * another way gives its own code for a field, such as {@code s_start}, beforehand.
   *
   * @param text code for the text of f's cell
   * @param element a format for one element, from 1, of the row's {@code nn_raw} or {@code nn_cell}
   */
  public static Template fill(Template wrapper, String text, String element) {
    Template fields =
        wrapper.orElse(
            (name, files) -> name.matches("[fs]_.*") ? Sql.of(name.replaceFirst("_", ".")) : null);
    Template row =
        fields
            .with("read_text", read(wrapper, text))
            .with("raw_part", part(fields.value("f_kind"), fields.value("f_part"), Sql.of("x")))
            .code("lookup_table", "nn_entries", "probe", "nn_probe", "own_fold", "nn_own_fold")
            .code("raw_a", element.formatted("nn_raw", "${s_raw}"))
            .code("cell_a", element.formatted("nn_cell", "${s_raw}"))
            .code("cell_b", element.formatted("nn_cell", "${s_other_raw}"));
    return row.with("ramp", row.code("x", "${raw_a}").value("encode/ramp.sql"))
        .with("statistic_ramp", row.code("x", "nn_gap").value("encode/ramp.sql"))
        .with(
            "cell",
            row.code("x", element.formatted("nn_raw", "${f_raw}"))
                .code("position", "${schema}.nn_position(${x}, ${f_knots})")
                .value("encode/lookup/cell.sql"));
  }

  /** Reads this code's text as a row {@code f} of features says. */
  public static Sql read(Template files, String text) {
    Template cell = files.code("text", text, "spelling", "coalesce(f.spelling, '')");
    return Sql.of("CASE f.kind\n  {}\nEND", Sql.arms(values(), kind -> cell.fill(kind.reader)));
  }

  /** One of the raw numbers of a cell that was read as {@code x}. Parts count from 0. */
  public Sql part(int part, Sql x) {
    return flushed(x, Sql.of("ELSE {}", formula(part, x)));
  }

  /** The same for a kind and a part that are known only when the SQL runs. */
  public static Sql part(Sql kind, Sql part, Sql x) {
    List<Sql> arms = new ArrayList<>();
    for (Encoder encoder : values()) {
      for (int k = 0; k < encoder.parts.size(); k++) {
        if (!encoder.formula(k, x).equals(x)) {
          arms.add(
              Sql.of(
                  "WHEN {} = {} AND {} = {} THEN {}",
                  kind,
                  encoder,
                  part,
                  k,
                  encoder.formula(k, x)));
        }
      }
    }
    return flushed(x, Sql.of("{}\nELSE {}", Sql.join("\n", arms), x));
  }

  private Sql formula(int part, Sql x) {
    return Template.BLANK.with("x", x).fill(parts.get(part).replaceAll("\\bx\\b", "\\${x}"));
  }

  /** Arithmetic on the tiniest numbers would underflow, which some engines take for an error. */
  private static Sql flushed(Sql x, Sql arms) {
    return Sql.of("CASE WHEN abs({}) < 1e-150 AND {} <> 0 THEN 0\n  {} END", x, x, arms);
  }
}
