package sqlgrad.cli;

import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import sqlgrad.cli.format.Cells;
import sqlgrad.model.Sqlgrad;

@Command(name = "drop", description = "Remove a model.", footer = "  sqlgrad drop workload")
final class DropCommand extends DatabaseCommand {
  @Parameters(paramLabel = "MODEL")
  String model;

  @Override
  void run(Sqlgrad db) {
    List<String> views = db.model(model).views();
    db.model(model).drop();
    err().println("Dropped \"" + Cells.printable(model) + "\".");
    views.forEach(
        view ->
            err()
                .println(
                    "The view "
                        + Cells.printable(view)
                        + " will fail until a model has that name again."));
  }
}
