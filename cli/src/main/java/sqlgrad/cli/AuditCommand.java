package sqlgrad.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IExitCodeGenerator;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import sqlgrad.model.Findings;
import sqlgrad.model.Model;
import sqlgrad.model.Sqlgrad;
import sqlgrad.sql.Rows;

@Command(
    name = "audit",
    description =
        "List the statements that look least like those a model learnt. This is no firewall.",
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

  @Option(names = "--accept", description = "Never mark the unusual shapes that are listed again.")
  boolean accept;

  private long unusual;

  @Override
  void run(Sqlgrad db) {
    Model audited = db.model(model);
    Findings found = audited.audit(source, text, top.count);
    Rows listed = found.oddest();
    boolean table = options().format == Format.TABLE;
    print(
        table
            ? listed.keep(
                column ->
                    !column.matches("shape|threshold")
                        && listed.stream().anyMatch(row -> row.get(column) != null))
            : listed);
    unusual = found.unusual();
    if (!listed.isEmpty()) {
      err()
          .printf(
              "%,d of %,d shapes are unusual: new, and above %.1f bits.%n",
              unusual, found.shapes(), listed.list().get(0).number("threshold"));
    }
    if (!listed.where("threshold", 0.0).isEmpty()) {
      err()
          .println(
              "Training held no statement out, so every new shape is marked. Train with a validation share.");
    }
    if (accept) {
      Rows accepted = listed.where("unusual", true);
      audited.accept(accepted);
      unusual -= accepted.list().size();
      err().println("Accepted " + accepted.list().size() + " of them.");
    }
  }

  @Override
  public int getExitCode() {
    return failOnUnusual && unusual > 0 ? 3 : 0;
  }
}
