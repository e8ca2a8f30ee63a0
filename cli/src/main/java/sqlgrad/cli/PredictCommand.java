package sqlgrad.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import sqlgrad.cli.format.Cells;
import sqlgrad.cli.format.Notices;
import sqlgrad.model.Model;
import sqlgrad.model.Sqlgrad;
import sqlgrad.model.option.IfExists;
import sqlgrad.sql.UsageException;

@Command(
    name = "predict",
    description = "Score each row of a table, a view or a file.",
    footer = {
      "  sqlgrad predict churn --from crm.customers --view churn_risk",
      "  sqlgrad predict churn --from customers.csv --format csv > scored.csv"
    })
final class PredictCommand extends FileCommand {
  @Parameters(paramLabel = "MODEL")
  String name;

  @Option(
      names = "--from",
      required = true,
      paramLabel = "SOURCE",
      description = "The rows to score.")
  String source;

  @Option(
      names = "--view",
      paramLabel = "NAME",
      description = "Leave a view that scores the source's current rows.")
  @Nullable String view;

  @Option(
      names = "--into",
      paramLabel = "TABLE",
      description = "Write the scored rows to a new table.")
  @Nullable String table;

  @Option(
      names = "--embedding",
      description = "Add the last hidden layer, as the column embedding.")
  boolean embedding;

  @Option(names = "--append", description = "Add to the table if it exists.")
  boolean append;

  @Option(names = "--replace", description = "Replace the table or view if it exists.")
  boolean replace;

  @Override
  void run(Sqlgrad db) {
    UsageException.unless(view == null || table == null, "give --view or --into, not both.");
    UsageException.unless(
        !append || (table != null && !replace),
        "--append goes with --into, and without --replace.");
    Model model = db.model(name).embedding(embedding).listener(new Progress(err(), false));
    if (view != null) {
      model.createView(source, view, replace);
      err().println(Notices.createdView(view));
    } else if (table != null) {
      IfExists ifExists = append ? IfExists.APPEND : replace ? IfExists.REPLACE : IfExists.FAIL;
      model.predictInto(source, table, ifExists);
      err().println("Wrote the predictions to " + Cells.printable(table) + ".");
    } else {
      model.predict(source, (columns, rows) -> options().format.print(out(), columns, rows));
    }
  }
}
