package sqlgrad.cli;

import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import sqlgrad.model.Model;
import sqlgrad.model.Sqlgrad;

@Command(name = "mnist", description = "Train a classifier of handwritten digits, and test it.")
final class MnistDemoCommand extends DatabaseCommand {
  private static final String MODEL = "demo_digits";

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "A folder with the four MNIST files. Default: download them.")
  @Nullable Path data;

  @Option(
      names = "--mirror",
      paramLabel = "URL",
      description = "Where to download them. Default: ${DEFAULT-VALUE}")
  URI mirror = URI.create("https://ossci-datasets.s3.amazonaws.com/mnist/");

  @Option(names = "--epochs", paramLabel = "N", description = "Default: ${DEFAULT-VALUE}.")
  int epochs = 2;

  @Override
  void run(Sqlgrad db) {
    load(db, "mnist_train", MnistFiles.TRAIN_IMAGES, MnistFiles.TRAIN_LABELS);
    load(db, "mnist_test", MnistFiles.TEST_IMAGES, MnistFiles.TEST_LABELS);
    Model model;
    try (var progress = new Progress(err())) {
      model =
          db.train(MODEL)
              .from("mnist_train")
              .target("label")
              .epochs(epochs)
              .replace(true)
              .listener(progress)
              .run();
    }
    err().printf("%nOn the test images%n");
    EvaluateCommand.report(this, model, model.evaluate("mnist_test"));
    err()
        .printf(
            "%nAll of that was SQL. Next:%n"
                + "  sqlgrad query \"SELECT p.* FROM mnist_test, nn_predict('%s', pixels) p WHERE id = 1\"%n",
            MODEL);
  }

  private void load(Sqlgrad db, String table, Download images, Download labels) {
    if (db.hasTable(table)) {
      err().println("Using the table " + table + ", which is already there.");
    } else {
      err()
          .printf(
              "Loaded %,d images into %s.%n",
              db.load(table, List.of(find(images)), find(labels), false), table);
    }
  }

  private Path find(Download file) {
    return data == null ? file.fetch(mirror, MnistFiles.cache(), err()) : MnistFiles.in(data, file);
  }
}
