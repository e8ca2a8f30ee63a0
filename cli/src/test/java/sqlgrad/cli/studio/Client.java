package sqlgrad.cli.studio;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.List;
import java.util.Map;

/** Talks to a studio's API, with the token of its printed address. */
record Client(Studio studio) {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private static final ObjectMapper JSON = new ObjectMapper();

  JsonNode get(String path) throws Exception {
    return accepted(send(to(path)));
  }

  JsonNode post(String path, Map<String, ?> body) throws Exception {
    return accepted(tryToPost(path, body));
  }

  HttpResponse<String> tryToPost(String path, Map<String, ?> body) throws Exception {
    return send(to(path).POST(BodyPublishers.ofString(JSON.writeValueAsString(body))));
  }

  String upload(String name, byte[] content) throws Exception {
    return accepted(send(to("files?name=" + name).POST(BodyPublishers.ofByteArray(content))))
        .get("file")
        .asText();
  }

  String download(JsonNode outcome) throws Exception {
    return send(to("files?file=" + outcome.get("file").asText())).body();
  }

  /** Waits for a run to end, and returns its status. */
  JsonNode train(String model, Map<String, ?> body) throws Exception {
    post("train?model=" + model, body);
    while (true) {
      for (JsonNode job : get("jobs")) {
        if (job.get("model").asText().equals(model)
            && !job.get("state").asText().equals("running")) {
          return job;
        }
      }
      Thread.sleep(50);
    }
  }

  HttpRequest.Builder to(String path) {
    URI address = URI.create(studio.address());
    return HttpRequest.newBuilder(address.resolve("api/" + path))
        .header("Authorization", "Bearer " + address.getFragment().replace("token=", ""));
  }

  static HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
    return HTTP.send(request.build(), BodyHandlers.ofString());
  }

  /** One column of an answer's rows. */
  static List<String> texts(JsonNode answer, String column) {
    return answer.get("rows").valueStream().map(row -> row.get(column).asText()).toList();
  }

  /** The first of an answer's rows that has this text in a column. */
  static JsonNode row(JsonNode answer, String column, String text) {
    assertThat(texts(answer, column)).contains(text);
    return answer.get("rows").get(texts(answer, column).indexOf(text));
  }

  private static JsonNode accepted(HttpResponse<String> response) throws IOException {
    assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
    return JSON.readTree(response.body());
  }
}
