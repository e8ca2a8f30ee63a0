package sqlgrad.cli;

import java.util.List;
import picocli.CommandLine.Command;
import sqlgrad.model.Comparison;
import sqlgrad.model.Sqlgrad;
import sqlgrad.sql.Row;
import sqlgrad.sql.Rows;
import sqlgrad.sql.SqlgradException;

@Command(
    name = "check",
    description = "Prove this database's arithmetic against a float64 reference.",
    footer = "  sqlgrad check")
final class CheckCommand extends DatabaseCommand {
  private static final List<String> COLUMNS =
      List.of("network", "check", "difference", "tolerance", "result");

  @Override
  void run(Sqlgrad db) {
    report(db.check());
  }

  void report(List<Comparison> comparisons) {
    print(new Rows(COLUMNS, comparisons.stream().map(CheckCommand::row).toList()));
    long misses = comparisons.stream().filter(comparison -> !comparison.passed()).count();
    if (misses > 0) {
      throw new SqlgradException(
          misses + " of " + comparisons.size() + " checks missed their tolerance.");
    }
  }

  private static Row row(Comparison line) {
    return new Row(
        COLUMNS,
        List.of(
            line.network(),
            line.subject(),
            line.difference(),
            line.tolerance(),
            line.passed() ? "ok" : "MISS"));
  }
}
