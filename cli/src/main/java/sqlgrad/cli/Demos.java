package sqlgrad.cli;

import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import sqlgrad.model.Listener;
import sqlgrad.model.Sqlgrad;
import sqlgrad.model.Training;

/** The two showcases, which the command line and the studio both train. */
final class Demos {
  static final String SQL = "demo_sql";
  static final String DIGITS = "demo_digits";
  static final String TEST_IMAGES = "mnist_test";

  private static final String QUERIES = "demo_queries";
  private static final String TRAINING_IMAGES = "mnist_train";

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

  static Training sql(Sqlgrad db, Listener listener) {
    if (!db.hasTable(QUERIES)) {
      listener.notice(
          "Loaded %d queries over a small shop into %s."
              .formatted(db.loadCorpus(QUERIES), QUERIES));
    }
    Training training = db.train(SQL).from(QUERIES).text("text").replace(true);
    training
        .context(7)
        .embedding(16)
        .hidden(32)
        .set(sqlgrad.model.option.Option.OPTIMIZER, "momentum")
        .epochs(60);
    return training.batch(128).learningRate(0.15).weightDecay(0.0007).listener(listener);
  }

  Training digits(Sqlgrad db, int epochs, Listener listener) {
    load(db, TRAINING_IMAGES, MnistFiles.TRAIN_IMAGES, MnistFiles.TRAIN_LABELS, listener);
    load(db, TEST_IMAGES, MnistFiles.TEST_IMAGES, MnistFiles.TEST_LABELS, listener);
    return db.train(DIGITS)
        .from(TRAINING_IMAGES)
        .target("label")
        .test(TEST_IMAGES)
        .epochs(epochs)
        .replace(true)
        .listener(listener);
  }

  private void load(Sqlgrad db, String table, Download images, Download labels, Listener listener) {
    if (db.hasTable(table)) {
      listener.notice("Using the table " + table + ", which is already there.");
    } else {
      long count = db.load(table, List.of(find(images, listener)), find(labels, listener), false);
      listener.notice("Loaded %,d images into %s.".formatted(count, table));
    }
  }

  private Path find(Download file, Listener listener) {
    return data == null
        ? file.fetch(mirror, MnistFiles.cache(), message -> listener.notice(message))
        : MnistFiles.in(data, file);
  }
}
