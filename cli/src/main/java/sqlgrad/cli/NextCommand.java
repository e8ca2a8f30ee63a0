package sqlgrad.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import sqlgrad.model.Sqlgrad;
import sqlgrad.sql.Rows;
import sqlgrad.sql.UsageException;

@Command(name = "next", description = "List the tokens that are likeliest to follow a prompt.")
final class NextCommand extends DatabaseCommand {
  @Parameters(index = "0", paramLabel = "MODEL")
  String model;

  @Parameters(index = "1", paramLabel = "PROMPT")
  String prompt;

  @Option(names = "--top", paramLabel = "N", description = "How many; 0 for all. Default: 10.")
  int top = 10;

  @Override
  void run(Sqlgrad db) {
    UsageException.unless(top >= 0, "--top must be 0 or more.");
    Rows tokens = db.model(model).next(prompt);
    print(top == 0 ? tokens : tokens.first(top));
  }
}
