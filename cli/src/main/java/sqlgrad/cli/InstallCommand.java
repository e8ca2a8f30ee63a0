package sqlgrad.cli;

import picocli.CommandLine.Command;
import sqlgrad.model.Sqlgrad;

@Command(
    name = "install",
    description = "Create or refresh sqlgrad's tables and functions. Models are kept.")
final class InstallCommand extends DatabaseCommand {
  @Override
  void run(Sqlgrad db) {
    if (db.warnings().isEmpty()) {
      db.reinstall();
      db.warnings().forEach(err()::println);
    }
    err().println("Installed.");
  }
}
