package sqlgrad.engine.postgres;

import sqlgrad.encode.Encoder;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;

/** The routines that turn a row's cells into a network's input, from the shared rules. */
final class Encoders {
  private Encoders() {}

  /** Says how to read a field of {@code nn_encoder}, such as {@code e_starts}. */
  static Template reading(Template files, String field) {
    return files.with(
        (name, unused) ->
            name.startsWith("e_") ? Sql.of(field.formatted(name.substring(2))) : null);
  }

  /** Those that suit any version. Each field of a part or of an input is an array there. */
  static Sql loops() {
    Template arrays =
        Routines.files()
            .code("schema", "HOME", "s_raw", "key_raws[j]")
            .code("f_raw", "r", "f_kind", "kinds[r]", "f_part", "parts[r]", "f_knots", "knots[r]")
            .orElse(
                (name, unused) ->
                    name.startsWith("s_") ? Sql.of(name.substring(2) + "s[j]") : null);
    Sql routines =
        Encoder.fill(arrays, "cell", "%s[%s]")
            .code("x", "x")
            .value("engine/postgres/row_encoder.sql");
    return Encoder.fill(Routines.own("encoder.sql"), "", "").with("row_encoder", routines).sql();
  }

  /** The rules as patterns for {@code format}, in which {@code @.} stands for the schema. */
  static Sql source() {
    Template files = Routines.files().code("schema", "@");
    Template ofPart =
        files.code("x", "v%1$s", "f_kind", "%2$L", "position", "${schema}.nn_position(${x}, %3$s)");
    Template ofStatistic =
        files
            .code(
                "s_statistic",
                "%2$s",
                "cell_a",
                "c%3$s",
                "raw_a",
                "v%3$s",
                "cell_b",
                "%4$s",
                "s_salt",
                "%5$s.salt")
            .code("own_fold", "fold", "lookup_table", "%5$s.entries", "probe", "p%1$s")
            .code("x", "g%1$s", "s_start", "%2$L::float8", "s_stop", "%3$L::float8")
            .code("s_low", "%4$L::float8", "s_high", "%5$L::float8", "s_blank", "%6$L::float8");
    return Encoder.fill(Routines.own("encoder_source.sql"), "", "")
        .code("x", "x", "version", "wanted")
        .with("raw_part", Encoder.part(Sql.of("%2$L"), Sql.of("%3$s"), Sql.of("x%1$s")))
        .with("cell", ofPart.value("encode/lookup/cell.sql"))
        .with("probe", ofStatistic.value("encode/lookup/row_probe.sql"))
        .with("gap", ofStatistic.value("encode/lookup/gap.sql"))
        .with("statistic_ramp", ofStatistic.value("encode/ramp.sql"))
        .sql();
  }
}
