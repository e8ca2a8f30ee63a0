package sqlgrad.cli;

import sqlgrad.model.Sqlgrad;
import sqlgrad.model.option.FileOptions;

/** A command that works on the chosen database. */
abstract class DatabaseCommand extends BaseCommand {
  abstract void run(Sqlgrad db);

  FileOptions fileOptions() {
    return FileOptions.DEFAULT;
  }

  @Override
  public void run() {
    try (Sqlgrad db = Sqlgrad.open(options().location(), options().schema)) {
      main().ctrlC.cancels(db);
      db.warnings().forEach(err()::println);
      db.readFiles(fileOptions());
      run(db);
    }
  }
}
