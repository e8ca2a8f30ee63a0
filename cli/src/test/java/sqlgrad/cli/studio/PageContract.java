package sqlgrad.cli.studio;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static sqlgrad.cli.studio.Browser.eventually;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import sqlgrad.model.Model;
import sqlgrad.model.Sqlgrad;
import sqlgrad.model.Training;
import sqlgrad.model.option.Task;
import sqlgrad.sql.Row;
import sqlgrad.sql.Rows;

/** The jobs that people do on the page, on any engine that has everything. */
@Tag("slow")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class PageContract {
  private static final int ROWS = 200;

  /** The last quarter, by id, is held out. */
  private static final int FIRST_HELD = 150;

  private Path folder;
  Sqlgrad db;
  private Studio studio;
  Browser browser;
  private String members;

  abstract String createEmpty(Path folder) throws Exception;

  void dropDatabase() throws Exception {}

  @BeforeAll
  void start(@TempDir Path given) throws Exception {
    folder = given;
    String location = createEmpty(folder);
    db = Sqlgrad.open(location);
    studio = Showroom.open(location, null);
    var api = new Client(studio);
    api.post(
        "load",
        Map.of(
            "into",
            "members",
            "file",
            api.upload("m.csv", Members.csv(0, ROWS)),
            "encoding",
            "windows-1252",
            "date_order",
            "dmy"));
    members = db.tables().get(0);
    db.query("CREATE TABLE held AS SELECT * FROM members WHERE id >= " + FIRST_HELD);
    churn("churn").run();
    browser = new Browser(folder);
    browser.driver().get(studio.address());
  }

  @AfterAll
  void stop() throws Exception {
    browser.close();
    studio.close();
    db.close();
    dropDatabase();
  }

  @AfterEach
  void nothingWentWrong() {
    browser.settle();
    assertThat(String.join("", browser.texts(".error"))).isEmpty();
    assertThat(browser.driver().manage().logs().get("browser").getAll())
        .allMatch(entry -> entry.getMessage().contains("status of 422"));
  }

  @Test
  void trainsOnADroppedFileAndReportsItsValidationRows() throws Exception {
    open("view=new");
    browser.expect("#database", db.title());
    browser
        .find("input[type=file]")
        .sendKeys(Files.write(folder.resolve("club.csv"), Members.csv(0, ROWS)).toString());
    browser.expect("#head .error", "club.csv", "--encoding");
    browser.press("How to read the file, or keep it as a table");
    browser.field("Encoding").sendKeys("windows-1252");
    browser.field("Date order").sendKeys("dmy");
    browser.settle();
    browser.expect("#head td", "café");
    browser.field("Column").sendKeys("outcome");
    browser.expect("#plan td", "joined moment", "plan category");
    browser.choose("[aria-label='What to take fee for']", "left out");
    browser.expect(
        "#start .command",
        "sqlgrad train club --from club.csv --encoding windows-1252 --date-order dmy --target outcome --exclude fee");
    browser.press("Train");
    browser.expect("#run", "Trained.");

    Row kept = db.models().where("model", "club").only();
    browser.expect(
        "#accuracy .legend", percent(kept.number("validation_accuracy")), "which was kept");
    browser.press("Report");
    browser.expect(
        "#confusion",
        percent(kept.number("validation_accuracy")) + " of 20 right, on the validation rows");
    assertThat(db.query(browser.texts("#confusion .sql").get(0)).texts("actual"))
        .contains("left", "stayed");
  }

  @Test
  void aReplacementThatIsStoppedStaysApartFromThePublishedVersion() {
    churn("twice").run();
    open("view=new");
    browser.choose("#head .picker > .row select", members);
    browser.expect("#head td", "café");
    browser.field("Column").sendKeys("outcome");
    browser.type("Name of the model", "twice");
    browser.press("Train");
    browser.expect("#start", "A model has that name.");
    browser.find("#start [type=checkbox]").sendKeys(" ");
    browser.press("Options");
    browser.type("Hidden layers, such as 64,32", "7");
    browser.type("Share to hold out", "0");
    browser.type("Epochs", "100000");
    browser.press("Train");
    browser.expect("#version :checked", "training");
    browser.find("#loss polyline");
    browser.expect("#card dd", "-7-2");
    eventually(
        () ->
            assertThat(Double.parseDouble(browser.find("#run progress").getDomProperty("value")))
                .isPositive());

    browser.press("Stop");
    browser.expect("#run", "Interrupted at step");
    browser.press("Go on from the checkpoint");
    browser.expect("#run [role=status]", "s left");
    browser.press("Stop");
    browser.expect("#version :checked", "interrupted");
    browser.choose("#version", browser.texts("#version option").get(1));
    browser.expect("#version :checked", "published");
    browser.expect("#card dd", "-4-2");
    assertThat(browser.find("#run").isDisplayed()).isFalse();
    eventually(
        () ->
            assertThat(browser.texts("#epochs tbody tr"))
                .hasSize(db.model("twice").epochs().list().size()));
  }

  @Test
  void servesScoresExportsRollsBackAndDrops() throws Exception {
    churn("served").hidden(3).run();
    churn("served").replace(true).run();
    open("model=served&view=use");
    browser.expect(
        "#create-view .command",
        "sqlgrad predict served --from " + members + " --view members_scored");
    browser.expect(
        "#create-view .sql",
        "nn_create_view('served', '" + members + "', 'members_scored', FALSE)");
    browser.press("Create the view");
    browser.expect("#create-view", "Created the view members_scored.");
    assertThat(db.query("SELECT prediction FROM members_scored").list()).hasSize(ROWS);

    Path file =
        Files.writeString(
            folder.resolve("new.csv"), "plan,age,joined,active\n=1+1,22,2023-03-04,true\n");
    browser.find("#scored input[type=file]").sendKeys(file.toString());
    browser.expect("#scored .command", "--from new.csv --format csv > new-scored.csv");
    browser.press("Score and download");
    eventually(
        () ->
            assertThat(folder.resolve("new-scored.csv"))
                .exists()
                .content()
                .contains("\n'=1+1,22,2023-03-04,true,left,"));
    browser.press("Export");
    eventually(() -> assertThat(folder.resolve("served.jsonl")).isNotEmptyFile());
    assertThat(db.importModel(folder.resolve("served.jsonl"), "copy", false).card().text("shape"))
        .endsWith("-4-2");

    browser.press("Roll back");
    browser.expect("#card dd", "-3-2");
    browser.press("Use it");
    browser.press("Drop");
    assertThat(db.models().texts("model")).contains("served");
    browser.press("Yes, drop");
    browser.find("#comparison");
    assertThat(db.models().texts("model")).doesNotContain("served");
  }

  @Test
  void aReportHasAThresholdToDragAndMeetsOtherRows() {
    Model model = churn("judged").run();
    Rows metrics = model.evaluate("held");
    db.query("CREATE TABLE older AS SELECT plan, age + 40 AS age, joined, active FROM members");
    open("model=judged&view=report");
    browser.expect(
        "#scores td",
        "Accuracy "
            + percent(metric(metrics, "accuracy"))
            + " "
            + percent(metric(metrics, "baseline_accuracy")));
    browser.expect("#thresholds dd", "0.5 " + percent(metric(metrics, "precision")));
    browser.find("#calibration circle");

    browser.swipe("#thresholds svg", 0, 120);
    List<String> dragged = browser.texts("#thresholds dd");
    assertThat(Double.parseDouble(dragged.get(0))).isLessThan(0.5);
    browser.find("#thresholds [type=range]").sendKeys(Keys.ARROW_RIGHT);
    List<String> moved = browser.texts("#thresholds dd");
    assertThat(Double.parseDouble(moved.get(0))).isGreaterThan(Double.parseDouble(dragged.get(0)));
    browser.press("Use this threshold");
    browser.expect("#thresholds", "own threshold is " + moved.get(0));
    assertThat(percent(metric(model.evaluate("held"), "precision"))).isEqualTo(moved.get(1));
    browser.expect("#scores td", moved.get(1));

    browser.settle();
    browser.choose("#rows .picker > .row select", members.replace("members", "older"));
    browser.press("Read these rows");
    browser.expect("#drift .reason", "Drifted: age");
    browser.expect("#importance .best", "age");
  }

  @Test
  void aRegressorsReportIsInRealUnits() {
    db.train("fees").from("members").target("fee").features(List.of("age")).hidden(4).run();
    open("model=fees&view=report");
    browser.expect("#predictions text", "8,000", "12,000");
    browser.expect("#scores td", "RMSE");
    browser.press("Try it");
    browser.expect("#drivers", "raises fee");
  }

  @Test
  void theFormIsTrueToWhatIsInIt() {
    open("model=churn&view=try");
    browser.press("Load a real row");
    browser.expect("#real :checked", members);
    browser.press("Load the next row");
    browser.expect("#fields", "Row 1 of " + members + ", where outcome is " + Members.left(0));
    assertThat(browser.field("active").getTagName()).isEqualTo("select");
    expectPrediction("20", "2023-01-01");
    browser.expect("#drivers", "towards “left”");
    browser.press("One step");
    browser.expect("#lesson :checked", Members.left(0));
    browser.press("Try it");
    browser.find("#prediction");

    WebElement date = browser.field("joined");
    date.sendKeys("07042023");
    expectPrediction("20", "2023-07-04");
    date.sendKeys(Keys.BACK_SPACE);
    browser.expect("#prediction", "joined is unfinished.");
    date.sendKeys(Keys.ARROW_LEFT, Keys.BACK_SPACE, Keys.ARROW_LEFT, Keys.BACK_SPACE);
    expectPrediction("20", "");

    browser.type("age", "-500");
    browser.expect(".remark", "Far from training");
    browser.press("Training");
    browser.find("#loss svg");
    browser.press("Try it");
    expectPrediction("-500", "");
  }

  @Test
  void aLoadedTextKeepsItsLineBreak() {
    db.query(
        "CREATE TABLE notes AS SELECT concat('call me', chr(10), CASE n % 2 WHEN 0 THEN 'now' ELSE 'later' END) AS note, n % 2 AS urgent FROM generate_series(1, 60) AS numbers (n)");
    db.train("notes").from("notes").target("urgent").kind("note", "text").epochs(1).run();
    open("model=notes&view=try");
    browser.press("Load a real row");
    browser.expect("#real :checked", "notes");
    browser.press("Load the next row");
    browser.expect("#drivers .label", "note: me", "note: later");
  }

  @Test
  void anImportedModelTakesNumbers() {
    db.importModel(
        Path.of("../core/src/test/resources/onnx/sklearn_columns.onnx"), "imported", false);
    open("model=imported&view=try");
    assertThat(browser.field("a").getDomProperty("type")).isEqualTo("number");
    browser.find(".verdict");
  }

  @Test
  void manyLongOrNumericLabelsAreShownAsTheyAre() {
    db.query(
        "CREATE TABLE years AS SELECT n % 35 AS x, 2000 + n % 35 AS year, concat(repeat('long ', 20), n % 2) AS name FROM generate_series(1, 350) AS numbers (n)");
    db.train("years")
        .from("years")
        .target("year")
        .features(List.of("x"))
        .task(Task.CLASSIFY)
        .hidden(4)
        .epochs(1)
        .run();
    db.train("names").from("years").target("name").features(List.of("x")).hidden(4).epochs(1).run();
    open("model=years&view=try");
    eventually(
        () ->
            assertThat(browser.texts("#prediction .label, .verdict"))
                .hasSize(11)
                .allMatch(label -> label.matches("20\\d\\d")));
    browser.choose("names");
    browser.expect("#prediction .label", "long ".repeat(20) + 0, "long ".repeat(20) + 1);
  }

  @Test
  void walksThroughAStepWithTheNumbersOfItsSql() {
    open("model=churn&view=step");
    browser.find(".diagram");
    assertThat(browser.texts("[aria-label=Stage] option"))
        .map(title -> title.replaceFirst("\\d+\\. ", ""))
        .containsExactly(
            "The input",
            "Forward through layer 1",
            "Forward through layer 2",
            "The loss",
            "The errors of the outputs",
            "The errors flow back to layer 1",
            "ReLU's gate in layer 1",
            "The update of layer 1",
            "The update of layer 2");
    browser.field("The right answer").sendKeys("stayed");
    browser.settle();
    for (int stage = 1; stage < 7; stage++) {
      browser.press("Next");
    }
    Rows gate = db.query(browser.texts(".stage pre").get(0) + " ORDER BY tensor, i, j");
    List<String> errors = browser.texts(".diagram > g.lit .amount");
    for (int unit = 0; unit < 4; unit++) {
      assertThat(Double.parseDouble(errors.get(unit)))
          .isCloseTo(gate.list().get(unit).number("gradient"), within(1e-3));
    }
    assertThat(browser.texts(".diagram .shut"))
        .hasSize(
            (int)
                gate.where("tensor", "layer1.output").stream()
                    .filter(unit -> unit.number("value") == 0)
                    .count());

    browser.press("Next");
    browser.press("Next");
    List<Double> cells =
        browser.texts(".stage tbody tr:first-child .number").stream().map(Double::valueOf).toList();
    assertThat(cells.get(4)).isCloseTo(cells.get(2) - 0.1 * cells.get(3), within(2e-3));
  }

  @Test
  void anAuditShowsReasonsAndSurprisal() throws Exception {
    Showroom.workload(db);
    open("model=workload&view=audit");
    browser.expect("#audit option", "statements");
    browser
        .find("input[type=file]")
        .sendKeys(Files.writeString(folder.resolve("today.sql"), Showroom.TODAY).toString());
    browser.expect("#audit", "Reading the file today.sql.");
    browser.find("#audit > .row > button").sendKeys(Keys.ENTER);
    browser.expect(
        "#audit", "1 of 2 shapes are unusual.", "a new shape, with drop where select was expected");
    assertThat(browser.texts(".marked .token span"))
        .containsExactly("drop", "table", "users", "</s>");
    assertThat(Double.parseDouble(browser.texts(".marked small").get(0)))
        .isCloseTo(
            db.model("workload").score("drop").list().get(0).number("surprisal"), within(0.06));
  }

  private void expectPrediction(String age, String joined) {
    Row expected =
        db.model("churn")
            .inspect()
            .predict(Map.of("plan", "café", "age", age, "joined", joined, "active", "true"))
            .only();
    browser.expect(
        "#prediction[aria-busy=false] li", "left" + percent(expected.number("probability_left")));
  }

  private Training churn(String name) {
    return db.train(name)
        .from("members")
        .target("outcome")
        .exclude(List.of("fee"))
        .hidden(4)
        .epochs(6)
        .splitBy("id")
        .validation(0.25);
  }

  void open(String place) {
    browser.driver().get(studio.address().replaceFirst("#.*", "?" + place));
  }

  private static double metric(Rows metrics, String name) {
    return metrics.where("metric", name).only().number("value");
  }

  private static String percent(double share) {
    return String.format(Locale.ROOT, "%.1f%%", 100 * share);
  }
}
