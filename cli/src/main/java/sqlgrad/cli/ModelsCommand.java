package sqlgrad.cli;

import picocli.CommandLine.Command;
import sqlgrad.model.Sqlgrad;

@Command(
    name = "models",
    description = "List the models.",
    footer = "  sqlgrad models --format json")
final class ModelsCommand extends DatabaseCommand {
  @Override
  void run(Sqlgrad db) {
    print(db.models());
  }
}
