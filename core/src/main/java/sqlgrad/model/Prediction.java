package sqlgrad.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import sqlgrad.data.Feature;
import sqlgrad.data.Source;
import sqlgrad.data.Target;
import sqlgrad.data.Task;
import sqlgrad.engine.Column;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Upload;
import sqlgrad.sql.Name;
import sqlgrad.sql.Sql;

/**
 * The query that scores a source. On the way its columns go under private names, so that none can
 * collide with the network's values.
 */
final class Prediction {
  /** Up to this many classes, each has a column of its own. */
  static final int MOST_CLASS_COLUMNS = 20;

  private static final int LONGEST_NAME = 63;

  /** What a source's column is called where a result's own column has its name. */
  private static final Pattern RENAMED =
      Pattern.compile("(?is)^source_(prediction|probability.*)$");

  private final Engine engine;
  private final Stored model;
  private final Target target;
  private final Source source;

  private final Sql version;

  Prediction(Stored model, Source source) {
    this(model, source, Sql.of("{}", model.version().id()));
  }

  private Prediction(Stored model, Source source, Sql version) {
    this.engine = model.engine();
    this.model = model;
    this.target = model.target();
    this.source = source;
    this.version = version;
  }

  /**
   * The query of a view that shows some of a source's columns. It finds the version by name, and so
   * follows the model when it is trained further.
   */
  static Sql forView(Stored model, Source source, List<Column> shown) {
    Sql version =
        Sql.of(
            "(SELECT version FROM {}.nn_answering({}, {}))",
            model.engine().schema(),
            model.version().model(),
            model.row().integer("origin"));
    List<Column> read =
        Stream.concat(shown.stream(), model.features().stream().map(feature -> feature.in(source)))
            .distinct()
            .toList();
    Sql rows = model.engine().catalog().asReader(source.relation(), read);
    return new Prediction(model, new Source(source.title(), rows, read, List.of()), version)
        .query(shown);
  }

  /** Which of a source's columns a result with these names shows. */
  static List<Column> sourceColumns(List<String> names, Source source) {
    return names.stream()
        .takeWhile(name -> !name.equals("prediction"))
        .flatMap(
            name ->
                exactly(name, source)
                    .or(() -> exactly(RENAMED.matcher(name).replaceFirst("$1"), source))
                    .stream())
        .toList();
  }

  private static Optional<Column> exactly(String name, Source source) {
    return source.find(name).filter(column -> column.name().equals(name));
  }

  /**
   * The source's columns, then the prediction and its probabilities. A file's rows keep their
   * order.
   */
  Sql query() {
    return query(source.columns());
  }

  private Sql query(List<Column> shown) {
    Set<String> taken = new HashSet<>();
    List<Sql> answers =
        new ArrayList<>(List.of(Sql.of("{} AS {}", prediction(), unique("prediction", taken))));
    if (target.task() == Task.CLASSIFY) {
      answers.add(Sql.of("{} AS {}", output(best()), unique("probability", taken)));
      List<String> labels = model.labels();
      for (int id = 0; id < labels.size() && labels.size() <= MOST_CLASS_COLUMNS; id++) {
        answers.add(
            Sql.of(
                "{} AS {}",
                output(Sql.of("{}", id)),
                unique("probability_" + labels.get(id), taken)));
      }
    }
    List<Sql> columns = new ArrayList<>();
    for (Column column : shown) {
      boolean clash = taken.contains(column.name().toLowerCase(Locale.ROOT));
      columns.add(
          Sql.of(
              "{} AS {}",
              hidden(column),
              clash ? unique("source_" + column.name(), taken) : column.sql()));
    }
    columns.addAll(answers);
    Sql scored =
        engine
            .inference()
            .predict(
                model.version(),
                version,
                encoded(rows(source.isFile() ? Sql.identifier(Upload.ROW) : Sql.of("0"))));
    return Sql.of(
        "SELECT\n  {}\nFROM (\n  {}\n) AS scored{}",
        Sql.join(",\n", columns),
        scored,
        Sql.of(source.isFile() ? " ORDER BY nn_row OFFSET 0 ROWS" : ""));
  }

  /** The source under its private names, with {@code nn_row}. */
  Sql rows(Sql number) {
    List<Sql> columns =
        source.columns().stream()
            .map(column -> Sql.of("{} AS {}", column.place(), hidden(column)))
            .toList();
    return Sql.of(
        "SELECT {} AS nn_row, {} FROM {}", number, Sql.join(", ", columns), source.from());
  }

  /** Adds {@code nn_input} to such rows. */
  Sql encoded(Sql rows) {
    List<Feature> features = model.features();
    Function<Feature, Column> column = feature -> feature.in(source).as(hidden(feature.in(source)));
    Sql raw = Feature.raw(engine, version, features, column);
    Feature first = features.get(0);
    return model.row().get("input_scale") == null
        ? engine.inference().encode(version, rows, raw)
        : engine
            .inference()
            .encodeVector(version, rows, raw, column.apply(first).value(), first.width());
  }

  /** In the target's own type and units, from {@code nn_output}. */
  Sql prediction() {
    if (target.task() == Task.REGRESS) {
      return Sql.of(
          "{} + {} * CAST({} AS DOUBLE PRECISION)",
          target.center(),
          target.scale(),
          output(Sql.of("0")));
    }
    Sql labels = Sql.of("FROM {}.nn_version_label WHERE version = {}", engine.schema(), version);
    return Sql.of("CAST({} AS " + target.type() + ")", engine.syntax().label(labels, best()));
  }

  Sql hidden(Column column) {
    return Sql.of("nn_c{}", source.columns().indexOf(column) + 1);
  }

  private Sql output(Sql index) {
    return engine.syntax().element(Sql.of("nn_output"), index);
  }

  private Sql best() {
    return Sql.of("{}.nn_best(nn_output)", engine.schema());
  }

  /** Some engines ignore case in names, and some cut long ones off. */
  private static Name unique(String wanted, Set<String> taken) {
    String stem = wanted;
    while (stem.getBytes(UTF_8).length > LONGEST_NAME - 3) {
      stem = stem.substring(0, stem.offsetByCodePoints(stem.length(), -1));
    }
    String name = stem;
    for (int copy = 2; !taken.add(name.toLowerCase(Locale.ROOT)); copy++) {
      name = stem + "_" + copy;
    }
    return Name.of(name);
  }
}
