package sqlgrad.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileUtil;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import sqlgrad.sql.Name;
import sqlgrad.sql.Row;
import sqlgrad.sql.Sql;

/**
 * Local Spark with an empty warehouse. Spark cannot update or delete rows, so a test's own tables
 * are made and changed in DuckDB, and written to the warehouse each time.
 */
abstract class OnSpark implements Fixture {
  private static final Pattern CHANGE =
      Pattern.compile(
          "(?s)(?:CREATE (?:TABLE|VIEW)|INSERT INTO|UPDATE|DELETE FROM|(?:ALTER|DROP) TABLE) (\\w+|(?:\"[^\"]*\")+).*");

  /** The tests' tables are tiny, and so are quicker to interpret than to compile for. */
  static final String SMALL =
      "&spark.sql.shuffle.partitions=1&spark.sql.adaptive.enabled=false&spark.sql.codegen.factoryMode=NO_CODEGEN";

  static Sqlgrad duckdb;

  @TempDir Path warehouse;
  private Sqlgrad db;

  @BeforeEach
  void open() {
    duckdb = duckdb == null ? Sqlgrad.open("jdbc:duckdb:") : duckdb;
  }

  @AfterEach
  void close() {
    if (db != null) {
      db.close();
    }
    duckdb.models().stream()
        .map(row -> row.text("model"))
        .distinct()
        .forEach(model -> duckdb.model(model).drop());
    duckdb
        .query(
            "SELECT table_name AS name, table_type FROM information_schema.tables WHERE table_name NOT LIKE 'nn_%'")
        .forEach(
            row ->
                duckdb.query(
                    "DROP "
                        + row.text("table_type").replace("BASE ", "")
                        + " "
                        + Name.of(row.text("name")).quoted()));
  }

  @Override
  public Sqlgrad db() {
    db = db == null ? Sqlgrad.open(location()) : db;
    return db;
  }

  public String location() {
    return withDefaults() + SMALL;
  }

  String withDefaults() {
    return "spark:local[2]?warehouse=" + warehouse;
  }

  public void whileClosed(Executable work) throws Throwable {
    work.execute();
  }

  @Override
  public List<Row> query(String template, Object... arguments) {
    Matcher change = CHANGE.matcher(Sql.of(template, arguments).toString());
    if (!change.matches()) {
      return Fixture.super.query(template.replaceAll("ARRAY\\[([^]]*)]", "array($1)"), arguments);
    }
    duckdb.query(change.group());
    publish(Name.parse(change.group(1)));
    return List.of();
  }

  private void publish(Name table) {
    File folder = warehouse.resolve(table.last()).toFile();
    FileUtil.fullyDelete(folder);
    if (!duckdb.hasTable(table.quoted())) {
      return;
    }
    var schema = new StructType();
    for (Row column : duckdb.query("DESCRIBE " + table.quoted())) {
      String type =
          column
              .text("column_type")
              .replace("VARCHAR", "STRING")
              .replace("TIMESTAMP", "TIMESTAMP_NTZ")
              .replace("\"NULL\"", "INT")
              .replaceFirst("(.*)\\[]", "ARRAY<$1>");
      var key = new MetadataBuilder();
      if ("PRI".equals(column.get("key"))) {
        key.putString("sqlgrad.keyOf", table.last());
      }
      schema = schema.add(column.text("column_name"), DataType.fromDDL(type), true, key.build());
    }
    assertThat(folder.mkdir()).isTrue();
    duckdb
        .engine()
        .database()
        .execute(
            Sql.of(
                "COPY {} TO {} (KV_METADATA {'org.apache.spark.sql.parquet.row.metadata': {}})",
                table,
                folder + "/rows.parquet",
                schema.json()));
  }
}
