package sqlgrad.cli;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IExitCodeGenerator;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import sqlgrad.cli.format.Format;
import sqlgrad.model.Findings;
import sqlgrad.model.Model;
import sqlgrad.model.Sqlgrad;
import sqlgrad.sql.Row;
import sqlgrad.sql.Rows;

@Command(
    name = "audit",
    description =
        "Mark the statements that do not fit the workload that a model learnt. This is no firewall.",
    footer = "  sqlgrad audit workload --from today.log --fail-on-unusual")
final class AuditCommand extends FileCommand implements IExitCodeGenerator {
  @Parameters(index = "0", paramLabel = "MODEL")
  String model;

  @Option(
      names = "--from",
      required = true,
      paramLabel = "SOURCE",
      description = "A table, a view, a log or a script.")
  String source;

  @Option(names = "--text", paramLabel = "COLUMN", description = "The column of statements.")
  @Nullable String text;

  @Mixin Top top = new Top();

  @Option(names = "--fail-on-unusual", description = "Exit with status 3 if any shape is marked.")
  boolean failOnUnusual;

  @Option(
      names = "--accept",
      description = "Stop marking the listed shapes, for the users who ran them.")
  boolean accept;

  private long unusual;

  @Override
  void run(Sqlgrad db) {
    Model audited = db.model(model).listener(new Progress(err(), false));
    Findings found = audited.audit(source, text, top.count);
    Rows listed = found.oddest();
    print(options().format == Format.TABLE ? forReading(listed) : listed);
    unusual = found.unusual();
    err().printf("%,d of %,d shapes are unusual.%n", unusual, found.shapes());
    long hidden = unusual - listed.where("unusual", true).list().size();
    if (hidden > 0) {
      err().printf("%,d of those are not listed; --top 0 lists every shape.%n", hidden);
    }
    if (accept) {
      Rows accepted = listed.where("unusual", true);
      audited.accept(accepted);
      unusual -= accepted.list().size();
      err().println("Accepted " + accepted.list().size() + " of them.");
    }
  }

  /** The long columns come last, and none that is empty. */
  private static Rows forReading(Rows listed) {
    List<String> shown =
        Stream.of(
                "score",
                "unusual",
                "new",
                "count",
                "token",
                "expected",
                "users",
                "first_seen",
                "last_seen",
                "reason",
                "text")
            .filter(column -> listed.stream().anyMatch(row -> row.get(column) != null))
            .toList();
    return new Rows(
        shown,
        listed.stream().map(row -> new Row(shown, shown.stream().map(row::get).toList())).toList());
  }

  @Override
  public int getExitCode() {
    return failOnUnusual && unusual > 0 ? 3 : 0;
  }
}
