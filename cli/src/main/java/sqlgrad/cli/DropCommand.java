package sqlgrad.cli;

import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import sqlgrad.cli.format.Notices;
import sqlgrad.model.Sqlgrad;

@Command(name = "drop", description = "Remove a model.", footer = "  sqlgrad drop workload")
final class DropCommand extends DatabaseCommand {
  @Parameters(paramLabel = "MODEL")
  String model;

  @Override
  void run(Sqlgrad db) {
    List<String> views = db.model(model).views();
    db.model(model).drop();
    Notices.dropped(model, views).forEach(err()::println);
  }
}
