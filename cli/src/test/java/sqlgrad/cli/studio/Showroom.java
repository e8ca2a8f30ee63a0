package sqlgrad.cli.studio;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import sqlgrad.model.Architecture;
import sqlgrad.model.Sqlgrad;
import sqlgrad.sql.Name;
import sqlgrad.sql.Sql;

/** A database with a model of each kind, made once for all tests. */
final class Showroom {
  static final String MARKUP = "<img src=x onerror=\"document.title='hit'\"> & /?#";
  static final String LOCATION = make();

  private Showroom() {}

  static Studio open(String token) {
    return new Studio(
        () -> Sqlgrad.open(LOCATION), Guard.of("127.0.0.1", List.of(), token), 0, Map.of());
  }

  private static String make() {
    try {
      Path folder = Files.createTempDirectory(Files.createDirectories(Path.of("target")), "studio");
      String location = folder.resolve("showroom.duckdb").toString();
      try (Sqlgrad db = Sqlgrad.open(location)) {
        db.load("images", List.of(Handwriting.images(folder)), null, false);
        db.train("digits").from("images").target("label").hidden(16).epochs(4).run();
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
      return location;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
