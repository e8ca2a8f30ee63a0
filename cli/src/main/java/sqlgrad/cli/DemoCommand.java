package sqlgrad.cli;

import java.util.List;
import picocli.CommandLine.Command;
import sqlgrad.model.Model;
import sqlgrad.model.Sampling;
import sqlgrad.model.Sqlgrad;
import sqlgrad.model.Training;
import sqlgrad.nn.Optimizer;

@Command(
    name = "demo",
    description = "Train a language model on the bundled SQL queries, and try it.",
    subcommands = MnistDemoCommand.class)
final class DemoCommand extends DatabaseCommand {
  private static final String TABLE = "demo_queries";
  private static final String MODEL = "demo_sql";

  @Override
  void run(Sqlgrad db) {
    if (!db.hasTable(TABLE)) {
      err().printf("Loaded %d queries over a small shop into %s.%n", db.loadCorpus(TABLE), TABLE);
    }
    Training training = db.train(MODEL).from(TABLE).text("text").replace(true);
    training.context(3).embedding(16).hidden(32).optimizer(Optimizer.MOMENTUM).epochs(60);
    training.batch(128).learningRate(0.15).weightDecay(0.001);
    Model model;
    try (var progress = new Progress(err())) {
      model = training.listener(progress).run();
    }
    for (String prompt :
        List.of("SELECT count(*) FROM", "SELECT * FROM orders o JOIN customers c ON")) {
      print("What follows " + prompt, model.next(prompt).first(5));
    }
    print("Queries that it writes", model.generate("SELECT", new Sampling(60, 0.6, 0, 5, 1)));
    err()
        .printf(
            "%nAll of that was SQL. Next:%n"
                + "  sqlgrad query \"SELECT * FROM nn_next_token('%1$s', 'GROUP BY') ORDER BY p DESC LIMIT 3\"%n"
                + "  sqlgrad sql step %1$s%n"
                + "  sqlgrad demo mnist%n",
            MODEL);
  }
}
