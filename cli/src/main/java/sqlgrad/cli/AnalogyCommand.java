package sqlgrad.cli;

import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import sqlgrad.model.Sqlgrad;

@Command(
    name = "analogy",
    description = "A is to B as C is to what?",
    footer = "  sqlgrad analogy demo_sql orders o products")
final class AnalogyCommand extends DatabaseCommand {
  @Parameters(index = "0", paramLabel = "MODEL")
  String model;

  @Parameters(index = "1..3", arity = "3", paramLabel = "A B C", hideParamSyntax = true)
  List<String> tokens;

  @Option(names = "--min-freq", paramLabel = "N", description = "Leave out rarer tokens.")
  int minFrequency = 1;

  @Mixin Top top = new Top();

  @Override
  void run(Sqlgrad db) {
    print(
        top.of(db.model(model).analogy(tokens.get(0), tokens.get(1), tokens.get(2), minFrequency)));
  }
}
