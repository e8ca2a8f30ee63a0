package sqlgrad.cli;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.IExitCodeGenerator;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import sqlgrad.model.Sqlgrad;
import sqlgrad.sql.Rows;
import sqlgrad.sql.UsageException;

@Command(
    name = "drift",
    description =
        "Compare each column of a source, and its predictions, with what a model learnt from.",
    footer = "  sqlgrad drift churn --from crm.customers --fail-on-drift")
final class DriftCommand extends FileCommand implements IExitCodeGenerator {
  @Parameters(paramLabel = "MODEL")
  String name;

  @Option(
      names = "--from",
      required = true,
      paramLabel = "SOURCE",
      description = "The rows to compare. They need no labels.")
  String source;

  @Option(
      names = "--exclude",
      split = ",",
      paramLabel = "COLUMNS",
      description = "Columns that are expected to move, such as a date.")
  List<String> excluded = new ArrayList<>();

  @Option(names = "--fail-on-drift", description = "Exit with status 3 if any row has drifted.")
  boolean failOnDrift;

  private boolean drifted;

  @Override
  void run(Sqlgrad db) {
    Rows all = db.model(name).drift(source);
    for (String column : excluded) {
      UsageException.unless(
          all.texts("column_name").stream().anyMatch(column::equalsIgnoreCase),
          "model \"" + name + "\" reads no column \"" + column + "\".");
    }
    var shown =
        new Rows(
            all.columns(),
            all.stream()
                .filter(
                    row -> excluded.stream().noneMatch(row.text("column_name")::equalsIgnoreCase))
                .toList());
    print(shown);
    drifted = shown.stream().anyMatch(row -> row.flag("drifted"));
  }

  @Override
  public int getExitCode() {
    return failOnDrift && drifted ? 3 : 0;
  }
}
