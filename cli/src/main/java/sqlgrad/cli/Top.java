package sqlgrad.cli;

import picocli.CommandLine.Option;
import sqlgrad.sql.Rows;
import sqlgrad.sql.UsageException;

/** How many rows of a ranking to print. */
final class Top {
  @Option(
      names = "--top",
      paramLabel = "N",
      description = "How many rows; 0 for all. Default: ${DEFAULT-VALUE}.")
  int count = 10;

  Rows of(Rows ranking) {
    UsageException.unless(count >= 0, "--top must be 0 or more.");
    return count == 0 ? ranking : ranking.first(count);
  }
}
