package sqlgrad.cli;

import sqlgrad.model.Sqlgrad;

/** A command that works on the chosen database. */
abstract class DatabaseCommand extends BaseCommand {
  abstract void run(Sqlgrad db);

  @Override
  public void run() {
    try (Sqlgrad db = Sqlgrad.open(options().location(), options().schema)) {
      db.warnings().forEach(err()::println);
      run(db);
    }
  }
}
