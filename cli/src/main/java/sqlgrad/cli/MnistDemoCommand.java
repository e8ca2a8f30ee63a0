package sqlgrad.cli;

import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import sqlgrad.model.Model;
import sqlgrad.model.Sqlgrad;
import sqlgrad.sql.Row;
import sqlgrad.sql.Rows;

@Command(
    name = "mnist",
    description = "Train a classifier of handwritten digits, and test it.",
    footer = "  sqlgrad demo mnist --epochs 4")
final class MnistDemoCommand extends DatabaseCommand {
  private static final List<String> METRIC = List.of("metric", "value");

  @Mixin Demos demos = new Demos();

  @Option(names = "--epochs", paramLabel = "N", description = "Default: ${DEFAULT-VALUE}.")
  int epochs = 2;

  @Override
  void run(Sqlgrad db) {
    Model model;
    try (var progress = new Progress(err())) {
      model = demos.digits(db, epochs, progress).run();
    }
    // A model of vectors keeps its last epoch, which has been tested already.
    List<Row> tested = model.epochs().list();
    Row last = tested.get(tested.size() - 1);
    print(
        "On the test images",
        new Rows(
            METRIC,
            List.of(
                new Row(METRIC, List.of("accuracy", last.number("test_accuracy"))),
                new Row(METRIC, List.of("log_loss", last.number("test_loss"))))));
    err()
        .printf(
            "%nAll of that was SQL. Next:%n"
                + "  sqlgrad evaluate %1$s --from %2$s%n"
                + "  sqlgrad query \"SELECT p.* FROM %2$s, nn_predict('%1$s', pixels) p WHERE id = 1\"%n"
                + "  sqlgrad serve%n",
            Demos.DIGITS, Demos.TEST_IMAGES);
  }
}
