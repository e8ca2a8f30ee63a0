package sqlgrad.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import sqlgrad.model.Sqlgrad;

@Command(
    name = "import",
    description = "Store a model that was exported from any engine.",
    footer = "  sqlgrad import churn.jsonl --db other.duckdb")
final class ImportCommand extends DatabaseCommand {
  @Parameters(paramLabel = "FILE")
  Path file;

  @Option(names = "--as", paramLabel = "MODEL", description = "Default: the name that it had.")
  @Nullable String name;

  @Option(names = "--replace", description = "Take the name of an existing model.")
  boolean replace;

  @Override
  void run(Sqlgrad db) {
    String model = db.importModel(file, name, replace).name();
    print(db.models().where("model", model));
  }
}
