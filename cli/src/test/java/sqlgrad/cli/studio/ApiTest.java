package sqlgrad.cli.studio;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import sqlgrad.model.Sqlgrad;
import sqlgrad.sql.Row;

class ApiTest {
  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private static Studio studio;

  @BeforeAll
  static void start() {
    studio = Showroom.open(null);
  }

  @AfterAll
  static void stop() {
    studio.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          models                  |
          epochs?model=digits     |
          confusion?model=digits  |
          mistakes?model=digits   |
          score?model=sql         | {"text": "SELECT '); DROP TABLE queries; --"}
          generate?model=sql      | {"text": "SELECT", "temperature": 0.5, "samples": 2}
          """)
  void theQueryThatItShowsGivesTheRowsThatItSent(String path, String body) throws Exception {
    JsonNode answer = json(ask(path, body));
    try (Sqlgrad db = Sqlgrad.open(Showroom.location())) {
      Object again = db.query(answer.get("sql").asText()).stream().map(Row::named).toList();
      assertThat(answer.get("rows"))
          .isNotEmpty()
          .isEqualTo(new ObjectMapper().readTree(new ObjectMapper().writeValueAsString(again)));
    }
    assertThat(answer.get("ms").asDouble()).isPositive();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          card                    |                                   | 400 | name a model
          card?model=none         |                                   | 422 | there is no model "none"
          confusion?model=sql     |                                   | 422 | is not a classifier
          next?model=sql          | {                                 | 400 | is not JSON
          next?model=sql          | {"text": 1}                       | 400 | "text" must be text
          next?model=digits       | {"text": ""}                      | 422 | is not a language model
          generate?model=sql      | {"text": "", "max_tokens": 9999}  | 400 | from 0 to 200
          predict?model=digits    | {"input": ["1); DROP TABLE t"]}   | 400 | an array of numbers
          predict?model=digits    | {"input": [1]}                    | 422 | takes a vector of 784 numbers
          explain?model=digits    | {"row": {"pixels": "1, x"}}       | 422 | takes 784 numbers
          predict?model=digits    | {"input": [1e38]}                 | 400 | none above 1e12
          generate?model=sql      | {"text": "", "maxTokens": 1}      | 400 | "maxTokens" is not an argument
          next?model=none         | {"text": "", "tpo": 1}            | 400 | "tpo" is not an argument
          next?model=digits       | {"text": "", "top": 0}            | 400 | "top" must be a number
          demos?model=none        | {}                                | 404 | there is no demo
          query?model=sql         | {"sql": "SELECT 1"}               | 404 | not found
          """)
  void aWrongRequestIsToldWhy(String path, String body, int status, String cause) throws Exception {
    HttpResponse<String> response = ask(path, body);
    assertThat(response.statusCode()).isEqualTo(status);
    assertThat(json(response).get("error").asText()).contains(cause);
  }

  @Test
  void aRequestIsCappedEvenIfItHidesItsLength() throws Exception {
    var endless = BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(new byte[300_000]));
    assertThat(send(to(studio, "next?model=sql").POST(endless)).statusCode()).isEqualTo(413);
    assertThat(ask("score?model=sql", "{\"text\": \"" + "a".repeat(2_001) + "\"}").statusCode())
        .isEqualTo(400);
  }

  @ParameterizedTest
  @CsvSource({
    "localhost:9, '', 200",
    "localhost:9, Origin: http://localhost:9, 200",
    "rebound.example, '', 403",
    "localhost.example, '', 403",
    "localhost:9, Origin: http://localhost:8, 403",
    "localhost:9, Origin: null, 403",
    "localhost:9, Sec-Fetch-Site: cross-site, 403"
  })
  void refusesForeignHostsAndOrigins(String host, String header, int status) throws IOException {
    try (var socket =
        new Socket(InetAddress.getLoopbackAddress(), URI.create(studio.address()).getPort())) {
      socket
          .getOutputStream()
          .write(
              "GET /api/models HTTP/1.0\r\nHost: %s\r\n%s\r\n\r\n"
                  .formatted(host, header)
                  .getBytes(UTF_8));
      assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
          .contains(" " + status + " ", "default-src 'self'");
    }
  }

  @Test
  void anyReachBeyondLoopbackNeedsAToken() throws Exception {
    assertThat(Guard.of("localhost", List.of(), null).tokenless()).isEqualTo(Guard.Access.MODELS);
    assertThat(
            List.of(
                Guard.of("0.0.0.0", List.of(), ""),
                Guard.of("127.0.0.1", List.of("proxy.example"), null)))
        .allMatch(guard -> guard.token().length() == 36 && guard.tokenless() == Guard.Access.PAGE);
    try (Studio locked = Showroom.open("secret")) {
      assertThat(send(to(locked, "models")).statusCode()).isEqualTo(401);
      assertThat(send(to(locked, "demos/").header("Authorization", "Bearer guess")).statusCode())
          .isEqualTo(401);
      assertThat(send(to(locked, "models").header("Authorization", "Bearer secret")).statusCode())
          .isEqualTo(200);
    }
  }

  @Test
  void whateverChangesTheDatabaseOrReadsANamedSourceNeedsTheTokenOnLoopbackToo() throws Exception {
    for (String path : Actions.ALL.keySet()) {
      assertThat(ask(path + "?model=digits", "{}").statusCode()).as(path).isEqualTo(401);
    }
    assertThat(ask("files?name=a.csv", "a").statusCode()).isEqualTo(401);
    for (String path : List.of("tables", "jobs", "files?file=a")) {
      assertThat(ask(path, null).statusCode()).as(path).isEqualTo(401);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          head                | {"table": "SELECT 1 AS x"}                          | 422 | is not one of this database's tables
          head                | {"table": "pom.xml"}                                | 422 | is not one of this database's tables
          head                | {"table": "main.nn_version"}                        | 422 | is not one of this database's tables
          head                | {"file": "../pom.xml"}                              | 404 | no longer has that file
          head                | {}                                                  | 400 | or else an uploaded
          train?model=m       | {"source": "SELECT 1 AS x", "target": "x"}          | 400 | is not an argument
          train?model=m       | {"table": "main.pets", "test": "SELECT 1"}          | 400 | is not an argument
          train?model=m       | {"table": "main.pets", "epochs": "1); DROP"}        | 400 | takes a whole number
          plan                | {"table": "main.pets", "target": "x FROM pets --"}  | 422 | has no column
          stop?model=digits   | {}                                                  | 409 | is not training
          rollback?model=sql  | {}                                                  | 422 | has no earlier version
          drop?model=sql      | {"dryrun": true}                                    | 400 | is not an argument
          threshold?model=attentive | {"threshold": 0.3}                            | 422 | has steps left
          """)
  void anActionTakesNoQueryAndNoPath(String path, String body, int status, String cause)
      throws Exception {
    HttpResponse<String> response =
        send(new Client(studio).to(path).POST(BodyPublishers.ofString(body)));
    assertThat(response.statusCode()).isEqualTo(status);
    assertThat(json(response).get("error").asText()).contains(cause);
  }

  @Test
  void aDryRunOnlyShowsAndItsTextStaysText() throws Exception {
    var api = new Client(studio);
    JsonNode shown =
        api.post(
            "train?model=-it's",
            Map.of(
                "table",
                "main.pets",
                "target",
                "$(kind)",
                "hidden",
                "8,4",
                "replace",
                true,
                "dry_run",
                true));
    assertThat(shown.get("command").asText())
        .isEqualTo(
            "sqlgrad train --from main.pets --target '$(kind)' --hidden 8,4 --replace -- '-it'\\''s'");
    assertThat(shown.get("sql").asText())
        .isEqualTo(
            "CALL nn_fit('-it''s', source => 'main.pets', target => '$(kind)', hidden => '{8,4}', replace => TRUE);");
    assertThat(api.get("jobs")).isEmpty();
  }

  @Test
  void anUploadIsCappedAndKeepsItsNameInMessages() throws Exception {
    try (var shelf = new Shelf()) {
      InputStream endless =
          new InputStream() {
            @Override
            public int read() {
              return 0;
            }

            @Override
            public int read(byte[] bytes, int from, int count) {
              return count;
            }
          };
      for (long claimed : List.of(-1L, Shelf.LARGEST_UPLOAD + 1)) {
        assertThatThrownBy(() -> shelf.receive("a.csv", claimed, endless))
            .hasMessageContaining("at most 256 MB");
      }
    }
    var api = new Client(studio);
    String file = api.upload("..%2Fm%20*.csv", Members.csv(0, 9));
    assertThat(api.tryToPost("head", Map.of("file", file)).body())
        .contains("../m *.csv", "--encoding")
        .doesNotContain(file);
  }

  @Test
  void servesTheManualAndNothingElse() throws Exception {
    assertThat(ask("../manual/docs/studio.md", null).body())
        .contains("<h2 id=\"the-api\">", "<table>");
    assertThat(ask("../manual/README.md", null).statusCode()).isEqualTo(200);
    assertThat(ask("../manual/pom.xml", null).statusCode()).isEqualTo(404);
  }

  @Test
  void moreClientsThanConnectionsEachGetTheirOwnAnswer() throws Exception {
    List<CompletableFuture<HttpResponse<String>>> answers =
        IntStream.range(0, 16)
            .mapToObj(
                n ->
                    to(studio, "score?model=sql")
                        .POST(BodyPublishers.ofString("{\"text\": \"t" + n + "\"}"))
                        .build())
            .map(request -> CLIENT.sendAsync(request, BodyHandlers.ofString()))
            .toList();
    for (int n = 0; n < answers.size(); n++) {
      JsonNode answer = json(answers.get(n).join());
      assertThat(answer.at("/rows/0/token").asText()).isEqualTo("t" + n);
      assertThat(answer.get("sql").asText()).contains("'t" + n + "'");
    }
  }

  private static HttpResponse<String> ask(String path, String body) throws Exception {
    return send(
        body == null ? to(studio, path) : to(studio, path).POST(BodyPublishers.ofString(body)));
  }

  private static HttpRequest.Builder to(Studio server, String path) {
    return HttpRequest.newBuilder(URI.create(server.address()).resolve("api/" + path));
  }

  private static HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
    return CLIENT.send(request.build(), BodyHandlers.ofString());
  }

  private static JsonNode json(HttpResponse<String> response) throws IOException {
    return new ObjectMapper().readTree(response.body());
  }
}
