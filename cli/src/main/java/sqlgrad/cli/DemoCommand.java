package sqlgrad.cli;

import picocli.CommandLine.Command;
import sqlgrad.model.Model;
import sqlgrad.model.Sampling;
import sqlgrad.model.Sqlgrad;

@Command(
    name = "demo",
    description = "Train a language model of SQL and a classifier of customers, and try both.",
    footer = "  sqlgrad demo",
    subcommands = MnistDemoCommand.class)
final class DemoCommand extends DatabaseCommand {
  private static final String CUSTOMERS = "demo_customers";
  private static final String CHURN = "demo_churn";
  private static final String RISK = "demo_risk";

  @Override
  void run(Sqlgrad db) {
    language(db);
    table(db);
    err()
        .printf(
            "%nAll of that was SQL. Next:%n"
                + "  sqlgrad serve%n"
                + "  sqlgrad explain %1$s --from %2$s --overall%n"
                + "  sqlgrad query \"SELECT * FROM nn_next_token('%3$s', 'GROUP BY') ORDER BY p DESC LIMIT 3\"%n"
                + "  sqlgrad sql step %3$s%n"
                + "  sqlgrad demo mnist%n",
            CHURN, CUSTOMERS, Demos.SQL);
  }

  private void language(Sqlgrad db) {
    Model model;
    try (var progress = new Progress(err()).briefly()) {
      model = Demos.sql(db, progress).run();
    }
    String prompt = "SELECT count(*) FROM";
    print("What follows " + prompt, model.next(prompt).first(3));
    print(
        "Queries that it writes",
        model.generate("SELECT", new Sampling(60, 0.4, 0, 5, 1)).keep("generated"::equals));
  }

  private void table(Sqlgrad db) {
    Model model;
    err().println();
    try (var progress = new Progress(err()).briefly()) {
      if (!db.hasTable(CUSTOMERS)) {
        progress.notice(
            "Loaded %,d made-up customers into %s."
                .formatted(DemoCustomers.load(db, CUSTOMERS), CUSTOMERS));
      }
      model =
          db.train(CHURN).from(CUSTOMERS).target("churned").replace(true).listener(progress).run();
    }
    model.createView(CUSTOMERS, RISK, true);
    String riskiest =
        "SELECT id, tier, joined, visits, tickets, probability_yes FROM "
            + RISK
            + " ORDER BY probability_yes DESC, id";
    print(riskiest, db.query(riskiest).first(3));
  }
}
