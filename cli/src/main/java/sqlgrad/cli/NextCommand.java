package sqlgrad.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import sqlgrad.model.Sqlgrad;

@Command(
    name = "next",
    description = "List the tokens that are likeliest to follow a prompt.",
    footer = "  sqlgrad next demo_sql \"SELECT count(*) FROM\" --top 3")
final class NextCommand extends DatabaseCommand {
  @Parameters(index = "0", paramLabel = "MODEL")
  String model;

  @Parameters(index = "1", paramLabel = "PROMPT")
  String prompt;

  @Mixin Top top = new Top();

  @Override
  void run(Sqlgrad db) {
    print(top.of(db.model(model).next(prompt)));
  }
}
