package sqlgrad.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import sqlgrad.model.Sqlgrad;

@Command(
    name = "neighbors",
    description = "List the tokens whose vectors are nearest to a token's.",
    footer = "  sqlgrad neighbors demo_sql customers --min-freq 3")
final class NeighborsCommand extends DatabaseCommand {
  @Parameters(index = "0", paramLabel = "MODEL")
  String model;

  @Parameters(index = "1", paramLabel = "TOKEN")
  String token;

  @Option(names = "--min-freq", paramLabel = "N", description = "Leave out rarer tokens.")
  int minFrequency = 1;

  @Mixin Top top = new Top();

  @Override
  void run(Sqlgrad db) {
    print(top.of(db.model(model).neighbors(token, minFrequency)));
  }
}
