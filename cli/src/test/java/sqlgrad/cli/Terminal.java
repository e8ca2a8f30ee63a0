package sqlgrad.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** A reader's bash, in a folder that holds the {@link Shop}, with sqlgrad on the PATH. */
final class Terminal implements AutoCloseable {
  private static final String JAVA = Path.of(System.getProperty("java.home"), "bin").toString();

  final String port;

  private final Shop shop;
  private final Path desk;
  private final Path home;
  private final Process resident;

  Terminal(Shop shop, Path desk) throws IOException, InterruptedException {
    this.shop = shop;
    this.desk = desk;
    home = Files.createDirectory(desk.resolve("home"));
    try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = String.valueOf(free.getLocalPort());
    }
    Path launcher =
        Files.copy(Path.of("src/test/resources/manual/sqlgrad"), desk.resolve("sqlgrad"));
    assertThat(launcher.toFile().setExecutable(true)).isTrue();
    assertThat(start("mkfifo", "../request", "../status").waitFor()).isZero();
    resident =
        start(
            JAVA + "/java",
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            Resident.class.getName(),
            desk.toString(),
            port);
  }

  /** Runs commands in one new shell, on fresh data, and returns what each printed. */
  List<String> run(List<String> commands) throws IOException, InterruptedException, SQLException {
    try (var paths = Files.walk(home)) {
      for (Path path : paths.skip(1).sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    }
    shop.copyTo(home);
    Files.createSymbolicLink(home.resolve("sqlgrad"), desk.resolve("sqlgrad"));
    Path printed = Files.createTempDirectory(desk, "printed");
    var script = new StringBuilder("set -eo pipefail\ntrap 'MODE=close sqlgrad' EXIT\n");
    for (int n = 0; n < commands.size(); n++) {
      script.append("{ %s\n} >'%s/%d' 2>&1 </dev/null\n".formatted(commands.get(n), printed, n));
    }
    Process bash = start("bash", "-c", script.toString());
    int status;
    try {
      status = bash.waitFor();
    } finally {
      bash.descendants().forEach(ProcessHandle::destroyForcibly);
      bash.destroyForcibly();
    }
    List<String> outputs = new ArrayList<>();
    while (Files.exists(printed.resolve(String.valueOf(outputs.size())))) {
      outputs.add(Files.readString(printed.resolve(String.valueOf(outputs.size()))));
    }
    assertThat(outputs).as(Files.readString(desk.resolve("log"))).isNotEmpty();
    assertThat(status)
        .as(
            "the status of%n%s%nwhich printed%n%s%s",
            commands.get(outputs.size() - 1),
            outputs.get(outputs.size() - 1),
            Files.readString(desk.resolve("log")))
        .isZero();
    return outputs;
  }

  private Process start(String... command) throws IOException {
    var process =
        new ProcessBuilder(command)
            .directory(home.toFile())
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.appendTo(desk.resolve("log").toFile()));
    Map<String, String> environment = process.environment();
    // No example may reach a database of the developer's own.
    environment.keySet().removeIf(variable -> variable.matches("SQLGRAD_.*|PGHOSTADDR|PGSERVICE"));
    environment.put("PGHOST", desk.toString());
    environment.put("HOME", home.toString());
    environment.put("DESK", desk.toString());
    environment.put("POSTGRES", shop.postgres());
    environment.put("CLASSPATH", System.getProperty("java.class.path"));
    environment.put(
        "PATH", String.join(File.pathSeparator, desk.toString(), JAVA, System.getenv("PATH")));
    return process.start();
  }

  @Override
  public void close() {
    resident.destroyForcibly().onExit().join();
  }
}
