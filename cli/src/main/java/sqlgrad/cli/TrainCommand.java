package sqlgrad.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParseResult;
import sqlgrad.model.Sqlgrad;
import sqlgrad.model.Training;
import sqlgrad.model.option.Domain;
import sqlgrad.model.option.Option;
import sqlgrad.sql.UsageException;

@Command(
    name = "train",
    description = {
      "Train a model that predicts a column (--target) or finds odd rows (--task anomaly), or a language model (--text).",
      "An option that is left out gets a default that suits the size of the data."
    },
    modelTransformer = TrainCommand.Flags.class,
    footer = {
      "  sqlgrad train churn --from crm.customers --target churned",
      "  sqlgrad train churn --resume --epochs 40",
      "  sqlgrad train churn --resume --threshold 0.2",
      "  sqlgrad train workload --from last_month --text text --epochs 5"
    })
final class TrainCommand extends FileCommand {
  @Parameters(paramLabel = "MODEL")
  String model;

  /** Adds a flag for each option of training. */
  static final class Flags implements IModelTransformer {
    @Override
    public CommandSpec transform(CommandSpec command) {
      for (Option option : Option.ofTraining()) {
        Domain domain = option.domain();
        OptionSpec.Builder flag =
            OptionSpec.builder(option.flag())
                .description(option.help())
                .order(Option.ofTraining().indexOf(option) - 100);
        if (domain.kind() != Domain.Kind.FLAG) {
          flag.paramLabel(domain.label())
              .type(
                  domain.isList() && domain.kind() != Domain.Kind.SIZES
                      ? String[].class
                      : String.class);
        }
        command.addOption(
            flag.completionCandidates(domain.choices().isEmpty() ? null : domain.choices())
                .build());
      }
      return command;
    }
  }

  @Override
  void run(Sqlgrad db) {
    Training training = db.train(model);
    ParseResult given = spec.commandLine().getParseResult();
    UsageException.unless(
        given.hasMatchedOption("--from") || given.hasMatchedOption("--resume"),
        "say what to learn from with --from.");
    for (Option option : Option.ofTraining()) {
      Object value = given.matchedOptionValue(option.flag(), null);
      if (value != null) {
        training.set(option, value instanceof String[] lists ? String.join(",", lists) : value);
      }
    }
    try (var progress = new Progress(err())) {
      training.listener(progress).run();
    }
    print(db.models().where("model", model));
  }
}
