package sqlgrad.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import sqlgrad.model.Sqlgrad;

@Command(
    name = "evaluate",
    description = "Measure how well a model does on a table, a view or a file.")
final class EvaluateCommand extends DatabaseCommand {
  @Parameters(paramLabel = "MODEL")
  String model;

  @Option(
      names = "--from",
      required = true,
      paramLabel = "SOURCE",
      description = "The rows to score.")
  String source;

  @Override
  void run(Sqlgrad db) {
    print(db.model(model).evaluate(source));
  }
}
