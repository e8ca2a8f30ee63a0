package sqlgrad.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import sqlgrad.model.Sqlgrad;

@Command(
    name = "query",
    description = "Run a statement and print its rows.",
    footer = "  sqlgrad query \"SELECT model, parameters FROM nn_model\"")
final class QueryCommand extends DatabaseCommand {
  @Parameters(paramLabel = "SQL")
  String statement;

  @Override
  void run(Sqlgrad db) {
    db.query(statement, (columns, rows) -> options().format.print(out(), columns, rows));
  }
}
