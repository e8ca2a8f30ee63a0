package sqlgrad.encode;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sqlgrad.engine.Cells;
import sqlgrad.engine.Column;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Syntax;
import sqlgrad.engine.Version;
import sqlgrad.load.Source;
import sqlgrad.sql.Rows;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;

/**
 * Writes the SQL that reads a source's columns by name, for one version. The shared statements
 * never see those names: in their rows, column number n is {@code cn}. On PostgreSQL, {@code
 * reader.sql} does the same for the routines.
 *
 * @param carried features of another version, whose columns its rows carry along
 * @param training null where rows are only scored, and need no lasting key
 */
public record SourceReader(
    Engine engine,
    Version version,
    List<Feature> features,
    Source source,
    List<Feature> carried,
    @Nullable Training training)
    implements Template.Values {
  private static final Sql NULL = Sql.of("NULL");
  private static final Sql NO_NUMBER = Sql.of("CAST(NULL AS DOUBLE PRECISION)");
  private static final Sql NO_TEXT = Sql.of("CAST(NULL AS VARCHAR)");

  /** The options that bear on how training reads its rows. */
  public record Training(boolean inOrder, @Nullable String splitBy) {}

  /** {@code features} are the version's rows of {@code nn_version_feature}. */
  public static SourceReader of(Engine engine, Version version, Rows features, Source source) {
    return new SourceReader(
        engine, version, features.stream().map(Feature::of).toList(), source, List.of(), null);
  }

  public SourceReader toTrain(boolean inOrder, @Nullable String splitBy) {
    return new SourceReader(
        engine, version, features, source, carried, new Training(inOrder, splitBy));
  }

  public SourceReader carrying(List<Feature> others) {
    return new SourceReader(engine, version, features, source, others, training);
  }

  /** The features that are in use, in the order of their raw numbers. */
  public List<Feature> used() {
    return features.stream()
        .filter(Feature::isUsed)
        .sorted(Comparator.comparingInt(Feature::first))
        .toList();
  }

  /** A column as the shared statements' rows have it. */
  public Column numbered(Column column) {
    return column.as(Sql.of("c{}", source.columns().indexOf(column) + 1));
  }

  /** The cells of a row, in which {@code place} finds each column. */
  public Cells cells(UnaryOperator<Column> place) {
    List<Sql> numbers = new ArrayList<>();
    List<Sql> texts = new ArrayList<>();
    List<Sql> vectors = new ArrayList<>();
    for (Feature feature : used()) {
      Column column = place.apply(feature.in(source));
      if (feature.isVector()) {
        vectors.add(
            Sql.of("{}.nn_elements({}, {})", engine.schema(), column.value(), feature.width()));
      } else if (feature.isNative(column)) {
        append(numbers, texts.size(), reader().number(column));
      } else {
        append(texts, numbers.size(), reader().text(column));
      }
    }
    Syntax syntax = engine.syntax();
    return new Cells(
        syntax.numbers(numbers),
        syntax.strings(texts),
        vectors.isEmpty() ? syntax.numbers(List.of()) : syntax.joined(vectors));
  }

  /** Adds a cell after NULLs for the places that the other list has taken. */
  private static void append(List<Sql> cells, int taken, Sql cell) {
    cells.addAll(Collections.nCopies(Math.max(0, taken - cells.size()), NULL));
    cells.add(cell);
  }

  @Override
  public @Nullable Sql of(String name, Template files) {
    return switch (name) {
      case "title" -> Sql.of("{}", source.title());
      case "columns" -> columns();
      case "relation" -> source.relation();
      case "source" -> rows(files).value("encode/source.sql");
      case "counted_texts" -> statements(files);
      case "feature_columns" -> eachColumn(column -> numbered(column).place());
      case "row_cells" -> numberedColumns();
      case "mixed_cells" -> eachColumn(column -> mixed(files, column));
      case "first_rows" ->
          Sql.of("({})", first(2_000, "SELECT document FROM {} AS source", files.value("source")));
      case "sample_cells" -> sampleCells(files.value("sample"));
      case "vectors" -> eachVector(files, rows -> rows);
      case "first_training_vectors" ->
          eachVector(
              files, rows -> first(100, "SELECT * FROM ({}) AS v WHERE split = 'train'", rows));
      case "source_vectors" ->
          eachVector(
              files.code("records", "(SELECT *, 0 AS split FROM ${source} AS source)"),
              rows -> first(1, "SELECT * FROM ({}) AS v WHERE content IS NOT NULL", rows));
      case "vector" -> numbered(used().get(0).in(source)).value();
      case "width" -> Sql.of("{}", used().get(0).width());
      case "context" -> Sql.of("{}", version.network().inputs());
      case "numbers" -> cells(this::numbered).numbers();
      case "texts" -> cells(this::numbered).texts();
      case "elements" -> cells(this::numbered).elements();
      default -> Encoding.of(version).fill(name, files, engine.syntax(), engine::inference);
    };
  }

  private Sql columns() {
    List<Column> all = source.columns();
    return Sql.of(
        "(SELECT * FROM (VALUES\n  {}\n) AS listed (number, name, type, is_key, spelling))",
        Sql.rows(
            IntStream.range(0, all.size()).boxed().toList(),
            k ->
                List.of(
                    k + 1,
                    all.get(k).name(),
                    all.get(k).type(),
                    all.get(k).key(),
                    Sql.of("CAST({} AS VARCHAR)", source.spellings().get(all.get(k).name())))));
  }

  private Sql statements(Template files) {
    Template filled = rows(files);
    for (StatementColumn role : StatementColumn.values()) {
      filled =
          filled.with(role.placeholder(), role.in(source).map(Column::value).orElse(role.absent()));
    }
    return filled.value("audit/statements.sql");
  }

  /** Says how to read each of the source's rows. */
  private Template rows(Template files) {
    boolean text = Encoding.of(version).isText();
    // The text to model, or else the target. A model of anomalies has neither.
    Optional<Column> subject =
        Optional.ofNullable((String) version.row().get(text ? "input_column" : "target_column"))
            .map(source::column);
    // Unused columns count too, so that a row keeps its key when it is trained on again.
    List<Column> content =
        Stream.concat(
                features.stream().flatMap(feature -> source.find(feature.column()).stream()),
                subject.stream())
            .toList();
    RowKey key = RowKey.of(engine, source, content);
    Sql place = Sql.of("row_number() OVER (ORDER BY {})", key.order());
    String splitBy = training == null ? null : training.splitBy;
    return files
        .with(
            "row_key",
            training == null && (text || source.key().isEmpty()) ? passingKey(text) : key.key())
        .with("row_ordinal", training != null && (text || training.inOrder) ? place : NULL)
        .with("row_fingerprint", training == null || text ? 0 : RowKey.fingerprint(engine, content))
        .with("row_recency", splitBy == null ? 0 : source.column(splitBy).value())
        .with(
            "row_number",
            subject
                .filter(column -> column.type() == Column.Type.NUMBER)
                .map(reader()::number)
                .orElse(NO_NUMBER))
        .with("row_text", subject.filter(column -> !text).map(reader()::text).orElse(NO_TEXT))
        .with(
            "row_document",
            subject
                .filter(column -> text)
                .map(source::requireText)
                .map(reader()::text)
                .orElse(NO_TEXT));
  }

  /** Scoring tells texts apart, and no other rows: numbering them would take one process. */
  private static Sql passingKey(boolean text) {
    return text ? Sql.of("CAST(row_number() OVER () AS VARCHAR)") : NO_TEXT;
  }

  private Sql mixed(Template files, Column column) {
    Feature feature =
        used().stream().filter(each -> each.in(source).equals(column)).findFirst().orElseThrow();
    return files
        .with("feature", feature.number())
        .with("cell", numbered(column).place())
        .value("anomaly/mixed_cell.sql");
  }

  /** A select list that gives the features' columns their numbers. */
  public Sql numberedColumns() {
    return eachColumn(column -> Sql.of("{} AS {}", column.value(), numbered(column).place()));
  }

  /** A select list that is never empty. */
  private Sql eachColumn(Function<Column, Sql> item) {
    List<Sql> items =
        Stream.concat(used().stream(), carried.stream())
            .map(feature -> feature.in(source))
            .distinct()
            .map(item)
            .toList();
    return items.isEmpty() ? Sql.of("0 AS c0") : Sql.join(", ", items);
  }

  private Sql eachVector(Template files, UnaryOperator<Sql> chosen) {
    List<Sql> queries = new ArrayList<>();
    for (Feature feature : used()) {
      if (feature.isVector()) {
        Template own =
            files
                .with("feature", feature.number())
                .with("cell", numbered(feature.in(source)).place());
        queries.add(Sql.of("({})", chosen.apply(own.value("encode/vector_cells.sql"))));
      }
    }
    return queries.isEmpty()
        ? files.value("encode/no_vectors.sql")
        : Sql.of("(\n  {}\n)", Sql.join("\nUNION ALL\n", queries));
  }

  private Sql sampleCells(Sql sample) {
    List<List<?>> cells = new ArrayList<>();
    for (Feature feature : used()) {
      Column column = numbered(feature.in(source));
      if (!feature.isVector()) {
        boolean numeric = feature.isNative(column);
        cells.add(
            List.of(
                feature.number(),
                numeric ? reader().number(column) : NO_NUMBER,
                numeric ? NO_TEXT : reader().text(column)));
      }
    }
    if (cells.isEmpty()) {
      cells.add(List.of(0, NO_NUMBER, NO_TEXT));
    }
    return Sql.of(
        "(\n  {}\n)", engine.syntax().unpivot(sample, List.of("feature", "x", "t"), cells));
  }

  private Sql first(int count, String query, Sql rows) {
    return engine.syntax().first(count, Sql.of(query, rows));
  }

  private CellReader reader() {
    return new CellReader(engine.syntax());
  }
}
