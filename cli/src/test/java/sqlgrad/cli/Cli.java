package sqlgrad.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.Stream;

/** Runs commands against one database. */
record Cli(String database) {
  record Result(int status, String out, String err) {}

  Result run(String... arguments) {
    var out = new StringWriter();
    var err = new StringWriter();
    String[] all =
        Stream.concat(Stream.of("--db", database), Stream.of(arguments)).toArray(String[]::new);
    int status = new Main().run(new PrintWriter(out), new PrintWriter(err), all);
    return new Result(status, out.toString(), err.toString());
  }

  /** The output of a command that must succeed. */
  String out(String... arguments) {
    Result result = run(arguments);
    assertThat(result.status).as(result.err).isZero();
    return result.out;
  }
}
