package sqlgrad.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import sqlgrad.cli.studio.Guard;
import sqlgrad.cli.studio.Studio;
import sqlgrad.model.Sqlgrad;
import sqlgrad.sql.UsageException;

@Command(
    name = "serve",
    description =
        "Open the studio: a web page for training models, trying them and looking inside.",
    footer = "  sqlgrad serve --port 8484")
final class ServeCommand extends BaseCommand {
  /** More than the demo's two, so that there is a curve to watch. */
  private static final int DIGIT_EPOCHS = 4;

  @Option(
      names = "--port",
      paramLabel = "N",
      description = "Default: ${DEFAULT-VALUE}; 0 takes any free one.")
  int port = 8484;

  @Option(
      names = "--host",
      paramLabel = "ADDRESS",
      description =
          "Where to listen. The token is $SQLGRAD_TOKEN, or else a random one. Default: ${DEFAULT-VALUE}.")
  String host = "127.0.0.1";

  @Option(
      names = "--allow-host",
      paramLabel = "NAME",
      description = "Another name by which browsers reach it.")
  List<String> names = new ArrayList<>();

  @Mixin Demos demos = new Demos();

  @Override
  public void run() {
    UsageException.unless(port >= 0 && port <= 65_535, "--port must be from 0 to 65535.");
    try (Studio studio = start(System.getenv("SQLGRAD_TOKEN"))) {
      err().println("The studio is open. Ctrl-C closes it.");
      out().println(studio.address());
      out().flush();
      main().ctrlC.await();
    }
  }

  private Studio start(@Nullable String token) {
    var setup =
        new Studio.Setup(
            () -> Sqlgrad.open(options().location(), options().schema),
            flags(),
            Map.of(
                Demos.SQL,
                (db, listener) -> Demos.sql(db, listener).resume(true).run(),
                Demos.DIGITS,
                (db, listener) -> demos.digits(db, DIGIT_EPOCHS, listener).resume(true).run()));
    return new Studio(setup, Guard.of(host, names, token), port);
  }

  /** A server's address may hold a password, so the page's commands leave it to $SQLGRAD_DB. */
  private List<String> flags() {
    List<String> flags = new ArrayList<>();
    String file = options().database;
    String schema = options().schema;
    if (file != null && !file.contains(":")) {
      flags.addAll(List.of("--db", file));
    }
    if (schema != null) {
      flags.addAll(List.of("--schema", schema));
    }
    return flags;
  }
}
