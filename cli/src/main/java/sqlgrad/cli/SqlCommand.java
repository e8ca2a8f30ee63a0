package sqlgrad.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import sqlgrad.model.Sqlgrad;

@Command(
    name = "sql",
    description = "Print the SQL that sqlgrad writes.",
    subcommands = {SqlCommand.Install.class, SqlCommand.Step.class})
final class SqlCommand {
  @Command(
      name = "install",
      description = "Print the script that creates sqlgrad's tables and functions.")
  static final class Install extends BaseCommand {
    @Override
    public void run() {
      out().println(Sqlgrad.installScript(options().schema));
    }
  }

  @Command(name = "step", description = "Print the SQL that trains a model.")
  static final class Step extends DatabaseCommand {
    @Parameters(paramLabel = "MODEL")
    String model;

    @Override
    void run(Sqlgrad db) {
      out().println(db.model(model).trainingSql());
    }
  }
}
