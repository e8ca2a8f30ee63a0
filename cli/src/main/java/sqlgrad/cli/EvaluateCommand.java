package sqlgrad.cli;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import sqlgrad.cli.format.Format;
import sqlgrad.model.Model;
import sqlgrad.model.Sqlgrad;
import sqlgrad.sql.Row;
import sqlgrad.sql.Rows;

@Command(
    name = "evaluate",
    description = "Measure how well a model does on a table, a view or a file.",
    footer = {
      "  sqlgrad evaluate churn --from crm.customers",
      "  sqlgrad evaluate churn --from crm.customers --thresholds"
    })
final class EvaluateCommand extends FileCommand {
  @Parameters(paramLabel = "MODEL")
  String name;

  @Option(
      names = "--from",
      required = true,
      paramLabel = "SOURCE",
      description = "The rows to score.")
  String source;

  @Option(
      names = "--text",
      paramLabel = "COLUMN",
      description = "For a language model, if not the column it was trained on.")
  @Nullable String text;

  @Option(
      names = "--target",
      paramLabel = "COLUMN",
      description = "The true values, if not the column it was trained on.")
  @Nullable String target;

  @Option(
      names = "--thresholds",
      description = "Print the precision and recall at each threshold instead.")
  boolean thresholds;

  @Override
  void run(Sqlgrad db) {
    Model model = db.model(name).target(target).listener(new Progress(err(), false));
    if (thresholds) {
      print(model.thresholds(source));
    } else {
      report(model, model.evaluate(source, text));
    }
  }

  /** As a table, the rows of the confusion matrix are laid out as one. */
  private void report(Model model, Rows metrics) {
    List<Row> cells =
        metrics.stream().filter(row -> row.text("metric").startsWith("confusion: ")).toList();
    if (options().format != Format.TABLE || cells.isEmpty()) {
      print(metrics);
      return;
    }
    print(metrics.first(metrics.list().size() - cells.size()));
    List<String> labels = model.labels();
    List<String> columns = new ArrayList<>(labels);
    columns.add(0, "actual \\ predicted");
    List<Row> matrix = new ArrayList<>();
    for (int i = 0; i < labels.size(); i++) {
      List<@Nullable Object> values = new ArrayList<>(List.of(labels.get(i)));
      cells
          .subList(i * labels.size(), (i + 1) * labels.size())
          .forEach(cell -> values.add(cell.count("value")));
      matrix.add(new Row(columns, values));
    }
    out().println();
    print(new Rows(columns, matrix));
  }
}
