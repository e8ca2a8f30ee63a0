package sqlgrad.cli;

import static java.util.stream.Collectors.joining;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import sqlgrad.engine.postgres.PostgresUrl;
import sqlgrad.model.Listener;
import sqlgrad.model.Sqlgrad;

/** What the manual takes its reader to have: some files, and the same tables on both engines. */
final class Shop implements AutoCloseable {
  private static final int ROWS = 30;

  /** The name of the database that a page uses, and of a role with no rights. */
  final String name = "sqlgrad_" + UUID.randomUUID().toString().replace("-", "");

  private final Path files;
  private final String server = server();

  Shop(Path files) throws IOException, SQLException {
    this.files = files;
    Files.writeString(
        files.resolve("customers.csv"),
        "plan,spend,joined,churned\n"
            + IntStream.range(0, ROWS)
                .mapToObj(
                    n ->
                        "%s,%d.5,2024-01-%02d,%s\n"
                            .formatted(
                                n % 2 == 0 ? "basic" : "pro", n, n + 1, n % 4 == 0 ? "yes" : "no"))
                .collect(joining()));
    Files.copy(
        Page.ROOT.resolve("core/src/test/resources/onnx/torch_relu.onnx"),
        files.resolve("risk.onnx"));
    Files.writeString(
        files.resolve("readings.csv"),
        "a,b,c,d,risk\n" + "1,0,0,2,low\n0,1,0,3,middle\n0,0,1,1,high\n".repeat(4));
    List<String> statements =
        List.of("SELECT count(*) FROM orders", "SELECT name FROM customers WHERE id = 7");
    Files.writeString(files.resolve("queries.csv"), "query\n" + String.join("\n", statements));
    for (String log : List.of("last_month.log", "today.log", "logs/postgresql.log")) {
      Files.createDirectories(files.resolve(log).getParent());
      Files.write(
          files.resolve(log),
          statements.stream()
              .map("2024-01-05 09:00:00.000 UTC [71] ann@shop LOG:  statement: "::concat)
              .toList());
    }
    var images = ByteBuffer.allocate(16 + 10 * 784).putInt(0x803).putInt(10).putInt(28).putInt(28);
    var labels = ByteBuffer.allocate(8 + 10).putInt(0x801).putInt(10);
    for (byte digit = 0; digit < 10; digit++) {
      images.put(16 + 785 * digit, Byte.MAX_VALUE);
      labels.put(digit);
    }
    gzip(MnistFiles.TRAIN_IMAGES, images.array());
    gzip(MnistFiles.TRAIN_LABELS, labels.array());

    Path demo = files.resolve("demo_sql.jsonl");
    try (Sqlgrad db = Sqlgrad.open(files.resolve("sqlgrad.duckdb").toString())) {
      fill(db);
      db.query("COPY crm.customers TO '%s'".formatted(files.resolve("sample.parquet")));
      Demos.sql(db, new Listener() {}).epochs(1).run().export(demo);
    }
    execute(
        server,
        "CREATE ROLE " + name,
        "CREATE DATABASE " + name + "_template TEMPLATE template0 ENCODING 'UTF8'");
    String template = url(name + "_template");
    execute(template, "CREATE SCHEMA ml");
    if (System.getenv("SQLGRAD_TEST_POSTGRES") != null) {
      execute(template, "CREATE EXTENSION vector SCHEMA public");
    }
    try (Sqlgrad db = Sqlgrad.open(template)) {
      fill(db);
      db.importModel(demo, null, false);
    }
  }

  private static String server() throws IOException {
    String given = System.getenv("SQLGRAD_TEST_POSTGRES");
    return given != null
        ? given
        : "postgres://postgres@127.0.0.1:%d/postgres"
            .formatted(
                EmbeddedPostgres.builder()
                    .setServerConfig("listen_addresses", "127.0.0.1")
                    .start()
                    .getPort());
  }

  private void gzip(Download file, byte[] bytes) throws IOException {
    try (var out = new GZIPOutputStream(Files.newOutputStream(files.resolve(file.name())))) {
      out.write(bytes);
    }
  }

  /** With MNIST's tables there, no demo downloads it. */
  private void fill(Sqlgrad db) {
    db.query("CREATE SCHEMA crm");
    db.load("crm.customers", List.of(files.resolve("customers.csv")), null, false);
    db.query("CREATE TABLE fresh_rows AS SELECT * FROM crm.customers");
    db.load(
        "mnist_train",
        List.of(files.resolve(MnistFiles.TRAIN_IMAGES.name())),
        files.resolve(MnistFiles.TRAIN_LABELS.name()),
        false);
    db.query("CREATE TABLE mnist_test AS SELECT * FROM mnist_train");
  }

  String postgres() {
    return url(name);
  }

  /** Gives a page its own copy of the files and of both databases. */
  void copyTo(Path folder) throws IOException, SQLException {
    try (var paths = Files.walk(files)) {
      for (Path path : paths.skip(1).toList()) {
        Files.copy(path, folder.resolve(files.relativize(path)));
      }
    }
    execute(server, drop(name), "CREATE DATABASE %1$s TEMPLATE %1$s_template".formatted(name));
  }

  @Override
  public void close() throws SQLException {
    execute(server, drop(name), drop(name + "_template"), "DROP ROLE " + name);
  }

  private String url(String database) {
    return server.replaceFirst("(//[^/?]*)[^?]*", "$1/" + database);
  }

  private static String drop(String database) {
    return "DROP DATABASE IF EXISTS " + database + " WITH (FORCE)";
  }

  private static void execute(String url, String... statements) throws SQLException {
    try (var connection = PostgresUrl.parse(url, System.getenv()).connect();
        var statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
  }
}
