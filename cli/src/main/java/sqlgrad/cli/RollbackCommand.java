package sqlgrad.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import sqlgrad.model.Sqlgrad;

@Command(
    name = "rollback",
    description = "Bring back a model's version before. Doing it again undoes that.",
    footer = "  sqlgrad rollback churn")
final class RollbackCommand extends DatabaseCommand {
  @Parameters(paramLabel = "MODEL")
  String model;

  @Override
  void run(Sqlgrad db) {
    db.model(model).rollBack();
    print(db.models().where("model", model));
  }
}
