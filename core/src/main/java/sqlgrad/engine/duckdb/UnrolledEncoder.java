package sqlgrad.engine.duckdb;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import sqlgrad.encode.Encoder;
import sqlgrad.engine.Engine;
import sqlgrad.sql.Database;
import sqlgrad.sql.Row;
import sqlgrad.sql.Rows;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;

/**
 * One version's encoding as an expression for each input. That runs several times faster than
 * {@code nn_inputs}, whose lambdas suit any version, and gives the same numbers.
 */
final class UnrolledEncoder {
  private static final String RAMP = "(${encode/ramp.sql})::FLOAT";

  /** What a ramp comes to if it starts where it stops. */
  private static final String STEP =
      "(CASE WHEN ${x} = ${s_start} THEN ${s_high} WHEN ${x} <> 'NaN' THEN ${s_low} ELSE ${s_blank} END)::FLOAT";

  private final Template files;
  private final Rows parts;
  private final Rows inputs;

  UnrolledEncoder(Engine engine, Sql version) {
    files = engine.template("engine/duckdb/unrolled.sql").with("version", version);
    Database database = engine.database();
    parts =
        database.rows(
            files.fill(
                "FROM (${encode/parts.sql}) LEFT JOIN (${encode/lookup/knots.sql}) USING (raw) ORDER BY raw"));
    inputs =
        database.rows(
            files.fill(
                "SELECT * EXCLUDE (entries, fold_entries) FROM ${schema}.nn_version_input WHERE version = ${version} ORDER BY j"));
  }

  /** Adds the lists {@code nn_raw} and {@code nn_cell} to a relation's rows. */
  Sql locate(Sql rows) {
    Sql results =
        Sql.of(
            "[{}] AS nn_raw, [{}] AS nn_cell",
            Sql.join(", ", parts.list(), part -> column("x", part.get("raw"))),
            Sql.join(", ", parts.list(), part -> column("c", part.get("raw"))));
    return query(rows, parts.list(), List.of(), "", results);
  }

  /**
   * Adds {@code nn_input}.
   *
   * @param fold code for the fold that the statistics leave out
   * @param shortcut a WHEN clause that may give it sooner
   */
  Sql encode(Sql rows, String fold, Sql shortcut) {
    List<Row> statistics = inputs.where("role", "statistic").list();
    List<Row> plain =
        inputs.stream().filter(s -> !s.text("role").matches("element|statistic")).toList();
    List<Sql> lists = new ArrayList<>(List.of(ramps(plain, s -> column("x", s.get("raw")))));
    if (!inputs.where("role", "element").isEmpty()) {
      lists.add(files.fill("${schema}.nn_encode(nn_encoder.element_inputs, nn_elements)"));
    }
    lists.add(ramps(statistics, s -> column("g", s.get("statistic"))));
    if (!parts.where("kind", "text").isEmpty()) {
      lists.add(
          files.fill("${schema}.nn_piece_ids(nn_encoder.parts, nn_encoder.pieces, nn_texts)"));
    }
    Sql input = Sql.of("list_concat(\n  {})", Sql.join(",\n", lists));
    Sql results =
        Sql.of(
            "{} AS nn_input",
            shortcut.equals(Sql.EMPTY) ? input : Sql.of("CASE {}\nELSE {} END", shortcut, input));
    List<Row> keys =
        parts.stream().filter(part -> statistics.stream().anyMatch(s -> reads(s, part))).toList();
    return query(rows, keys, statistics, fold, results);
  }

  private static boolean reads(Row statistic, Row part) {
    return statistic.integer("raw") == part.integer("raw")
        || (statistic.get("other_raw") != null
            && statistic.integer("other_raw") == part.integer("raw"));
  }

  private Sql query(Sql rows, List<Row> located, List<Row> statistics, String fold, Sql results) {
    Function<Row, Sql> unread =
        part ->
            Sql.of(
                "({} IS NULL AND nn_texts[{}] IS NOT NULL)",
                column("q", part.get("raw")),
                part.get("place"));
    return files
        .with("rows", rows)
        .with("quick", columns(parts.list(), "q", "raw", this::quickReading))
        .with(
            "needs_reading",
            parts.isEmpty()
                ? false
                : Sql.of("list_contains([\n  {}], TRUE)", Sql.join(",\n", parts.list(), unread)))
        .with("raws", columns(parts.list(), "x", "raw", UnrolledEncoder::raw))
        .with("cells", columns(located, "c", "raw", this::cell))
        .with("probes", columns(statistics, "p", "statistic", s -> probe(s, fold)))
        .with("gaps", columns(statistics, "g", "statistic", this::gap))
        .with("results", results)
        .sql();
  }

  /** A number that is one already, or a category that is spelt just as in training. */
  private Sql quickReading(Row part) {
    return part.get("categories") == null
        ? Sql.of("nn_numbers[{}]", part.get("place"))
        : files
            .with(
                "categories", DuckDb.SYNTAX.texts(part.texts("categories").toArray(String[]::new)))
            .with("place", part.get("place"))
            .fill(
                "coalesce(nn_numbers[${place}], ${schema}.nn_place(${categories}, nn_texts[${place}]))");
  }

  private static Sql raw(Row part) {
    Sql quick =
        part.constant("kind", Encoder.class)
            .part(part.integer("part"), column("q", part.get("raw")));
    return Sql.of("coalesce(nn_slow[{}], {})", part.get("raw"), quick);
  }

  private Sql cell(Row part) {
    return files
        .with("x", column("x", part.get("raw")))
        .with("f_kind", part.get("kind"))
        .with(
            "knots",
            part.get("knots") == null
                ? Sql.of("NULL::DOUBLE[]")
                : DuckDb.SYNTAX.vector(part.vector("knots")))
        .code(
            "position",
            part.text("kind").equals("category") ? "NULL" : "${schema}.nn_position(${x}, ${knots})")
        .value("encode/lookup/cell.sql");
  }

  private Sql probe(Row statistic, String fold) {
    return withFields(statistic)
        .code("own_fold", fold)
        .with("raw_a", column("x", statistic.get("raw")))
        .with("cell_a", column("c", statistic.get("raw")))
        .with(
            "cell_b",
            statistic.get("other_raw") == null ? null : column("c", statistic.get("other_raw")))
        .value("encode/lookup/row_probe.sql");
  }

  private Sql gap(Row statistic) {
    return files
        .code("lookup_table", "nn_entries")
        .with("probe", column("p", statistic.get("statistic")))
        .value("encode/lookup/gap.sql");
  }

  private Sql ramps(List<Row> some, Function<Row, Sql> x) {
    return Sql.of(
        "[\n  {}]::FLOAT[]",
        Sql.join(
            ",\n",
            some,
            s ->
                withFields(s)
                    .with("x", x.apply(s))
                    .fill(s.number("start") == s.number("stop") ? STEP : RAMP)));
  }

  private Template withFields(Row input) {
    return files.with(
        (name, unused) ->
            name.startsWith("s_") ? Sql.of("({})", input.get(name.substring(2))) : null);
  }

  private static Sql columns(List<Row> rows, String kind, String number, Function<Row, Sql> value) {
    return Sql.join(
        ",\n", rows, row -> Sql.of("{} AS {}", value.apply(row), column(kind, row.get(number))));
  }

  private static Sql column(String kind, @Nullable Object number) {
    return Sql.of("nn_" + kind + "{}", number);
  }
}
