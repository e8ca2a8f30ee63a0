package sqlgrad.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandsTest {
  @TempDir Path folder;
  private Cli cli;

  @BeforeEach
  void open() {
    cli = new Cli(folder.resolve("test.duckdb").toString());
  }

  @Test
  @Tag("slow")
  void theDemoRunsTwiceAndLearnsTheCorpus() {
    Cli.Result first = cli.run("demo");
    assertThat(first.out())
        .contains("customers", "select ", "probability_yes")
        .isEqualTo(cli.out("demo"));
    assertThat(first.err().lines().filter(line -> line.startsWith("epoch"))).hasSizeBetween(4, 7);
    String right =
        cli.out(
            "query", "SELECT avg((prediction = churned)::INT) FROM demo_risk", "--format", "csv");
    assertThat(Double.parseDouble(right.lines().toList().get(1))).isGreaterThan(0.85);
    String perplexity =
        cli.out(
            "query",
            "SELECT exp(loss) FROM nn_run WHERE model = 'demo_sql' AND epoch = 60",
            "--format",
            "csv");
    assertThat(Double.parseDouble(perplexity.lines().toList().get(1))).isLessThan(1.7);
    assertThat(first.out().lines().filter(line -> line.startsWith("select ")))
        .hasSize(5)
        .allSatisfy(
            query ->
                assertThat(
                        cli.out(
                            "query", "SELECT json_serialize_sql($$" + query + "$$) ->> 'error'"))
                    .contains("false"));
    assertThat(
            cli.out(
                "next", "demo_sql", "select * from orders order", "--top", "1", "--format", "csv"))
        .contains(",by,");
    assertThat(cli.out("generate", "demo_sql", "DELETE", "--temperature", "0"))
        .contains("delete from ");
  }

  @Test
  void anAuditFailsUntilItsShapesAreAccepted() throws IOException {
    String usual =
        Files.writeString(
                folder.resolve("usual.sql"), "SELECT a FROM t WHERE b = 1\nSELECT b FROM t")
            .toString();
    String today =
        Files.writeString(folder.resolve("today.sql"), "select a from t where b = 9; DROP TABLE t")
            .toString();
    cli.out(
        "train",
        "m",
        "--from",
        usual,
        "--lines",
        "--text",
        "text",
        "--hidden",
        "4",
        "--epochs",
        "2");
    Cli.Result failed = cli.run("audit", "m", "--from", today, "--fail-on-unusual");
    assertThat(failed.status()).isEqualTo(3);
    assertThat(failed.err()).startsWith("1 of 2 shapes are unusual");
    cli.out("audit", "m", "--from", today, "--accept");
    assertThat(cli.out("audit", "m", "--from", today, "--fail-on-unusual"))
        .contains("drop table t");
    assertThat(cli.out("score", "m", "-- why\nSELECT a", "--format", "csv")).hasLineCount(4);
    assertThat(cli.out("neighbors", "m", "a", "--top", "2", "--format", "csv")).hasLineCount(3);
    assertThat(cli.out("analogy", "m", "a", "b", "t", "--min-freq", "2", "--format", "csv"))
        .hasLineCount(3);
  }

  @Test
  void driftFailsUnlessItsColumnIsExcluded() {
    String rows =
        "SELECT i %% 7 AS days, %d * (i %% 10) AS spend, i %% 7 < 2 AS gone FROM range(210) AS r (i)";
    cli.out("train", "m", "--from", rows.formatted(1), "--target", "gone", "--epochs", "1");
    cli.out("drift", "m", "--from", rows.formatted(1), "--fail-on-drift");
    assertThat(cli.out("drift", "m", "--from", rows.formatted(100), "--format", "csv"))
        .containsPattern("spend,.*,true");
    assertThat(cli.run("drift", "m", "--from", rows.formatted(100), "--fail-on-drift").status())
        .isEqualTo(3);
    cli.out(
        "drift",
        "m",
        "--from",
        rows.formatted(100),
        "--fail-on-drift",
        "--exclude",
        "spend,prediction");
    assertThat(cli.run("drift", "m", "--from", rows.formatted(1), "--exclude", "spent").status())
        .isEqualTo(2);
  }

  @Test
  void aFileIsScoredInItsOwnOrderAndExplained() throws IOException {
    var csv = new StringBuilder("size,big\n");
    for (int i = 40; i > 0; i--) {
      csv.append(i).append(".5,").append(i > 20 ? "Yes" : "No").append('\n');
    }
    String file = Files.writeString(folder.resolve("sizes.csv"), csv).toString();
    assertThat(cli.run("train", "m", "--from", file, "--target", "big", "--epochs", "15").err())
        .contains("Task: classify", "binned by quantile");
    assertThat(cli.out("predict", "m", "--from", file, "--format", "csv"))
        .startsWith("size,big,prediction,probability,probability_No,probability_Yes\n40.5,Yes,Yes,")
        .containsPattern("\n1.5,No,No,.*\n$");
    assertThat(cli.out("evaluate", "m", "--from", file)).contains("auc", "actual \\ predicted");
    assertThat(cli.out("explain", "m", "--from", file, "--overall", "--format", "csv"))
        .startsWith("column,importance\nsize,");
  }

  @Test
  void theLifeOfAClassifier() {
    cli.out(
        "query",
        "CREATE TABLE t AS SELECT [i % 2, 1 - i % 2] AS v, i % 2 AS y FROM range(40) AS r (i)");
    Cli.Result trained =
        cli.run("train", "m", "--from", "t", "--target", "y", "--hidden", "4,3", "--epochs", "2");
    assertThat(trained.err()).containsPattern("epoch 2/2  loss \\d\\.\\d{4}  validation accuracy");
    assertThat(trained.out()).contains("2-4-3-2").isEqualTo(cli.out("models"));
    assertThat(cli.out("evaluate", "m", "--from", "t", "--format", "json"))
        .startsWith("[{\"metric\":\"rows\",\"value\":40},");
    assertThat(cli.out("show", "m")).contains("dense_relu", "centred_adam", "elapsed_ms");
    assertThat(cli.out("sql", "step", "m")).contains("WITH RECURSIVE");
    cli.out("drop", "m");
    assertThat(cli.out("models", "--format", "json")).isEqualTo("[]\n");
  }

  @Test
  void aModelIsResumedRolledBackMovedAndUninstalled() {
    cli.out(
        "query", "CREATE TABLE t AS SELECT [i % 2, 1] AS v, i % 2 AS y FROM range(40) AS r (i)");
    cli.out("train", "m", "--from", "t", "--target", "y", "--hidden", "2", "--epochs", "1");
    String first = cli.out("models");
    assertThat(cli.run("train", "m", "--resume", "--epochs", "2").err())
        .contains("on from step 2", "epoch 2/2");
    assertThat(cli.out("rollback", "m")).isEqualTo(first);

    String file = folder.resolve("m.jsonl").toString();
    cli.out("export", "m", file);
    assertThat(new Cli(folder.resolve("other.duckdb").toString()).out("import", file))
        .isEqualTo(first);
    assertThat(cli.out("sql", "model", "m", "--engine", "postgres"))
        .startsWith("BEGIN;")
        .contains("AS REAL[]");
    assertThat(cli.run("uninstall").status()).isEqualTo(1);
    cli.out("uninstall", "--force");
    assertThat(cli.run("uninstall").err()).contains("is not installed");
  }

  @Test
  void aSignalStopsTrainingAndSaysHowToGoOn() throws Exception {
    cli.out(
        "query", "CREATE TABLE t AS SELECT [i % 2, 1] AS v, i % 2 AS y FROM range(40) AS r (i)");
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
    command.addAll(
        List.of(
            "--db",
            cli.database(),
            "train",
            "m",
            "--from",
            "t",
            "--target",
            "y",
            "--epochs",
            "1000000"));
    Process training = new ProcessBuilder(command).start();
    try (BufferedReader err = training.errorReader(UTF_8)) {
      assertThat(err.lines().anyMatch(line -> line.startsWith("epoch 1/"))).isTrue();
      training.toHandle().destroy();
      assertThat(err.lines().toList())
          .last()
          .asString()
          .matches(
              "sqlgrad: interrupted. Model \"m\" keeps its checkpoint from step \\d+; go on with --resume.");
    } finally {
      training.destroyForcibly().waitFor();
    }
    assertThat(cli.out("models")).contains("interrupted");
  }

  @Test
  void theMnistDemoReadsAFolder() throws IOException {
    for (String set : new String[] {"train", "t10k"}) {
      Files.write(
          folder.resolve(set + "-images.idx3-ubyte"),
          ByteBuffer.allocate(20)
              .putInt(0x803)
              .putInt(2)
              .putInt(1)
              .putInt(2)
              .put(new byte[] {99, 0, 0, 99})
              .array());
      Files.write(
          folder.resolve(set + "-labels-idx1-ubyte"),
          ByteBuffer.allocate(10).putInt(0x801).putInt(2).put(new byte[] {3, 4}).array());
    }
    assertThat(
            cli.out(
                "demo", "mnist", "--data", folder.toString(), "--epochs", "20", "--format", "csv"))
        .contains("accuracy,1\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1 | show none                               | there is no model "none".
          1 | train m --from none.csv --text a        | there is no file none.csv.
          1 | query nonsense(                         | Parser Error
          1 | demo mnist --data nowhere               | nowhere has no file train-images-idx3-ubyte.gz.
          2 | train m --from t                        | give either --target
          2 | train m --from t --target y --lr 0      | --lr must be a number above 0.
          2 | train m --from t --target y --hidden 4x | --hidden takes sizes
          2 | train m --target y                      | say what to learn from
          """)
  void failuresAreOneLine(int status, String command, String message) {
    Cli.Result result = cli.run(command.split(" ", -1));
    assertThat(result.status()).isEqualTo(status);
    assertThat(result.out()).isEmpty();
    assertThat(result.err()).startsWith("sqlgrad: " + message).hasLineCount(1);
  }

  @Test
  void textStaysTextInEveryFormat() {
    String query =
        "SELECT '=1+1' AS a, 'x,\"' || chr(27) || chr(10) AS b, -0.123456789e0 AS c, NULL AS d, '-5' AS e, [1, 2] AS f";
    assertThat(cli.out("query", query, "--format", "csv"))
        .isEqualTo("a,b,c,d,e,f\n'=1+1,\"x,\"\"\033\n\",-0.123456789,,-5,\"[1, 2]\"\n");
    assertThat(cli.out("query", query, "--format", "json"))
        .isEqualTo(
            "[{\"a\":\"=1+1\",\"b\":\"x,\\\"\\u001B\\n\",\"c\":-0.123456789,\"d\":null,\"e\":\"-5\",\"f\":[1,2]}]\n");
    assertThat(cli.out("query", query)).endsWith("=1+1  x,\"\\u001b\\n  -0.12346     -5  [1, 2]\n");
  }

  @ParameterizedTest
  @CsvSource({
    "sqlgrad ro, rollback",
    "sqlgrad sql st, step",
    "sqlgrad train m --tar, --target",
    "sqlgrad train m --optimizer mo, momentum"
  })
  void bashCompletes(String typed, String offered) throws Exception {
    Path script = Files.writeString(folder.resolve("completion"), cli.out("completion"));
    String tab =
        "source \"$0\"; COMP_LINE=$1 COMP_WORDS=($1); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _complete_sqlgrad; echo ${COMPREPLY[*]}";
    Process bash = new ProcessBuilder("bash", "-c", tab, script.toString(), typed).start();
    assertThat(bash.getInputStream()).asString(UTF_8).isEqualTo(offered + "\n");
  }

  @Test
  void theBarShowsStepLossSpeedAndTimeLeft() {
    var err = new StringWriter();
    new Progress(new PrintWriter(err), true).stepped(50, 200, 0.5, 640, 75);
    assertThat(err.toString())
        .endsWith("[####            ] step 50/200  loss 0.5000  640 rows/s  1:15 left");
  }
}
