package sqlgrad.cli.studio;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A line for a POSIX shell that does what an action of the page does.
 *
 * @param output the file that its rows go to
 */
record Command(String name, List<String> operands, List<String> flags, @Nullable String output) {
  static Command of(String name, String... operands) {
    return new Command(name, List.of(operands), List.of(), null);
  }

  Command with(String... more) {
    return with(List.of(more));
  }

  Command with(List<String> more) {
    return new Command(
        name, operands, Stream.concat(flags.stream(), more.stream()).toList(), output);
  }

  Command from(ChosenSource source) {
    return with("--from", source.name()).with(source.flags());
  }

  Command into(String file) {
    return new Command(name, operands, flags, file);
  }

  @Override
  public String toString() {
    // An operand that begins with a dash would be taken for an option.
    Stream<List<String>> parts =
        operands.stream().anyMatch(operand -> operand.startsWith("-"))
            ? Stream.of(flags, List.of("--"), operands)
            : Stream.of(operands, flags);
    return parts
            .flatMap(List::stream)
            .map(Command::quote)
            .collect(joining(" ", "sqlgrad " + name + " ", ""))
        + (output == null ? "" : " > " + quote(output));
  }

  private static String quote(String word) {
    return word.matches("[\\w.,/:-][\\w.,/:=-]*") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
