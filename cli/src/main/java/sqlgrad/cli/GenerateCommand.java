package sqlgrad.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import sqlgrad.model.Sampling;
import sqlgrad.model.Sqlgrad;

@Command(
    name = "generate",
    description = "Continue a prompt with a language model.",
    footer = "  sqlgrad generate demo_sql SELECT --temperature 0.7 --samples 3")
final class GenerateCommand extends DatabaseCommand {
  @Parameters(index = "0", paramLabel = "MODEL")
  String model;

  @Parameters(index = "1", arity = "0..1", paramLabel = "PROMPT")
  String prompt = "";

  @Option(
      names = "--max-tokens",
      paramLabel = "N",
      description = "Stop after this many. Default: ${DEFAULT-VALUE}.")
  int maxTokens = Sampling.DEFAULT.maxTokens();

  @Option(
      names = "--temperature",
      paramLabel = "T",
      description = "0 always takes the likeliest token. Default: ${DEFAULT-VALUE}.")
  double temperature = Sampling.DEFAULT.temperature();

  @Option(
      names = "--top-k",
      paramLabel = "K",
      description = "Draw from the K likeliest tokens. Default: all.")
  int topK = Sampling.DEFAULT.topK();

  @Option(
      names = "--samples",
      paramLabel = "N",
      description = "How many texts. Default: ${DEFAULT-VALUE}.")
  int samples = Sampling.DEFAULT.samples();

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "The same seed gives the same texts. Default: ${DEFAULT-VALUE}.")
  long seed = Sampling.DEFAULT.seed();

  @Option(
      names = "--catalog",
      description = "After FROM, JOIN, INTO and UPDATE, name only tables that exist.")
  boolean catalog;

  @Override
  void run(Sqlgrad db) {
    var sampling = new Sampling(maxTokens, temperature, topK, samples, seed);
    print(
        catalog
            ? db.model(model).generateFromCatalog(prompt, sampling)
            : db.model(model).generate(prompt, sampling));
  }
}
