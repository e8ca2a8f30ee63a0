package sqlgrad.cli;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import sqlgrad.cli.format.Notices;
import sqlgrad.model.Sqlgrad;

@Command(
    name = "load",
    description =
        "Make a table of files: IDX images, CSV, Excel, JSON, Parquet, SQL scripts, logs or text.",
    footer = {"  sqlgrad load customers customers.csv", "  sqlgrad load last_month logs/"})
final class LoadCommand extends FileCommand {
  @Parameters(index = "0", paramLabel = "TABLE")
  String table;

  @Parameters(index = "1..*", arity = "1..*", paramLabel = "FILE")
  List<Path> files;

  @Option(names = "--labels", paramLabel = "FILE", description = "The labels of IDX images.")
  @Nullable Path labels;

  @Option(names = "--replace", description = "Replace the table if it exists.")
  boolean replace;

  @Override
  void run(Sqlgrad db) {
    long rows = db.load(table, files, labels, replace, new Progress(err(), false));
    err().println(Notices.loaded(rows, table));
  }
}
