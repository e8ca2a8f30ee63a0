package sqlgrad.cli;

import java.util.Locale;
import java.util.regex.Pattern;
import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(
    name = "completion",
    description = "Print the script that lets bash and zsh complete commands and options.",
    footer = "  source <(sqlgrad completion)")
final class CompletionCommand extends BaseCommand {
  /** Picocli offers files only for a Path, which a SOURCE is not, so the shell is left to do it. */
  private static final Pattern OWN_FILES =
      Pattern.compile("compopt \\+o default|positionals=\\$\\( compgen -f .*");

  /** It spells an enum's values as Java does. */
  private static final Pattern VALUES = Pattern.compile("(?<=_option_args=\\().*");

  @Override
  public void run() {
    String script = AutoComplete.bash(spec.root().name(), spec.root().commandLine());
    out()
        .print(
            VALUES
                .matcher(OWN_FILES.matcher(script).replaceAll(":"))
                .replaceAll(values -> values.group().toLowerCase(Locale.ROOT)));
  }
}
