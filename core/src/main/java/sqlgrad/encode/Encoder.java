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
  NUMBER(Column.Type.NUMBER, Fit.BINS, "${schema}.nn_number(${text})", "x"),

  CATEGORY(null, Fit.ONE_HOT, "${schema}.nn_category(${text}, ${categories})", "x"),

  /** The seconds since 1970, and how far into its year, its week and its day a moment is. */
  MOMENT(
      Column.Type.MOMENT,
      Fit.BINS,
      "${schema}.nn_epoch(${text})",
      "CASE WHEN abs(x) < 1e14 THEN x END",
      "CASE WHEN abs(x) < 1e14 THEN x / 31556952 - floor(x / 31556952) END",
      "CASE WHEN abs(x) < 1e14 THEN floor(x / 86400 + 3) - 7 * floor((x / 86400 + 3) / 7) END",
      "CASE WHEN abs(x) < 1e14 THEN x - 86400 * floor(x / 86400) END");

  /** The kind of a column of vectors, whose elements are raw numbers as they are. */
  public static final String VECTOR = "vector";

  /** The text that {@code nn_number} takes for a number. */
  public static final String NUMERAL =
      " *[-+]?(?:[0-9]{1,200}\\.?[0-9]{0,200}|\\.[0-9]{1,200})(?:[eE][-+]?0?[0-9]{1,2})? *";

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

  boolean isNative(Column column) {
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
   * {@code parts.sql} and a row {@code s} of {@code nn_version_input}.
   *
   * @param text code for the text of f's cell
   * @param raw code for s's raw number
   */
  public static Template fill(Template wrapper, String text, String raw) {
    Template cell = wrapper.code("text", text, "categories", "f.categories");
    Sql arms = Sql.arms(values(), kind -> cell.fill(kind.reader));
    return wrapper
        .with("number", NUMERAL)
        .with("read_text", Sql.of("CASE f.kind\n  {}\nEND", arms))
        .with("raw_part", part(Sql.of("f.kind"), Sql.of("f.part")))
        .with("ramp", wrapper.code("x", raw).value("encode/ramp.sql"));
  }

  /** One of the raw numbers of a cell that was read as {@code x}. Parts count from 0. */
  public static Sql part(Sql kind, Sql part) {
    List<Sql> arms = new ArrayList<>();
    for (Encoder encoder : values()) {
      for (int k = 0; k < encoder.parts.size(); k++) {
        if (!encoder.parts.get(k).equals("x")) {
          arms.add(
              Sql.of(
                  "WHEN {} = {} AND {} = {} THEN " + encoder.parts.get(k), kind, encoder, part, k));
        }
      }
    }
    return Sql.of("CASE {}\n  ELSE x END", Sql.join("\n  ", arms));
  }
}
