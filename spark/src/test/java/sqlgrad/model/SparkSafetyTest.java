package sqlgrad.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sqlgrad.model.option.IfExists;
import sqlgrad.sql.Rows;

/** On Spark, nothing of a user's is shown, lost or answered wrongly unasked. */
@Tag(Fixture.SLOW)
class SparkSafetyTest extends OnSpark {
  private final TableContract other = () -> duckdb;

  @TempDir Path folder;

  @BeforeEach
  void createDatabase() {
    db().query("CREATE DATABASE crm LOCATION '" + folder.resolve("crm") + "'");
  }

  @AfterEach
  void dropDatabase() {
    db().query("DROP DATABASE crm CASCADE");
  }

  private Model imported(Training training) {
    training.run().export(folder.resolve("model"));
    return db().importModel(folder.resolve("model"), null, true);
  }

  private void load(String table, String csv) throws IOException {
    db().load(table, List.of(Files.writeString(folder.resolve("rows.csv"), csv)), null, true);
  }

  @Test
  void noSettingChangesAResult() {
    other.customers(40);
    query("UPDATE customers SET id = id"); // Copies it to the warehouse.
    Model model = imported(other.churn());
    String probe =
        """
        SELECT 'a\\\\b', '${x}', "text", 1e0 / 3, CAST(TIMESTAMP '2025-01-01 00:00:00' AS BIGINT), 1 AS `order`,
          CAST(array(1, NULL) AS STRING), (SELECT stddev(1))
        """;
    Rows probed = db().query(probe);
    model.predictInto("customers", "before", IfExists.FAIL);
    for (String setting :
        List.of(
            "session.timeZone = Asia/Tokyo",
            "ansi.doubleQuotedIdentifiers = true",
            "ansi.enforceReservedKeywords = true",
            "caseSensitive = true",
            "parser.escapedStringLiterals = true",
            "parser.quotedRegexColumnNames = true",
            "variable.substitute = true",
            "timestampType = TIMESTAMP_NTZ",
            "groupByOrdinal = false",
            "operatorPipeSyntaxEnabled = false",
            "legacy.castComplexTypesToString.enabled = true",
            "legacy.exponentLiteralAsDecimal.enabled = true",
            "legacy.statisticalAggregate = true")) {
      db().query("SET spark.sql." + setting);
    }

    assertThat(db().query(probe)).isEqualTo(probed);
    model.predictInto("customers", "after", IfExists.FAIL);
    assertThat(query("SELECT * FROM after"))
        .hasSize(40)
        .containsExactlyInAnyOrderElementsOf(query("SELECT * FROM before"));
    assertThat(db().query("SET spark.sql.shuffle.partitions").only().text("value")).isEqualTo("1");
    try (Sqlgrad lax = Sqlgrad.open(location() + "&spark.sql.files.ignoreCorruptFiles=true")) {
      refusal(() -> lax.query("SELECT 1"))
          .hasMessageStartingWith("spark.sql.files.ignoreCorruptFiles could change a result");
    }
  }

  @Test
  void loadingAgainKeepsATableAndNoneOfItsOldPartitions() throws IOException {
    db().query(
            "CREATE TABLE crm.pay (id INT, site STRING, pay INT) USING orc PARTITIONED BY (site) TBLPROPERTIES ('team' = 'hr')");
    load("crm.pay", "site,pay\nnorth,1\nsouth,2\n");
    db().query("SET spark.sql.sources.partitionOverwriteMode = dynamic");
    load("crm.pay", "site,pay\nnorth,3\n");
    refusal(() -> load("crm.pay", "site,pay\nnorth,3.5\n"))
        .hasMessageContainingAll("\"pay\" has another type", "lose its partitioning, properties");
    refusal(() -> load("crm.pay", "site,tax\nnorth,3\n"))
        .hasMessageContaining("it has no column \"tax\"");

    assertThat(column("SELECT pay FROM crm.pay")).containsExactly(3);
    assertThat(db().query("SHOW CREATE TABLE crm.pay").only().text("createtab_stmt"))
        .contains("USING orc", "PARTITIONED BY (site)", "'team' = 'hr'");

    db().query(
            "CREATE TABLE crm.dynamic (id INT, site STRING) USING orc OPTIONS (partitionOverwriteMode 'dynamic') PARTITIONED BY (site)");
    refusal(() -> load("crm.dynamic", "site\nnorth\n"))
        .hasMessageContaining("old rows could remain");
    db().query("CREATE VIEW crm.shown AS SELECT * FROM crm.pay");
    refusal(() -> load("crm.shown", "site,pay\nnorth,4\n")).hasMessageContaining("is a view");
  }

  @Test
  void aNewLocalWarehouseIsPrivate() throws IOException {
    Sqlgrad.open("spark:local[2]?warehouse=" + folder.resolve("new")).close();
    assertThat(Files.getPosixFilePermissions(folder.resolve("new")))
        .isEqualTo(PosixFilePermissions.fromString("rwx------"));
  }

  @Test
  void predictionsNeverReplaceWhatTheirSourceReads() throws IOException {
    points(20);
    Model model = imported(other.classifier("m"));
    db().query(
            "CREATE TABLE crm.points USING parquet PARTITIONED BY (label) AS SELECT * FROM points");
    db().query("CREATE VIEW crm.few AS SELECT * FROM crm.points WHERE id < 5");
    db().query(
            "CREATE TEMP VIEW matched AS SELECT * FROM points WHERE id IN (SELECT id FROM crm.few)");
    Path link = Files.createSymbolicLink(folder.resolve("link"), folder.resolve("crm/points"));
    for (String source :
        List.of("crm.few", "matched", folder + "/crm/points/label=x", link + "/")) {
      refusal(() -> model.predictInto(source, "crm.points", IfExists.REPLACE))
          .hasMessageStartingWith("replacing crm.points would destroy rows");
    }
    Path csv = Files.writeString(warehouse.resolve("points/_more.csv"), "v\n\"[1, 2, 3]\"\n");
    for (String source : List.of("matched", warehouse + "/points/rows.parquet", csv.toString())) {
      refusal(() -> model.predictInto(source, "points", IfExists.REPLACE))
          .hasMessageStartingWith("replacing points would destroy rows");
    }

    model.predictInto("crm.few", "points", IfExists.REPLACE);
    assertThat(number("SELECT count(*) FROM points")).isEqualTo(4);
    assertThat(number("SELECT count(*) FROM crm.points")).isEqualTo(20);
  }
}
