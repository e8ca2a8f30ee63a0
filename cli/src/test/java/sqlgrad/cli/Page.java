package sqlgrad.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine;

/** The examples that a reader finds on one page, in order. */
record Page(String name, List<Example> examples) {
  /** One shell command, or a whole block of another language, with what the page shows it print. */
  record Example(String language, String code, String shown) {}

  static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

  private static final Pattern BLOCK = Pattern.compile("(?ms)^ *```([^\n]*)\n(.*?)^ *```$");

  /** A line, which goes on inside quotes and after a backslash. */
  private static final Pattern COMMAND =
      Pattern.compile("(?:#.*|\\\\(?s:.)|'[^']*'|\"(?:[^\"\\\\]|\\\\(?s:.))*+\"|.)++");

  static List<Page> all() throws IOException {
    List<Page> pages = new ArrayList<>(List.of(read(ROOT.resolve("README.md"))));
    try (Stream<Path> files = Files.list(ROOT.resolve("docs"))) {
      for (Path file : files.filter(file -> file.toString().endsWith(".md")).sorted().toList()) {
        pages.add(read(file));
      }
    }
    pages.add(new Page("--help", help(new CommandLine(new Main())).toList()));
    return pages.stream().filter(page -> !page.examples.isEmpty()).toList();
  }

  /**
   * A fence with no language is an illustration. One marked {@code text}, or {@code sql output}, is
   * what the example before it prints.
   */
  private static Page read(Path file) throws IOException {
    List<Example> examples = new ArrayList<>();
    for (MatchResult block : BLOCK.matcher(Files.readString(file)).results().toList()) {
      String language = block.group(1).strip();
      if (language.equals("text") || language.endsWith(" output")) {
        assertThat(examples).as("the example whose output %s shows", file).isNotEmpty();
        Example last = examples.remove(examples.size() - 1);
        examples.add(new Example(last.language, last.code, last.shown + block.group(2)));
      } else if (language.equals("sh")) {
        commands(block.group(2)).forEach(examples::add);
      } else if (!language.isEmpty()) {
        examples.add(new Example(language, block.group(2), ""));
      }
    }
    return new Page(file.getFileName().toString(), examples);
  }

  /** The examples of a command, which must have some, and then those of its subcommands. */
  private static Stream<Example> help(CommandLine command) {
    String name = command.getCommandSpec().qualifiedName();
    String usage = command.getUsageMessage(CommandLine.Help.Ansi.OFF);
    assertThat(usage).contains("\nExamples:\n");
    String examples = usage.substring(usage.indexOf("\nExamples:\n") + "\nExamples:\n".length());
    assertThat(examples.lines())
        .as("examples of " + name)
        .isNotEmpty()
        .allMatch(line -> line.contains(name));
    return Stream.concat(
        commands(examples), command.getSubcommands().values().stream().flatMap(Page::help));
  }

  private static Stream<Example> commands(String script) {
    return COMMAND
        .matcher(script)
        .results()
        .map(command -> command.group().strip())
        .filter(line -> !line.isEmpty() && !line.startsWith("#"))
        .map(line -> new Example("sh", line, ""));
  }
}
