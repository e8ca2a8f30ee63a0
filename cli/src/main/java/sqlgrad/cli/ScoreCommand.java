package sqlgrad.cli;

import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Parameters;
import sqlgrad.cli.format.Cells;
import sqlgrad.cli.format.Format;
import sqlgrad.model.Sqlgrad;
import sqlgrad.sql.Rows;

@Command(
    name = "score",
    description = "Show how surprising each token of a text is.",
    footer = "  sqlgrad score demo_sql \"SELECT name FROM customers ORDER name\"")
final class ScoreCommand extends DatabaseCommand {
  @Parameters(index = "0", paramLabel = "MODEL")
  String model;

  @Parameters(index = "1", paramLabel = "TEXT")
  String text;

  @Override
  void run(Sqlgrad db) {
    Rows tokens = db.model(model).score(text);
    if (options().format == Format.TABLE && Ansi.AUTO.enabled()) {
      out().printf("%s%n%n", coloured(tokens));
    }
    print(tokens);
  }

  /** Green below 2 bits, yellow from 5, and red from 10. */
  static String coloured(Rows tokens) {
    return tokens.stream()
        .map(
            row -> {
              double bits = row.number("surprisal");
              String colour = bits < 2 ? "32" : bits < 5 ? "0" : bits < 10 ? "33" : "1;31";
              return "\033[" + colour + "m" + Cells.printable(row.text("token")) + "\033[0m";
            })
        .collect(Collectors.joining(" "));
  }
}
