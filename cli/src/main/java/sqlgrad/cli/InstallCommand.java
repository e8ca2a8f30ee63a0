package sqlgrad.cli;

import picocli.CommandLine.Command;
import sqlgrad.model.Installation;

@Command(
    name = "install",
    description = "Create or upgrade sqlgrad's tables and functions. Models are kept.",
    footer = "  sqlgrad install --schema ml")
final class InstallCommand extends BaseCommand {
  @Override
  public void run() {
    Installation.install(options().location(), options().schema).forEach(err()::println);
    err().println("Installed.");
  }
}
