package sqlgrad.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import sqlgrad.model.Sqlgrad;

@Command(name = "drop", description = "Remove a model.")
final class DropCommand extends DatabaseCommand {
  @Parameters(paramLabel = "MODEL")
  String model;

  @Override
  void run(Sqlgrad db) {
    db.model(model).drop();
    err().println("Dropped \"" + Cells.printable(model) + "\".");
  }
}
