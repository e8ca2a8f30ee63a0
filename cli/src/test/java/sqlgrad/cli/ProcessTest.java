package sqlgrad.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.attribute.PosixFilePermissions.fromString;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What only a process of its own shows: a full disk, a closed pipe and a kill. */
@EnabledOnOs(OS.LINUX)
@Tag("slow")
class ProcessTest {
  private static EmbeddedPostgres server;
  private static String postgres;

  @TempDir Path folder;
  @TempDir Path temporary;

  @BeforeAll
  static void startServer() throws IOException {
    server = EmbeddedPostgres.builder().setServerConfig("listen_addresses", "127.0.0.1").start();
    postgres = "postgres://postgres@127.0.0.1:" + server.getPort() + "/postgres";
  }

  @AfterAll
  static void stopServer() throws IOException {
    server.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"--help", "completion", "--format json query 'SELECT 1'"})
  void aFullDiskIsAFailure(String command) throws Exception {
    Process process = start("exec \"$@\" " + command + " > /dev/full");
    assertThat(errors(process))
        .isEqualTo("sqlgrad: cannot write the output: No space left on device.\n");
    assertThat(process.waitFor()).isOne();
  }

  /** The last row divides by zero, so reading to the end would fail. */
  @ParameterizedTest
  @ValueSource(strings = {"table", "json"})
  void aClosedPipeStopsTheQueryQuietly(String format) throws Exception {
    String query = "SELECT 1 / (1000000 - n) AS x FROM generate_series(1, 1000000) AS n";
    Process process =
        start(
            "set -o pipefail; \"$@\" --format %s query '%s' | head -c 1".formatted(format, query));
    assertThat(errors(process)).isEmpty();
    assertThat(process.waitFor()).isEqualTo(141);
  }

  @Test
  void anExportIsPrivateAndOneThatDoesNotFitLeavesNothing() throws Exception {
    var cli = new Cli(postgres);
    cli.out("train", "m", "--from", rows(40).toString(), "--target", "y", "--epochs", "1");
    Path export = temporary.resolve("m.jsonl");
    Process process = start("ulimit -f 1; exec \"$@\" export m " + export);
    assertThat(errors(process))
        .isEqualTo("sqlgrad: cannot write " + export + ": File too large.\n");
    assertThat(process.waitFor()).isOne();
    assertThat(temporary).isEmptyDirectory();

    cli.out("export", "m", export.toString());
    assertThat(Files.getPosixFilePermissions(export)).isEqualTo(fromString("rw-------"));
  }

  @Test
  void aKilledLoadLeavesNoRowsAndTheNextRemovesItsFolder() throws Exception {
    Process process = start("exec \"$@\" load killed " + rows(300_000));
    try (var connection = server.getPostgresDatabase().getConnection();
        var statement = connection.createStatement()) {
      while (!statement.executeQuery("SELECT FROM pg_stat_progress_copy").next()) {
        assertThat(process.isAlive()).isTrue();
        Thread.sleep(2);
      }
    }
    process.destroyForcibly().waitFor();
    assertThat(ownFiles()).allMatch(file -> Files.isDirectory(file) || file.toFile().length() == 0);

    assertThat(start("exec \"$@\" load next " + rows(2)).waitFor()).isZero();
    assertThat(ownFiles()).isEmpty();
  }

  @Test
  void aLoadOfSeveralBatchesHasEachRowOnce() throws IOException {
    var cli = new Cli(postgres);
    cli.out("load", "many", rows(40_000).toString());
    assertThat(cli.out("query", "SELECT count(*), count(DISTINCT id) FROM many", "--format", "csv"))
        .endsWith("40000,40000\n");
  }

  /** DuckDB's driver unpacks its library there too. */
  private List<Path> ownFiles() throws IOException {
    try (Stream<Path> files = Files.walk(temporary)) {
      return files.skip(1).filter(file -> !file.toString().contains("libduckdb")).toList();
    }
  }

  private Path rows(int count) throws IOException {
    return Files.writeString(
        folder.resolve("rows.csv"),
        IntStream.range(0, count)
            .mapToObj(n -> n % 7 + "," + n % 2)
            .collect(joining("\n", "x,y\n", "\n")));
  }

  /** In the script, {@code "$@"} is sqlgrad. */
  private Process start(String script) throws IOException {
    List<String> command = new ArrayList<>(List.of("bash", "-c", script, "bash"));
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"));
    command.add("-Djava.io.tmpdir=" + temporary);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
    command.addAll(List.of("--db", postgres));
    var builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().put("LC_ALL", "C");
    return builder.start();
  }

  private static String errors(Process process) throws IOException {
    return new String(process.getErrorStream().readAllBytes(), UTF_8);
  }
}
