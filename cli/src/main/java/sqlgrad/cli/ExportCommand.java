package sqlgrad.cli;

import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import sqlgrad.cli.format.Cells;
import sqlgrad.model.Sqlgrad;

@Command(
    name = "export",
    description = "Write a whole model to a text file.",
    footer = "  sqlgrad export churn churn.jsonl")
final class ExportCommand extends DatabaseCommand {
  @Parameters(index = "0", paramLabel = "MODEL")
  String model;

  @Parameters(index = "1", paramLabel = "FILE")
  Path file;

  @Override
  void run(Sqlgrad db) {
    db.model(model).export(file);
    err().println("Exported to " + Cells.printable(file.toString()) + ".");
  }
}
