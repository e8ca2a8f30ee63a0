package sqlgrad.cli.studio;

import static org.assertj.core.api.Assertions.assertThat;
import static sqlgrad.cli.studio.Browser.eventually;
import static sqlgrad.cli.studio.Showroom.MARKUP;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import sqlgrad.model.Listener;
import sqlgrad.model.Sqlgrad;
import sqlgrad.sql.Row;

@EnabledIf(
    value = "sqlgrad.cli.studio.Browser#isInstalled",
    disabledReason = "chromium and chromedriver are not on the PATH")
@Tag("slow")
class PageTest {
  private static Studio studio;
  private static Browser browser;

  @BeforeAll
  static void start(@TempDir Path downloads) {
    studio = Showroom.open("secret");
    browser = new Browser(downloads);
  }

  @AfterAll
  static void stop() {
    browser.close();
    studio.close();
  }

  @BeforeEach
  void open() {
    browser.driver().get("about:blank");
    browser.driver().get(studio.address());
  }

  @AfterEach
  void nothingWentWrong() {
    browser.settle();
    assertThat(String.join("", browser.texts(".error"))).isEmpty();
    assertThat(browser.driver().manage().logs().get("browser").getAll()).isEmpty();
  }

  @Test
  void theAddressKeepsTheChosenModelAndNotTheToken() {
    browser.choose("sql");
    browser.find("textarea");
    browser.choose("digits");
    browser.find(".pad");
    assertThat(browser.driver().getCurrentUrl()).endsWith("/?model=digits&view=try");
    browser.driver().navigate().refresh();
    browser.find(".pad");
    browser.driver().navigate().back();
    browser.find("textarea");
    assertThat(browser.texts("#model option:checked")).containsExactly("sql");
  }

  @ParameterizedTest
  @CsvSource({"0, 110, -160, -160", "3, 130, 30, 20", "4, 90, -150, 60", "7, 240, -70, -150"})
  void readsADigitWhereverItIsDrawn(String digit, int size, int left, int top) {
    browser.choose("digits");
    browser.draw(Handwriting.DIGITS.get(digit), size, left, top);
    browser.find("#activations canvas");
    browser.settle();
    assertThat(browser.texts(".verdict")).containsExactly(digit);
    assertThat(browser.texts("#answer .label")).containsExactly("0", "1", "3", "4", "7");
  }

  @Test
  void theKeyboardDrawsAndThePanelsShowTheNetwork() {
    browser.choose("digits");
    browser.find(".pad").sendKeys(" " + Keys.ARROW_DOWN.toString().repeat(8) + " ");
    eventually(() -> assertThat(browser.texts(".verdict")).containsExactly("1"));
    browser.press("Training");
    browser.find("#loss svg");
    browser.press("Try it");
    browser.expect(".verdict", "1");
    browser.driver().executeScript("scrollTo(0, 9999)");
    browser.find("#mistakes b");
    browser.settle();
    assertThat(browser.texts("#neurons canvas")).hasSize(16);
    assertThat(browser.texts("#confusion .right")).containsExactly("60", "60", "60", "60", "59");
    browser.expect("#confusion", "which it learnt from");
    assertThat(browser.texts("#mistakes b")).containsExactly("1", "7");
    assertThat(browser.texts("#answer pre"))
        .singleElement()
        .asString()
        .contains("nn_predict('digits'");
  }

  @Test
  void completesAQuery() {
    browser.choose("sql");
    WebElement editor = browser.find("textarea");
    editor.clear();
    editor.sendKeys("SELECT name");
    for (String token : List.of("from", "users")) {
      browser.settle();
      assertThat(browser.texts("#next .best button")).containsExactly(token);
      browser.find("#next .best button").click();
    }
    assertThat(editor.getDomProperty("value")).isEqualTo("SELECT name from users ");
    browser.settle();
    assertThat(browser.texts(".tokens span")).containsExactly("select", "name", "from", "users");
    assertThat(browser.texts(".tokens small"))
        .hasSize(4)
        .allMatch(bits -> bits.matches("\\d+\\.\\d"));
    browser.find("#generate .primary").click();
    eventually(
        () ->
            assertThat(browser.texts("#generate .figure pre"))
                .hasSize(3)
                .allMatch(text -> text.startsWith("select name from users")));
    browser.find(".tokens > *").click();
    eventually(() -> assertThat(browser.texts("#neighbours .label")).hasSize(8));
    browser.expect("#score", "The likeliest token there was “select”.");
  }

  @Test
  void quickShortcutsWaitForTheirSuggestionsAndTheDraftIsKept() {
    browser.choose("sql");
    WebElement editor = browser.find("textarea");
    editor.clear();
    editor.sendKeys("SELECT name" + Keys.chord(Keys.CONTROL, Keys.ENTER).repeat(2));
    eventually(
        () -> assertThat(editor.getDomProperty("value")).isEqualTo("SELECT name from users "));
    browser.press("All models");
    browser.find("#comparison");
    browser.driver().navigate().back();
    assertThat(browser.find("textarea").getDomProperty("value"))
        .isEqualTo("SELECT name from users ");
  }

  @Test
  void showsATransformersAttention() {
    browser.choose("attentive");
    eventually(
        () ->
            assertThat(browser.texts("#attention th[scope=row]"))
                .containsExactly("<s>", "select", "count", "(", "*", ")", "from"));
    assertThat(browser.texts("#attention option"))
        .containsExactly("Layer 1, head 1", "Layer 1, head 2");
    browser.find("#attention th button").sendKeys(Keys.ENTER);
    assertThat(browser.texts("#attention .readout li")).containsExactly("<s>100.0%");
  }

  @Test
  void aFormPredictsAndMarkupStaysText() {
    browser.choose(MARKUP);
    WebElement weight = browser.find("#fields input[type=number]");
    assertThat(browser.texts("#fields .field > span:first-child"))
        .containsExactly("weight", MARKUP, "born", "tags");
    for (Map.Entry<String, String> kind : Map.of("3", "cat", "38", MARKUP).entrySet()) {
      weight.clear();
      weight.sendKeys(kind.getKey());
      browser.settle();
      assertThat(browser.texts(".verdict")).containsExactly(kind.getValue());
      assertThat(browser.texts("#drivers .label")).hasSize(4).startsWith("weight");
    }
    browser.press("All models");
    eventually(
        () ->
            assertThat(browser.texts("#comparison a"))
                .containsExactlyInAnyOrder(MARKUP, "attentive", "digits", "sql"));
    assertThat(browser.texts("main img")).isEmpty();
  }

  @Test
  void anEmptyDatabaseOffersADemoWhoseCurvesMove(@TempDir Path folder) {
    var watched = new Semaphore(0);
    BiConsumer<Sqlgrad, Listener> demo =
        (db, unused) -> {
          db.query("CREATE TABLE t AS SELECT 'a b c' AS text");
          Listener waiting =
              new Listener() {
                @Override
                public void epochEnded(Row run, int epochs) {
                  watched.acquireUninterruptibly();
                }
              };
          db.train("demo_sql").from("t").text("text").epochs(2).listener(waiting).run();
        };
    String location = folder.resolve("empty.duckdb").toString();
    try (var empty =
        new Studio(
            new Studio.Setup(() -> Sqlgrad.open(location), List.of(), Map.of("demo_sql", demo)),
            Guard.of("127.0.0.1", List.of(), null),
            0)) {
      // Without the token, as a bookmark has it.
      browser.driver().get(empty.address().replaceFirst("#.*", ""));
      browser.expect("#comparison", "There are none yet.");
      browser.find("#demo_sql button").click();
      for (int epoch : List.of(1, 2)) {
        eventually(() -> assertThat(browser.texts("#epochs tbody tr")).hasSize(epoch));
        browser.find("#loss .training circle");
        watched.release();
      }
      eventually(() -> assertThat(browser.texts("#layers tbody tr")).hasSize(3));
      browser.driver().get("about:blank");
    }
  }
}
