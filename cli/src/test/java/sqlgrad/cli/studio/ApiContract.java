package sqlgrad.cli.studio;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static sqlgrad.cli.studio.Client.row;
import static sqlgrad.cli.studio.Client.texts;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import sqlgrad.model.Sqlgrad;

/** What the studio's API must do on every engine. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class ApiContract {
  private static final int ROWS = 80;

  /** The last quarter, by id, is held out. */
  private static final int FIRST_HELD = 60;

  private static final Map<String, Object> SMALL =
      Map.of("hidden", "4", "epochs", "3", "batch", "20", "validation", "0.25", "split_by", "id");

  private Path folder;
  private String location;
  private Studio studio;
  private Client api;
  private String table;

  protected abstract String createEmpty(Path folder) throws Exception;

  protected boolean hasViews() {
    return true;
  }

  @BeforeAll
  void loadAndTrain(@TempDir Path given) throws Exception {
    folder = given;
    location = createEmpty(folder);
    studio = Showroom.open(location, null);
    api = new Client(studio);
    api.post("load", with(file(0), Map.of("into", "members")));
    table = api.get("tables").at("/tables/0").asText();
    train("churn", Map.of("table", table, "target", "outcome", "exclude", List.of("fee")));
  }

  @AfterAll
  void close() throws Exception {
    studio.close();
    dropDatabase();
  }

  protected void dropDatabase() throws Exception {}

  @Test
  void aPlanSaysWhatEachColumnIsTakenForAndStoresNothing() throws Exception {
    assertThat(table).endsWith("members");
    assertThat(api.get("tables?model=churn").get("trained_on").asText()).isEqualTo(table);
    assertThat(api.get("database").get("title").asText())
        .contains(", schema ")
        .doesNotContain("secret", "password");
    assertThat(texts(api.post("head", file(0)), "plan")).hasSize(5).startsWith("café", "=1+1");

    JsonNode before = api.get("models").get("rows");
    JsonNode plan =
        api.post(
            "plan",
            Map.of("table", table, "target", "outcome", "kind", List.of("active=category")));
    assertThat(row(plan, "column", "active").get("used_as").asText()).isEqualTo("category");
    assertThat(row(plan, "column", "id").get("used_as").asText()).isEqualTo("unused");
    assertThat(api.get("models").get("rows")).isEqualTo(before);
  }

  @Test
  void theStoredResultsAreThoseOfScoringTheValidationRows() throws Exception {
    List<String> lines =
        api.download(api.post("scored?model=churn", file(FIRST_HELD))).lines().toList();
    assertThat(lines.get(0))
        .startsWith(
            "id,plan,age,joined,active,outcome,fee,prediction,probability,probability_left");
    assertThat(lines.get(1)).startsWith("60,café,");
    assertThat(lines.get(2)).startsWith("61,'=1+1,");
    List<String[]> scored = lines.stream().skip(1).map(line -> line.split(",", -1)).toList();

    JsonNode confusion = api.get("confusion?model=churn");
    assertThat(texts(confusion, "split")).containsOnly("validation");
    for (JsonNode pair : confusion.get("rows")) {
      assertThat(scored)
          .filteredOn(
              cells ->
                  cells[5].equals(pair.get("actual").asText())
                      && cells[7].equals(pair.get("predicted").asText()))
          .hasSize(pair.get("examples").asInt());
    }
    JsonNode scores = stored("churn", "scores");
    long leavers = scored.stream().filter(cells -> cells[5].equals("left")).count();
    assertThat(row(scores, "metric", "rows").get("value").asInt()).isEqualTo(20);
    assertThat(row(scores, "metric", "accuracy").get("value").asDouble())
        .isCloseTo(
            scored.stream().filter(cells -> cells[5].equals(cells[7])).count() / 20.0,
            within(1e-9));
    assertThat(row(scores, "metric", "accuracy").get("baseline").asDouble())
        .isCloseTo(1 - leavers / 20.0, within(1e-9));

    assertThat(stored("churn", "thresholds").get("rows"))
        .hasSizeGreaterThan(5)
        .allSatisfy(
            line -> {
              List<String[]> flagged =
                  scored.stream()
                      .filter(
                          cells -> Double.parseDouble(cells[9]) >= line.get("threshold").asDouble())
                      .toList();
              long wrongly = flagged.stream().filter(cells -> cells[5].equals("stayed")).count();
              assertThat(line.get("flagged").asInt()).isEqualTo(flagged.size());
              assertThat(line.get("false_positive_rate").asDouble())
                  .isCloseTo(wrongly / (20.0 - leavers), within(1e-9));
            });
    JsonNode calibration = stored("churn", "calibration");
    assertThat(mean(calibration, "observed")).isCloseTo(leavers / 20.0, within(1e-9));
    assertThat(mean(calibration, "predicted"))
        .isCloseTo(
            scored.stream()
                .mapToDouble(cells -> Double.parseDouble(cells[9]))
                .average()
                .orElseThrow(),
            within(0.005));
    assertThat(texts(stored("churn", "losses"), "step")).containsSubsequence("3", "6", "9");
  }

  @Test
  void aRealRowGetsThePredictionThatItsTableGets() throws Exception {
    JsonNode example = api.post("examples?model=churn", Map.of("table", table)).at("/rows/0");
    assertThat(example.fieldNames())
        .toIterable()
        .containsExactlyInAnyOrder("plan", "age", "joined", "active", "outcome");
    String[] cells =
        api.download(api.post("scored?model=churn", Map.of("table", table)))
            .lines()
            .skip(1)
            .findFirst()
            .orElseThrow()
            .split(",", -1);
    JsonNode classes = api.post("classes?model=churn", Map.of("row", example));
    assertThat(texts(classes, "prediction")).containsExactly(cells[7], cells[7]);
    assertThat(row(classes, "label", "left").get("probability").asDouble())
        .isCloseTo(Double.parseDouble(cells[9]), within(1e-5));
    assertThat(texts(api.post("explain?model=churn", Map.of("row", example)), "column")).hasSize(4);
  }

  @Test
  void readsImportanceAndDriftFromChosenRows() throws Exception {
    assertThat(texts(api.post("importance?model=churn", file(70)), "column"))
        .hasSize(4)
        .startsWith("age");
    assertThat(texts(api.post("drift?model=churn", Map.of("table", table)), "drifted"))
        .hasSize(5)
        .containsOnly("false");
  }

  @Test
  void aRegressorsResultsAreInItsOwnUnitsAndItsVersionsStayApart() throws Exception {
    train("fees", with(file(0), Map.of("target", "fee", "features", List.of("age"))));
    double mean = IntStream.range(0, FIRST_HELD).map(Members::fee).average().orElseThrow();
    double spread =
        Math.sqrt(
            IntStream.range(FIRST_HELD, ROWS)
                .mapToDouble(id -> Math.pow(Members.fee(id) - mean, 2))
                .average()
                .orElseThrow());
    assertThat(row(stored("fees", "scores"), "metric", "rmse").get("baseline").asDouble())
        .isCloseTo(spread, within(1.0));
    assertThat(mean(stored("fees", "predictions"), "actual"))
        .isCloseTo(
            IntStream.range(FIRST_HELD, ROWS).map(Members::fee).average().orElseThrow(),
            within(50.0));

    Path exported =
        Files.writeString(
            folder.resolve("fees.jsonl"), api.download(api.post("export?model=fees", Map.of())));
    try (Sqlgrad db = Sqlgrad.open(location)) {
      db.importModel(exported, "fees", true);
    }
    List<String> versions = texts(api.get("versions?model=fees"), "version");
    assertThat(texts(api.get("versions?model=fees"), "status"))
        .containsExactly("ready", "previous");
    assertThat(api.get("version/predictions?model=fees&version=" + versions.get(1)).get("rows"))
        .isEqualTo(stored("fees", "predictions").get("rows"));
    api.post("rollback?model=fees", Map.of());
    assertThat(texts(api.get("versions?model=fees"), "status"))
        .containsExactly("previous", "ready");
    api.post("drop?model=fees", Map.of());
    assertThat(texts(api.get("models"), "model")).doesNotContain("fees");
  }

  @Test
  void makesAViewOrSaysThatItCannot() throws Exception {
    var answer = api.tryToPost("view?model=churn", Map.of("table", table, "view", "risk"));
    assertThat(answer.body())
        .contains(hasViews() ? "Created the view risk." : "--view does not run on");
    if (hasViews()) {
      String view = table.replace("members", "risk");
      assertThat(texts(api.post("head", Map.of("table", view)), "prediction")).hasSize(5);
    }
  }

  @Test
  void anAuditGivesEachTokensSurprisal() throws Exception {
    Path exported = folder.resolve("workload.jsonl");
    try (Sqlgrad elsewhere = Sqlgrad.open("jdbc:duckdb:");
        Sqlgrad db = Sqlgrad.open(location)) {
      Showroom.workload(elsewhere).export(exported);
      db.importModel(exported, null, false);
    }
    String script = api.upload("today.sql", Showroom.TODAY.getBytes(UTF_8));
    JsonNode audit = api.post("audit?model=workload", Map.of("file", script));
    assertThat(texts(audit, "unusual")).containsExactly("true", "false");
    assertThat(audit.at("/rows/0/tokens").valueStream().map(JsonNode::asText))
        .containsExactly("drop", "table", "users", "</s>");
    JsonNode alone = api.post("score?model=workload", Map.of("text", "DROP TABLE users"));
    for (int i = 0; i < 4; i++) {
      assertThat(audit.at("/rows/0/surprisals/" + i).asDouble())
          .isCloseTo(alone.at("/rows/" + i + "/surprisal").asDouble(), within(1e-3));
    }
  }

  private Map<String, Object> file(int from) throws Exception {
    return Map.of(
        "file",
        api.upload("members.csv", Members.csv(from, ROWS)),
        "encoding",
        "windows-1252",
        "date_order",
        "dmy");
  }

  private void train(String model, Map<String, Object> request) throws Exception {
    assertThat(api.train(model, with(SMALL, request)).get("message").asText())
        .isEqualTo("Trained.");
  }

  private JsonNode stored(String model, String path) throws Exception {
    String version =
        row(api.get("versions?model=" + model), "status", "ready").get("version").asText();
    return api.get("version/%s?model=%s&version=%s".formatted(path, model, version));
  }

  /** Over the validation rows. */
  private static double mean(JsonNode answer, String column) {
    return answer
            .get("rows")
            .valueStream()
            .mapToDouble(row -> row.get(column).asDouble() * row.get("examples").asInt())
            .sum()
        / 20;
  }

  private static Map<String, Object> with(Map<String, Object> some, Map<String, Object> more) {
    Map<String, Object> all = new HashMap<>(some);
    all.putAll(more);
    return all;
  }
}
