package sqlgrad.cli;

import java.util.List;
import picocli.CommandLine.Command;
import sqlgrad.model.Model;
import sqlgrad.model.Sampling;
import sqlgrad.model.Sqlgrad;

@Command(
    name = "demo",
    description = "Train a language model on the bundled SQL queries, and try it.",
    footer = "  sqlgrad demo",
    subcommands = MnistDemoCommand.class)
final class DemoCommand extends DatabaseCommand {
  @Override
  void run(Sqlgrad db) {
    Model model;
    try (var progress = new Progress(err())) {
      model = Demos.sql(db, progress).run();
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
                + "  sqlgrad serve%n"
                + "  sqlgrad demo mnist%n",
            Demos.SQL);
  }
}
