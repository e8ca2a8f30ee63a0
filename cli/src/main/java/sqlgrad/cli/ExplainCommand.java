package sqlgrad.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import sqlgrad.cli.format.Format;
import sqlgrad.model.Model;
import sqlgrad.model.Sqlgrad;

@Command(
    name = "explain",
    description =
        "Show which columns drove each prediction. As a table, their overall importance follows.",
    footer = "  sqlgrad explain churn --from crm.customers --overall")
final class ExplainCommand extends FileCommand {
  @Parameters(paramLabel = "MODEL")
  String name;

  @Option(
      names = "--from",
      required = true,
      paramLabel = "SOURCE",
      description = "The rows to explain.")
  String source;

  @Option(
      names = "--top",
      paramLabel = "N",
      description = "Columns for each row; 0 for all. Default: 3.")
  int top = 3;

  @Option(names = "--overall", description = "Print only each column's overall importance.")
  boolean overall;

  @Override
  void run(Sqlgrad db) {
    Model model = db.model(name).listener(new Progress(err(), false));
    if (overall) {
      print(model.importance(source));
      return;
    }
    print(model.explain(source, top));
    if (options().format == Format.TABLE) {
      print("Overall", model.importance(source));
    }
  }
}
