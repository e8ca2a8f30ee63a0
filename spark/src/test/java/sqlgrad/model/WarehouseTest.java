package sqlgrad.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileUtil;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import sqlgrad.engine.Lease;
import sqlgrad.engine.Script;
import sqlgrad.model.option.IfExists;
import sqlgrad.sql.Rows;

/** What is kept in a warehouse, and what is read from paths and the catalog. */
class WarehouseTest extends OnSpark {
  private final TableContract other = () -> duckdb;

  @TempDir Path folder;

  private Model imported(Training training) {
    training.replace(true).run().export(folder.resolve("model"));
    return db().importModel(folder.resolve("model"), null, true);
  }

  private Path only(Path parent) throws IOException {
    try (Stream<Path> entries = Files.list(parent)) {
      return assertThat(entries.toList()).hasSize(1).actual().get(0);
    }
  }

  @Test
  void aCrashInACommitLeavesTheOneBeforeAndFreesTheModel() throws IOException {
    other.points(20);
    Rows expected = imported(other.classifier("m")).predict(1, 2, 3);
    Path home = only(warehouse.resolve("nn_models"));
    String claim;
    Lease lease = db().engine().lease("m");
    try (lease;
        Stream<Path> entries = Files.list(home)) {
      claim =
          entries
              .map(entry -> entry.getFileName().toString())
              .filter(entry -> entry.startsWith("claim"))
              .findFirst()
              .orElseThrow();
    }
    Files.createFile(
        home.resolve(claim.replace("." + ProcessHandle.current().pid() + "-", ".99999999-")));
    Files.writeString(
        Files.createDirectory(home.resolve("000000000009-torn")).resolve("nn_name.parquet"),
        "PAR1");

    try (Sqlgrad next = Sqlgrad.open(location())) {
      assertThat(next.model("m").predict(1, 2, 3)).isEqualTo(expected);
      next.importModel(folder.resolve("model"), null, true);
    }
    assertThat(only(home).getFileName().toString()).startsWith("000000000010-");
  }

  @Test
  void aClaimFromAnotherMachineHoldsUntilItExpires() throws IOException {
    other.points(20);
    Model model = imported(other.classifier("m"));
    Path claim =
        Files.createFile(only(warehouse.resolve("nn_models")).resolve("claim.elsewhere.1-a.b"));
    refusal(model::drop).hasMessageContaining("being trained");

    assertThat(claim.toFile().setLastModified(1)).isTrue();
    model.drop();
    assertThat(warehouse.resolve("nn_models")).isEmptyDirectory();
  }

  @Test
  void aReaderGetsTheOldAnswerOrTheNewDuringReplace() {
    other.points(20);
    Set<Rows> whole =
        Set.of(
            imported(other.classifier("m")).predict(1, 2, 3),
            imported(other.classifier("m").hidden(2)).predict(1, 2, 3));
    try (Sqlgrad reader = Sqlgrad.open(location())) {
      var replacing =
          CompletableFuture.runAsync(
              () -> IntStream.range(0, 11).forEach(turn -> db().model("m").rollBack()));
      while (!replacing.isDone()) {
        assertThat(reader.model("m").predict(1, 2, 3)).isIn(whole);
      }
      replacing.join();
      assertThat(reader.model("m").card().text("shape")).isEqualTo("3-8-3");
    }
  }

  @ParameterizedTest
  @EnumSource
  void anOldWarehouseAnswersAsItDid(ReleasedFormat format) throws IOException {
    try (InputStream zip = getClass().getResourceAsStream(format.resource("warehouse.zip"))) {
      FileUtil.unZip(zip, warehouse.toFile());
    }
    format.verifyExported(this);
  }

  @Test
  void aNewerFormatIsRefusedAndUninstallSparesTables() throws IOException {
    points(20);
    imported(other.classifier("m"));
    refusal(() -> Installation.uninstall(location(), null, false))
        .hasMessageContaining("holds the model");
    Path format = only(only(warehouse.resolve("nn_models"))).resolve("nn_format.parquet");
    other.query("COPY (SELECT {} AS format) TO {}", Script.FORMAT + 1, format.toString());
    refusal(() -> Sqlgrad.open(location())).hasMessageContaining("stored by a newer sqlgrad");

    other.query("COPY (SELECT {} AS format) TO {}", Script.FORMAT, format.toString());
    assertThat(Installation.uninstall(location(), null, true)).isTrue();
    assertThat(only(warehouse)).hasFileName("points");
  }

  @Test
  void whatItDoesNotDoIsRefusedByName() {
    points(20);
    Model model = imported(other.classifier("m"));
    refusal(() -> languageModel("l", "a b").run())
        .hasMessageStartingWith("a language model does not train on Spark");
    refusal(() -> classifier("big").hidden(2000, 2000).run())
        .hasMessageEndingWith("the limit on Spark is 2,000,000.");
    refusal(() -> model.createView("points", "risk"))
        .hasMessageStartingWith("--view does not run on Spark");
    refusal(() -> query("SELECT * FROM nn_predict('m', array(1, 2, 3))"))
        .hasMessageStartingWith("nn_predict is not a function on Spark");
    refusal(() -> model.inserts(Dialect.SPARK, line -> {}))
        .hasMessageStartingWith("there are no SQL scripts for Spark");
    refusal(() -> db().query("DELETE FROM nn_name"));
    refusal(() -> db().query("INSERT INTO nn_follow VALUES ('m', 'a', 'b')"));
    refusal(() -> Sqlgrad.open("spark://host"))
        .hasMessageStartingWith("the Spark address is malformed");
  }

  @Test
  void aFolderOfCsvFilesScoresAsOneFileDoes() throws IOException {
    var text = new StringBuilder("zip,size,day,kind,y\n");
    IntStream.range(0, 40)
        .forEach(
            n ->
                text.append(
                    "0%d,%s,2025-01-%02d,%s,%d\n"
                        .formatted(
                            n % 3,
                            n == 5 ? "NA" : n / 4.0,
                            n % 28 + 1,
                            List.of("\"a, \"\"b\"\"\"", "?", " c").get(n % 3),
                            n % 2)));
    Path parts = Files.createDirectory(folder.resolve("parts"));
    String file = Files.writeString(parts.resolve("a.csv"), text).toString();
    Model model = imported(duckdb.train("m").from(file).target("y").epochs(1));

    model.predictInto(file, "one", IfExists.FAIL);
    model.predictInto(parts + "/*.csv", "many", IfExists.FAIL);
    assertThat(query("SELECT * FROM many"))
        .hasSize(40)
        .containsExactlyInAnyOrderElementsOf(query("SELECT * FROM one"));

    Files.writeString(
        parts.resolve("a.csv"),
        "\uFEFF" + text.toString().replaceAll(",(?! \")", ";").replace("\n", "\r\n") + ";;;;\r\n");
    model.predictInto(parts.toString(), "many", IfExists.REPLACE);
    assertThat(query("SELECT * FROM many"))
        .containsExactlyInAnyOrderElementsOf(query("SELECT * FROM one"));

    Files.writeString(parts.resolve("a.csv"), text);
    Files.writeString(parts.resolve("b.csv"), "zip,size,day,kind,y\n01,\"1,5\",2025-01-01,c,0\n");
    model.predictInto(parts.toString(), "many", IfExists.REPLACE);
    assertThat(query("SELECT * FROM many")).hasSize(41);
    refusal(() -> db().train("other").from(parts.toString()).target("y").run())
        .hasMessageStartingWith("column \"size\" of " + parts + " holds values such as 1,5");
    Files.move(parts.resolve("b.csv"), parts.resolve("_b.csv"));
    refusal(() -> model.evaluate(parts.toString())).hasMessageStartingWith("Spark would skip");
    refusal(() -> model.evaluate(parts + "/*.parquet")).hasMessageStartingWith("there is no file");
  }

  @Test
  void readsAndWritesTheCatalogsTables() {
    points(20);
    Model model = imported(other.classifier("m"));
    db().query("CREATE DATABASE crm LOCATION '" + folder.resolve("crm") + "'");
    try {
      db().query("CREATE TABLE crm.points USING orc AS SELECT * FROM points");
      model.predictInto("CRM.points", "crm.scored", IfExists.FAIL);
      model.predictInto("crm.points", "crm.scored", IfExists.APPEND);
      assertThat(number("SELECT count(*) FROM crm.scored")).isEqualTo(40);
      model.predictInto("crm.points", "crm.scored", IfExists.REPLACE);
      assertThat(number("SELECT count(*) FROM crm.scored")).isEqualTo(20);
      db().query(
              "CREATE TABLE crm.narrow USING orc AS SELECT CAST(id AS TINYINT) AS id, * EXCEPT (id) FROM crm.scored");
      db().query(
              "CREATE TABLE crm.large USING orc AS SELECT id + 1000 AS id, v, label FROM points");
      refusal(() -> model.predictInto("crm.large", "crm.narrow", IfExists.REPLACE))
          .hasMessageContaining("overflow");
      assertThat(number("SELECT sum(id) FROM crm.narrow")).isEqualTo(210);
      model.predictInto("points", "crm.points", IfExists.REPLACE);
      assertThat(number("SELECT count(probability) FROM crm.points")).isEqualTo(20);
    } finally {
      db().query("DROP DATABASE crm CASCADE");
    }
    assertThat(db().query("SHOW TABLES").where("tableName", "points").list()).hasSize(1);
    refusal(() -> db().query("CREATE TABLE points AS SELECT 1 AS a"))
        .hasMessage("table points already exists.");
    for (String fleeting : List.of("(a INT)", "USING csv AS SELECT 1 AS a")) {
      refusal(() -> db().query("CREATE TABLE t " + fleeting))
          .hasMessageStartingWith("without a metastore");
    }
    db().query("DROP TABLE points");
    assertThat(db().hasTable("points")).isFalse();
  }
}
