package sqlgrad.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine;

/**
 * One JVM for all of the manual's commands, which reach it through named pipes. It is a process of
 * its own so that relative paths are those of the reader's folder.
 */
final class Resident {
  private final Path desk;
  private final String port;
  private Runnable closeStudio = () -> {};

  private Resident(Path desk, String port) {
    this.desk = desk;
    this.port = port;
  }

  public static void main(String[] arguments) throws Exception {
    Locale.setDefault(Locale.ROOT);
    ProcessHandle tests = ProcessHandle.current().parent().orElseThrow();
    new Thread(
            () -> {
              tests.onExit().join();
              Runtime.getRuntime().halt(1);
            })
        .start();
    var resident = new Resident(Path.of(arguments[0]), arguments[1]);
    while (true) {
      resident.answer();
    }
  }

  private void answer() throws Exception {
    List<String> words = List.of(Files.readString(desk.resolve("request")).split("\0", -1));
    List<String> arguments = new ArrayList<>(words.subList(2, words.size() - 1));
    var main = new Main();
    main.options.database = words.get(1).isEmpty() ? null : words.get(1);
    int status = 0;
    try (var out = new PrintWriter(desk.resolve("out").toFile(), UTF_8);
        var err = new PrintWriter(desk.resolve("err").toFile(), UTF_8)) {
      try {
        switch (words.get(0)) {
          case "parse" ->
              new CommandLine(main)
                  .setCaseInsensitiveEnumValuesAllowed(true)
                  .parseArgs(arguments.toArray(String[]::new));
          case "close" -> closeStudio.run();
          default ->
              status =
                  arguments.contains("serve")
                      ? serve(main, out, err, arguments)
                      : main.run(out, err, arguments.toArray(String[]::new));
        }
      } catch (RuntimeException e) {
        e.printStackTrace(err);
        status = 1;
      }
    }
    Files.writeString(desk.resolve("status"), String.valueOf(status));
  }

  /** Returns once the studio has printed its address, and leaves it open. */
  private int serve(Main main, PrintWriter out, PrintWriter err, List<String> arguments)
      throws Exception {
    closeStudio.run();
    if (!arguments.contains("--port")) {
      arguments.addAll(List.of("--port", port));
    }
    CompletableFuture<Integer> status =
        CompletableFuture.supplyAsync(
            () -> main.ctrlC.during(() -> main.run(out, err, arguments.toArray(String[]::new))));
    closeStudio =
        () -> {
          main.ctrlC.interrupt();
          status.join();
        };
    while (!status.isDone() && Files.size(desk.resolve("out")) == 0) {
      Thread.sleep(20);
    }
    return status.getNow(0);
  }
}
