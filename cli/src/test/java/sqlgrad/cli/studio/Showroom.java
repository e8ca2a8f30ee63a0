package sqlgrad.cli.studio;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import sqlgrad.model.Architecture;
import sqlgrad.model.Model;
import sqlgrad.model.Sqlgrad;
import sqlgrad.sql.Name;
import sqlgrad.sql.Sql;

/** A database with a model of each kind, made once for all tests. */
final class Showroom {
  static final String MARKUP = "<img src=x onerror=\"document.title='hit'\"> & /?#";
  static final String TODAY = "SELECT name FROM users;\nDROP TABLE users;\n";

  private static String location;

  private Showroom() {}

  /** Made when it is first asked for. */
  static synchronized String location() {
    location = location == null ? make() : location;
    return location;
  }

  static Studio open(String token) {
    return open(location(), token);
  }

  static Studio open(String database, String token) {
    var setup = new Studio.Setup(() -> Sqlgrad.open(database), List.of(), Map.of());
    return new Studio(setup, Guard.of("127.0.0.1", List.of(), token), 0);
  }

  /** A model of an application that runs two statements, again and again. */
  static Model workload(Sqlgrad db) {
    db.query(
        """
        CREATE TABLE statements AS
        SELECT CASE WHEN n % 2 = 0 THEN 'SELECT name FROM users' ELSE 'SELECT count(*) FROM orders' END AS text
        FROM generate_series(1, 400) AS numbers (n)
        """);
    return db.train("workload")
        .from("statements")
        .text("text")
        .context(3)
        .embedding(4)
        .hidden(8)
        .epochs(20)
        .learningRate(0.05)
        .run();
  }

  private static String make() {
    try {
      Path folder = Files.createTempDirectory(Files.createDirectories(Path.of("target")), "studio");
      String file = folder.resolve("showroom.duckdb").toString();
      try (Sqlgrad db = Sqlgrad.open(file)) {
        db.load("images", List.of(Handwriting.images(folder)), null, false);
        db.train("digits").from("images").target("label").hidden(16).epochs(4).validation(0).run();
        db.query(
            "CREATE TABLE queries AS SELECT unnest(['SELECT count(*) FROM orders WHERE id = 1', 'SELECT name FROM users']) AS text");
        db.train("sql")
            .from("queries")
            .text("text")
            .context(3)
            .embedding(8)
            .hidden(16)
            .epochs(20)
            .learningRate(0.05)
            .run();
        db.train("attentive")
            .from("queries")
            .text("text")
            .architecture(Architecture.TRANSFORMER)
            .embedding(4)
            .heads(2)
            .layers(1)
            .steps(0)
            .run();
        db.query(
            Sql.of(
                    """
                    CREATE TABLE pets AS
                    SELECT n % 40 AS weight, if(n % 3 = 0, {}, 'plain') AS {}, DATE '2020-01-01' + n::INTEGER % 7 AS born, [n % 2, 1] AS tags,
                           if(n % 40 > 20, {}, 'cat') AS kind
                    FROM range(200) AS numbers (n)
                    """,
                    MARKUP, Name.of(MARKUP), MARKUP)
                .toString());
        db.train(MARKUP).from("pets").target("kind").hidden(8).epochs(8).run();
      }
      return file;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
