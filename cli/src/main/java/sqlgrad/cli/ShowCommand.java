package sqlgrad.cli;

import java.util.Arrays;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import sqlgrad.cli.format.Cells;
import sqlgrad.cli.format.Format;
import sqlgrad.model.Model;
import sqlgrad.model.Sqlgrad;
import sqlgrad.sql.Row;
import sqlgrad.sql.Rows;

@Command(
    name = "show",
    description = "Print a model's card. As a table, its features, layers and epochs follow.",
    footer = "  sqlgrad show churn")
final class ShowCommand extends DatabaseCommand {
  @Parameters(paramLabel = "MODEL")
  String name;

  @Override
  void run(Sqlgrad db) {
    Model model = db.model(name);
    Row card = model.card();
    if (options().format != Format.TABLE) {
      print(new Rows(card.columns(), List.of(card)));
      return;
    }
    List<String> pair = List.of("property", "value");
    print(
        new Rows(
            pair,
            card.columns().stream()
                .filter(column -> card.get(column) != null)
                .map(
                    column ->
                        new Row(pair, Arrays.asList(column, Cells.readable(card.get(column)))))
                .toList()));
    for (Rows part : List.of(model.features(), model.layers(), model.epochs())) {
      if (part.isEmpty()) {
        continue;
      }
      out().println();
      print(
          part.keep(
              column ->
                  !column.equals("model")
                      && part.stream().anyMatch(row -> row.get(column) != null)));
    }
  }
}
