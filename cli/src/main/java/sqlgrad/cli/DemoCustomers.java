package sqlgrad.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import sqlgrad.model.Sqlgrad;
import sqlgrad.model.TemporaryFolder;

/** Made-up customers, with the categories, dates and gaps of a real table. */
final class DemoCustomers {
  private static final int ROWS = 3_000;
  private static final List<String> TIERS = List.of("free", "basic", "pro");

  private DemoCustomers() {}

  /** Makes a table of them, and returns their number. */
  static long load(Sqlgrad db, String table) {
    var random = new Random(1);
    List<String> lines = new ArrayList<>(List.of("id,tier,joined,visits,tickets,churned"));
    for (int id = 1; id <= ROWS; id++) {
      int tier = random.nextInt(TIERS.size());
      int days = random.nextInt(1_000);
      int visits = random.nextInt(30);
      int tickets = random.nextInt(3) * random.nextInt(4);
      // Newcomers leave, as do those who stay away, and those who pay and keep needing help.
      double risk = (days < 120 ? 2 : 0) - 0.2 * visits + 0.5 * tickets * tier - 0.6 * tier;
      lines.add(
          "%d,%s,%s,%s,%d,%s"
              .formatted(
                  id,
                  TIERS.get(tier),
                  LocalDate.of(2026, 1, 1).minusDays(days),
                  id % 17 == 0 ? "" : visits,
                  tickets,
                  risk + 1.5 * random.nextGaussian() > 0 ? "yes" : "no"));
    }
    try (var folder = new TemporaryFolder()) {
      Path file = Files.write(folder.resolve("customers.csv"), lines);
      return db.load(table, List.of(file), null, false);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
