package sqlgrad.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintWriter;
import java.util.Locale;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;
import sqlgrad.cli.format.Cells;
import sqlgrad.sql.SqlgradException;
import sqlgrad.sql.UsageException;

/**
 * The entry point. Exit status is 0, 1 for a failure, 2 for wrong usage, 3 for a failed audit or
 * drift, and 141 for a closed pipe.
 */
@Command(
    name = "sqlgrad",
    description = "Neural networks that train and run inside a SQL database.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  sqlgrad demo",
      "  sqlgrad train risk --from customers.csv --target churned",
      "  sqlgrad predict risk --from customers.csv",
      "  sqlgrad train --help"
    },
    scope = ScopeType.INHERIT,
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    sortOptions = false,
    abbreviateSynopsis = true,
    usageHelpAutoWidth = true,
    subcommands = {
      DemoCommand.class,
      LoadCommand.class,
      TrainCommand.class,
      EvaluateCommand.class,
      PredictCommand.class,
      ExplainCommand.class,
      DriftCommand.class,
      NextCommand.class,
      GenerateCommand.class,
      ScoreCommand.class,
      NeighborsCommand.class,
      AnalogyCommand.class,
      AuditCommand.class,
      ModelsCommand.class,
      ShowCommand.class,
      RollbackCommand.class,
      DropCommand.class,
      ExportCommand.class,
      ImportCommand.class,
      QueryCommand.class,
      SqlCommand.class,
      CheckCommand.class,
      ServeCommand.class,
      InstallCommand.class,
      UninstallCommand.class,
      CompletionCommand.class
    })
public final class Main {
  /** What a shell reports for a process that SIGPIPE has ended. */
  private static final int PIPE_CLOSED = 141;

  /** It logs what it also throws. */
  private static final Logger SQL_SERVER_DRIVER = Logger.getLogger("com.microsoft.sqlserver");

  @CommandLine.Mixin GlobalOptions options = new GlobalOptions();

  final CtrlC ctrlC = new CtrlC();

  Main() {}

  public static void main(String[] arguments) {
    Locale.setDefault(Locale.ROOT);
    SQL_SERVER_DRIVER.setLevel(Level.OFF);
    var main = new Main();
    var out = new PrintWriter(new StandardOutput(), false, UTF_8);
    var err = new PrintWriter(System.err, true, UTF_8);
    System.exit(main.ctrlC.during(() -> main.run(out, err, arguments)));
  }

  int run(PrintWriter out, PrintWriter err, String... arguments) {
    int status =
        new CommandLine(this)
            .setOut(out)
            .setErr(err)
            .setCaseInsensitiveEnumValuesAllowed(true)
            // A prompt may begin with an @.
            .setExpandAtFiles(false)
            .setParameterExceptionHandler(Main::misused)
            .setExecutionStrategy(Main::execute)
            .setExecutionExceptionHandler(Main::failed)
            .execute(Stream.of(arguments).map(Main::notAnOption).toArray(String[]::new));
    err.flush();
    return status;
  }

  /** Help and the last of the output are written outside any command, and can fail too. */
  private static int execute(ParseResult parsed) {
    CommandLine command = parsed.commandSpec().commandLine();
    try {
      try {
        return new CommandLine.RunLast().execute(parsed);
      } finally {
        command.getOut().flush();
      }
    } catch (SqlgradException e) {
      throw new CommandLine.ExecutionException(command, e.getMessage(), e);
    }
  }

  /** SQL may begin with a comment. */
  private static String notAnOption(String argument) {
    return argument.matches("(?s)--[^=]*\\s.*") ? " " + argument : argument;
  }

  private static int misused(ParameterException error, String[] arguments) {
    CommandLine command = error.getCommandLine();
    if (arguments.length == 0) {
      command.usage(command.getErr());
    } else {
      complain(
          command,
          error.getMessage() + ". See " + command.getCommandSpec().qualifiedName() + " --help.");
      UnmatchedArgumentException.printSuggestions(error, command.getErr());
    }
    return CommandLine.ExitCode.USAGE;
  }

  private static int failed(Exception error, CommandLine command, ParseResult parsed)
      throws Exception {
    if (!(error instanceof SqlgradException)) {
      throw error;
    }
    if (error instanceof StandardOutput.PipeClosed) {
      return PIPE_CLOSED;
    }
    complain(command, String.valueOf(error.getMessage()));
    return error instanceof UsageException
        ? CommandLine.ExitCode.USAGE
        : CommandLine.ExitCode.SOFTWARE;
  }

  private static void complain(CommandLine command, String message) {
    command.getErr().println("sqlgrad: " + Cells.printable(message));
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"sqlgrad " + Main.class.getPackage().getImplementationVersion()};
    }
  }
}
