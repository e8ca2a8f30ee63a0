package sqlgrad.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import sqlgrad.cli.Page.Example;

/** Follows each page of the manual as a reader would. -Dpage=audit follows only that one. */
class ManualTest {
  /** The examples of a page in which a pattern is found. */
  private record Exclusion(String page, String pattern, String reason) {
    boolean covers(Page on, Example example) {
      return on.name().equals(page) && Pattern.compile(pattern).matcher(example.code()).find();
    }
  }

  /** A sqlgrad command among these still has its options parsed. */
  private static final List<Exclusion> NOT_RUN =
      List.of(
          new Exclusion("README.md", "^mvn verify", "it is what runs this test"),
          new Exclusion(
              "install.md", "^(mvn|cp|java) ", ".ci/run tries the jar, which is built later"),
          new Exclusion("java.md", "^mvn ", "it writes to the local Maven repository"),
          new Exclusion("--help", "^sqlgrad demo$", "slow, and run for README.md"),
          new Exclusion("--help", "^sqlgrad check$", "slow, and run by TrainingContract"),
          new Exclusion("cookbook.md", "", "LanguageContract and TeachingContract run it"),
          new Exclusion("cookbook-tsql.md", "", "LanguageContract runs it, given a SQL Server"),
          new Exclusion("sqlserver.md", "sqlserver://|--from|sqlcmd|EXEC", "it needs SQL Server"),
          new Exclusion("spark.md", "spark:|hdfs:|^sqlgrad import|^mvn ", "it needs a cluster"),
          new Exclusion("lifecycle.md", "cron\\.schedule", "it needs pg_cron"),
          new Exclusion("benchmarks.md", "^python3 bench/", "a benchmark"));

  /** They suit any engine, and PostgreSQL trains tiny models sooner. Others start on DuckDB. */
  private static final Set<String> ON_POSTGRES =
      Set.of(
          "--help", "audit.md", "decisions.md", "language-models.md", "tables.md", "training.md");

  private static Shop shop;
  private static Terminal terminal;

  @BeforeAll
  static void open(@TempDir Path files, @TempDir Path desk) throws Exception {
    shop = new Shop(files);
    terminal = new Terminal(shop, desk);
  }

  @AfterAll
  static void close() throws Exception {
    terminal.close();
    shop.close();
  }

  static Stream<Named<Page>> pages() throws IOException {
    return Page.all().stream()
        .filter(page -> page.name().startsWith(System.getProperty("page", "")))
        .filter(page -> !page.examples().stream().allMatch(example -> excluded(page, example)))
        .map(page -> Named.of(page.name(), page));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("pages")
  @Timeout(600)
  void everyExampleRuns(Page page) throws Exception {
    List<String> commands = new ArrayList<>();
    commands.add(setUp(page));
    for (Example example : page.examples()) {
      boolean parsed = example.code().startsWith("sqlgrad ");
      commands.add(
          !excluded(page, example)
              ? command(example)
              : parsed ? "MODE=parse " + example.code() : ":");
    }
    for (String tool : List.of("psql", "curl")) {
      assumeTrue(
          commands.stream().noneMatch(command -> command.contains(tool + " ")) || isOnPath(tool),
          tool + " is not on the PATH");
    }
    List<String> outputs = terminal.run(commands);
    for (int n = 0; n < page.examples().size(); n++) {
      if (!excluded(page, page.examples().get(n))) {
        verify(page.examples().get(n), outputs.get(n + 1));
      }
    }
  }

  @Test
  void everyExclusionIsStillNeeded() throws IOException {
    List<Page> pages = Page.all();
    assertThat(NOT_RUN)
        .allMatch(
            exclusion ->
                pages.stream()
                    .anyMatch(
                        page ->
                            page.examples().stream()
                                .anyMatch(example -> exclusion.covers(page, example))));
  }

  /**
   * The life of a model is followed by a role that may create objects in one schema, and no more.
   */
  private static String setUp(Page page) {
    if (!page.name().equals("lifecycle.md")) {
      return ON_POSTGRES.contains(page.name()) ? "export SQLGRAD_DB=$POSTGRES" : ":";
    }
    return """
        export SQLGRAD_DB=$POSTGRES
        psql -X "$POSTGRES" -c 'GRANT USAGE, CREATE ON SCHEMA ml TO %1$s; REVOKE CREATE ON SCHEMA public FROM PUBLIC; REVOKE TEMPORARY ON DATABASE %1$s FROM PUBLIC'
        sqlgrad sql install --engine postgres --schema ml >install.sql
        export PGOPTIONS='-c role=%1$s -c search_path=ml'
        psql -X -v ON_ERROR_STOP=1 "$POSTGRES" -f install.sql"""
        .formatted(shop.name);
  }

  private static boolean excluded(Page page, Example example) {
    return NOT_RUN.stream().anyMatch(exclusion -> exclusion.covers(page, example));
  }

  /** The example as a shell command, with the test's own server, port and role. */
  private static String command(Example example) {
    String code =
        example
            .code()
            .replace("postgres://ann@db.example.com/shop", "\"$POSTGRES\"")
            .replace("8484", terminal.port)
            .replace("TO reader", "TO " + shop.name);
    assertThat(code)
        .as("an example that is run")
        .doesNotContainPattern("://(?!127.0.0.1:" + terminal.port + ")");
    String quoted = "'" + code.replace("'", "'\\''") + "'";
    return switch (example.language()) {
      case "sh" -> code;
      // A pipe, because a CALL that commits must be sent by itself.
      case "sql" ->
          "if [ -z \"$SQLGRAD_DB\" ]; then sqlgrad query %1$s; else echo %1$s | psql -X -v ON_ERROR_STOP=1 \"$SQLGRAD_DB\"; fi"
              .formatted(quoted);
      case "java" ->
          "echo %s >Example.java; java -XX:TieredStopAtLevel=1 Example.java".formatted(quoted);
      // A dependency, which must name what this build makes.
      case "xml" ->
          "echo %s | grep -F \"$(grep -m 1 -o '<version>.*' '%s')\""
              .formatted(quoted, Page.ROOT.resolve("pom.xml"));
      default ->
          throw new AssertionError("cannot run a block of " + example.language() + ":\n" + code);
    };
  }

  /** A query gives rows. Shown lines are printed in order, but for numbers, spacing and "...". */
  private static void verify(Example example, String output) {
    if (example.language().equals("sql") && example.code().contains("SELECT ")) {
      assertThat(output)
          .as(example.code())
          .doesNotContain("(0 rows)")
          .doesNotContainPattern("(?m)^[- ]+\n\\z");
    }
    String lines =
        Stream.of(stable(example.shown()).split("\n|\\.\\.\\."))
            .map(String::strip)
            .map(Pattern::quote)
            .collect(joining(".*?", "(?s)", ""));
    assertThat(stable(output)).as(example.code()).containsPattern(lines);
  }

  private static String stable(String text) {
    return text.replaceAll("-?\\b\\d+([.,]\\d+)*([eE]-?\\d+)?\\b", "0")
        .replaceAll("-+", "-")
        .replaceAll(" +", " ");
  }

  private static boolean isOnPath(String tool) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .anyMatch(folder -> Files.isExecutable(Path.of(folder, tool)));
  }
}
