package sqlgrad.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DownloadTest {
  private static final String SHA256_OF_ABC =
      "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";

  @TempDir Path cache;
  private HttpServer server;
  private int requests;

  @BeforeEach
  void serve() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/files/abc.gz",
        exchange -> {
          requests++;
          exchange.sendResponseHeaders(200, 0);
          try (var body = new GZIPOutputStream(exchange.getResponseBody())) {
            body.write("abc".getBytes(UTF_8));
          }
        });
    server.start();
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  @Test
  void verifiesTheUncompressedBytesAndFetchesOnce() {
    assertThat(fetch("abc.gz", SHA256_OF_ABC))
        .isEqualTo(fetch("abc.gz", SHA256_OF_ABC))
        .isNotEmptyFile();
    assertThat(requests).isOne();
  }

  @Test
  void keepsNothingThatIsWrongOrMissing() {
    assertThatThrownBy(() -> fetch("abc.gz", "0".repeat(64)))
        .hasMessageContaining("does not have the checksum of abc.gz");
    assertThatThrownBy(() -> fetch("other.gz", SHA256_OF_ABC))
        .hasMessageStartingWith("cannot download");
    assertThat(cache).isEmptyDirectory();
  }

  private Path fetch(String name, String sha256) {
    URI mirror = URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/files");
    return new Download(name, sha256).fetch(mirror, cache, notice -> {});
  }
}
