package sqlgrad.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sqlgrad.sql.Row;

@Tag(Fixture.SLOW)
class ServerCrashTest {
  @TempDir Path folder;

  @Test
  void anImmediateShutdownInMidTrainingLosesNothing() throws Exception {
    try (EmbeddedPostgres server = start();
        Sqlgrad db = open(server)) {
      Fixture before = () -> db;
      before.points(400);
      before.classifier("whole").epochs(3).run();
      String postmaster = Files.readAllLines(folder.resolve("data/postmaster.pid")).get(0);
      var quit = new ProcessBuilder("sh", "-c", "kill -QUIT " + postmaster);
      Listener crash =
          new Listener() {
            @Override
            public void epochEnded(Row run, int epochs) {
              assertThatNoException().isThrownBy(() -> quit.start().waitFor());
            }
          };
      before
          .refusal(() -> before.classifier("m").epochs(3).listener(crash).run())
          .hasMessageStartingWith(
              "the connection to PostgreSQL was lost. Model \"m\" keeps its checkpoint from step ");
      ProcessHandle.of(Long.parseLong(postmaster)).ifPresent(process -> process.onExit().join());
    }
    try (EmbeddedPostgres server = start();
        Sqlgrad db = open(server)) {
      Fixture after = () -> db;
      assertThat(db.models().where("model", "m").only().text("status")).isEqualTo("interrupted");
      db.train("m").resume(true).run();
      assertThat(after.weights("m")).isEqualTo(after.weights("whole"));
      assertThat(after.column("SELECT relname FROM pg_class WHERE relname ~ '^nn_stage'"))
          .isEmpty();
    }
  }

  private EmbeddedPostgres start() throws IOException {
    return EmbeddedPostgres.builder()
        .setDataDirectory(folder.resolve("data"))
        .setCleanDataDirectory(false)
        .setServerConfig("listen_addresses", "127.0.0.1")
        .setServerConfig("synchronous_commit", "on")
        .start();
  }

  private static Sqlgrad open(EmbeddedPostgres server) {
    return Sqlgrad.open("postgres://postgres@127.0.0.1:" + server.getPort() + "/postgres");
  }
}
