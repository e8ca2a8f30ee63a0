package sqlgrad.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import sqlgrad.model.Installation;

@Command(
    name = "uninstall",
    description = "Remove sqlgrad's tables, functions and scoring views, and nothing else.",
    footer = "  sqlgrad uninstall --schema ml --force")
final class UninstallCommand extends BaseCommand {
  @Option(names = "--force", description = "Even if there are models, which are lost.")
  boolean force;

  @Override
  public void run() {
    boolean found = Installation.uninstall(options().location(), options().schema, force);
    err().println(found ? "Uninstalled." : "sqlgrad is not installed there.");
  }
}
