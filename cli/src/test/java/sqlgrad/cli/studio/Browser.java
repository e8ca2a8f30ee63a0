package sqlgrad.cli.studio;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.interactions.PointerInput;

/** Headless Chromium, with the few things that a person does in it. */
final class Browser implements AutoCloseable {
  private final ChromeDriver driver;

  Browser(Path downloads) {
    var options = new ChromeOptions().setBinary(onPath("chromium").orElseThrow());
    options.addArguments(
        "--headless",
        "--window-size=1280,1000",
        "--lang=en-US",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-dev-shm-usage");
    options.setExperimentalOption(
        "prefs", Map.of("download.default_directory", downloads.toString()));
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    var service =
        new ChromeDriverService.Builder()
            .usingDriverExecutable(onPath("chromedriver").orElseThrow())
            .build();
    driver = new ChromeDriver(service, options);
  }

  static boolean isInstalled() {
    return onPath("chromium").isPresent() && onPath("chromedriver").isPresent();
  }

  private static Optional<File> onPath(String program) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
        .map(folder -> new File(folder, program))
        .filter(File::canExecute)
        .findFirst();
  }

  ChromeDriver driver() {
    return driver;
  }

  WebElement find(String selector) {
    eventually(
        () -> assertThat(driver.findElements(By.cssSelector(selector))).as(selector).isNotEmpty());
    return driver.findElement(By.cssSelector(selector));
  }

  List<String> texts(String selector) {
    Object texts =
        driver.executeScript(
            "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)",
            selector);
    return ((List<?>) texts).stream().map(String::valueOf).toList();
  }

  void choose(String model) {
    choose("#model", model);
  }

  void choose(String menu, String text) {
    eventually(() -> assertThat(texts(menu + " option")).contains(text));
    driver
        .findElements(By.cssSelector(menu + " option"))
        .get(texts(menu + " option").indexOf(text))
        .click();
  }

  /** Presses the button, link or summary that has this text, by keyboard. */
  void press(String text) {
    By path = By.xpath("//*[self::a or self::button or self::summary][.='" + text + "']");
    eventually(
        () -> assertThat(driver.findElements(path)).as(text).anyMatch(WebElement::isDisplayed));
    driver.findElements(path).stream()
        .filter(WebElement::isDisplayed)
        .findFirst()
        .orElseThrow()
        .sendKeys(Keys.ENTER);
  }

  /** The control of the field that has this name. */
  WebElement field(String name) {
    By path = By.xpath("//label[span[1]='" + name + "']//*[self::input or self::select]");
    eventually(() -> assertThat(driver.findElements(path)).as(name).isNotEmpty());
    return driver.findElement(path);
  }

  void type(String field, String text) {
    field(field).sendKeys(Keys.chord(Keys.CONTROL, "a"), text, Keys.TAB);
  }

  /** Waits until the elements hold these texts between them. */
  void expect(String selector, String... parts) {
    eventually(() -> assertThat(String.join(" ", texts(selector))).as(selector).contains(parts));
  }

  /** Slides a finger across an element, from and to so many pixels right of its middle. */
  void swipe(String selector, int from, int to) {
    WebElement element = find(selector);
    driver.executeScript("arguments[0].scrollIntoView({block: 'center'})", element);
    new Actions(driver, Duration.ofMillis(50))
        .setActivePointer(PointerInput.Kind.TOUCH, "finger")
        .moveToElement(element, from, 0)
        .clickAndHold()
        .moveToElement(element, to, 0)
        .release()
        .perform();
  }

  /** Draws strokes on the pad at some size, with their corner that far from its middle. */
  void draw(double[][] strokes, int size, int left, int top) {
    WebElement pad = find(".pad");
    var hand = new Actions(driver, Duration.ZERO);
    for (double[] stroke : strokes) {
      for (int i = 0; i < stroke.length; i += 2) {
        hand.moveToElement(
            pad, left + (int) (size * stroke[i]), top + (int) (size * stroke[i + 1]));
        if (i == 0) {
          hand.clickAndHold();
        }
      }
      hand.release();
    }
    hand.perform();
  }

  /** Waits until no panel is asking the database. */
  void settle() {
    eventually(() -> assertThat(texts("[aria-busy=true]")).isEmpty());
  }

  static void eventually(Runnable assertion) {
    for (long deadline = System.nanoTime() + Duration.ofSeconds(30).toNanos();
        ;
        LockSupport.parkNanos(50_000_000)) {
      try {
        assertion.run();
        return;
      } catch (AssertionError | StaleElementReferenceException e) {
        if (System.nanoTime() > deadline) {
          throw e;
        }
      }
    }
  }

  @Override
  public void close() {
    driver.quit();
  }
}
