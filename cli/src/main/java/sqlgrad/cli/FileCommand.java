package sqlgrad.cli;

import picocli.CommandLine.Mixin;
import sqlgrad.model.option.FileOptions;

/** A command that may read files. */
abstract class FileCommand extends DatabaseCommand {
  @Mixin CsvOptions csv = new CsvOptions();

  @Override
  FileOptions fileOptions() {
    return csv.toFileOptions();
  }
}
