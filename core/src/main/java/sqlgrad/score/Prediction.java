package sqlgrad.score;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import sqlgrad.engine.Cells;
import sqlgrad.engine.Column;
import sqlgrad.engine.Engine;
import sqlgrad.engine.Inference;
import sqlgrad.engine.Version;
import sqlgrad.load.Source;
import sqlgrad.model.option.Limit;
import sqlgrad.model.option.Task;
import sqlgrad.sql.Name;
import sqlgrad.sql.Rows;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;

/**
 * The query that scores a source. On PostgreSQL, {@code nn_view_query} writes the same for a view.
 */
public final class Prediction {
  static final String EMBEDDING = "embedding";
  private static final int LONGEST_NAME = 63;

  /** What a source's column is called where a result's own column has its name. */
  private static final Pattern RENAMED =
      Pattern.compile("(?is)^source_(prediction.*|probability.*|anomaly_score|unusual|embedding)$");

  private static final Pattern RESERVED =
      Pattern.compile(
          "(?i)nn_(answer|scorer|encoder|net|numbers|texts|elements|entries|slow|input|raw|label|value|probability|outputs|logits|threshold|low|high|embedding|hidden|[qxcpg]\\d+)");

  private Prediction() {}

  /**
   * The source's columns, then the prediction and its probabilities. A file's rows keep their
   * order.
   */
  public static Sql of(Scorer scorer, Inference.Use use) {
    return of(scorer, use, false);
  }

  /** The same, perhaps with the last hidden layer as the last column. */
  public static Sql of(Scorer scorer, Inference.Use use, boolean embedding) {
    return of(scorer, scorer.source().columns(), use, embedding);
  }

  /** The same with only some of the source's columns. */
  static Sql of(Scorer scorer, List<Column> shown, Inference.Use use, boolean embedding) {
    Source source = scorer.source();
    for (Column column : source.columns()) {
      if (RESERVED.matcher(column.name()).matches()) {
        throw new SqlgradException(
            source.describe(column) + " has a name that is sqlgrad's own. Rename it.");
      }
    }
    Set<String> taken = new HashSet<>();
    List<Sql> answers = new ArrayList<>(answers(scorer, taken));
    Cells cells = scorer.reader().cells(column -> column);
    Inference inference = scorer.engine().inference();
    Sql answered = inference.answer(scorer.version(), source.relation(), cells, use);
    if (embedding) {
      answered = inference.embed(scorer.version().requireHiddenLayer(), answered, cells);
      answers.add(Sql.of("nn_embedding AS {}", unique(EMBEDDING, taken)));
    }
    Set<String> own = Set.copyOf(taken);
    shown.forEach(column -> taken.add(column.name().toLowerCase(Locale.ROOT)));
    List<Sql> columns = new ArrayList<>();
    for (Column column : shown) {
      Name name =
          own.contains(column.name().toLowerCase(Locale.ROOT))
              ? unique("source_" + column.name(), taken)
              : column.sql();
      columns.add(
          column.place().equals(Sql.of("{}", name))
              ? column.place()
              : Sql.of("{} AS {}", column.place(), name));
    }
    return Sql.of(
        "SELECT\n  {},\n  {}\nFROM {}{}",
        Sql.join(", ", columns),
        Sql.join(",\n", answers),
        answered,
        Sql.of(source.isFile() ? "\nORDER BY nn_row OFFSET 0 ROWS" : ""));
  }

  /** For a source of one row: each class's probability, the likeliest first. */
  public static Rows classes(Scorer scorer) {
    Engine engine = scorer.engine();
    if (scorer.version().task() != Task.CLASSIFY) {
      throw new SqlgradException("model \"" + scorer.version().model() + "\" is not a classifier.");
    }
    Cells cells = scorer.reader().cells(column -> column);
    Sql answered =
        engine
            .inference()
            .answer(scorer.version(), scorer.source().relation(), cells, Inference.Use.FEW_ROWS);
    Sql outputs =
        engine
            .syntax()
            .spread(Sql.of("SELECT nn_label, nn_outputs FROM {}", answered), "nn_outputs");
    return engine.database().rows(scorer.template("score/classes.sql").with("outputs", outputs));
  }

  private static List<Sql> answers(Scorer scorer, Set<String> taken) {
    Version version = scorer.version().requireColumns();
    if (version.task() == Task.ANOMALY) {
      return List.of(
          Sql.of("nn_value AS {}", unique("anomaly_score", taken)),
          Sql.of(
              "CASE WHEN nn_value > nn_threshold THEN TRUE ELSE FALSE END AS {}",
              unique("unusual", taken)));
    }
    Name prediction = unique("prediction", taken);
    if (version.network().objective().hasInterval()) {
      return List.of(
          Sql.of("nn_value AS {}", prediction),
          Sql.of("nn_low AS {}", unique("prediction_low", taken)),
          Sql.of("nn_high AS {}", unique("prediction_high", taken)));
    } else if (version.task() == Task.REGRESS) {
      return List.of(Sql.of("nn_value AS {}", prediction));
    }
    List<Sql> answers = new ArrayList<>();
    answers.add(Sql.of("{} AS {}", typed(version, Sql.of("nn_label")), prediction));
    answers.add(Sql.of("nn_probability AS {}", unique("probability", taken)));
    List<String> labels = scorer.store().labels(version);
    for (int id = 0; id < labels.size() && labels.size() <= Limit.CLASS_COLUMNS; id++) {
      Sql output = scorer.engine().syntax().element(Sql.of("nn_outputs"), Sql.of("{}", id));
      answers.add(Sql.of("{} AS {}", output, unique("probability_" + labels.get(id), taken)));
    }
    return answers;
  }

  static Sql typed(Version version, Sql label) {
    return Sql.of("CAST({} AS " + version.labelType() + ")", label);
  }

  /** Which of a source's columns a result with these names shows. */
  static List<Column> sourceColumns(List<String> names, Source source) {
    return names.stream()
        .limit(
            Math.max(
                0, Math.max(names.lastIndexOf("prediction"), names.lastIndexOf("anomaly_score"))))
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

  /** Some engines ignore case in names, and some cut long ones off. */
  private static Name unique(String wanted, Set<String> taken) {
    String stem = wanted;
    while (stem.getBytes(StandardCharsets.UTF_8).length > LONGEST_NAME - 3) {
      stem = stem.substring(0, stem.offsetByCodePoints(stem.length(), -1));
    }
    String name = stem;
    for (int copy = 2; !taken.add(name.toLowerCase(Locale.ROOT)); copy++) {
      name = stem + "_" + copy;
    }
    return Name.of(name);
  }
}
