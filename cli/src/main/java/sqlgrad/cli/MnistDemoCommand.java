package sqlgrad.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import sqlgrad.model.Model;
import sqlgrad.model.Sqlgrad;

@Command(name = "mnist", description = "Train a classifier of handwritten digits, and test it.")
final class MnistDemoCommand extends DatabaseCommand {
  @Mixin Demos demos = new Demos();

  @Option(names = "--epochs", paramLabel = "N", description = "Default: ${DEFAULT-VALUE}.")
  int epochs = 2;

  @Override
  void run(Sqlgrad db) {
    Model model;
    try (var progress = new Progress(err())) {
      model = demos.digits(db, epochs, progress).run();
    }
    err().printf("%nOn the test images%n");
    EvaluateCommand.report(this, model, model.evaluate(Demos.TEST_IMAGES));
    err()
        .printf(
            "%nAll of that was SQL. Next:%n"
                + "  sqlgrad query \"SELECT p.* FROM mnist_test, nn_predict('%s', pixels) p WHERE id = 1\"%n"
                + "  sqlgrad serve%n",
            Demos.DIGITS);
  }
}
