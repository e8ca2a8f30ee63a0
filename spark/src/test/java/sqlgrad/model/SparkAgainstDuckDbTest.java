package sqlgrad.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sqlgrad.model.option.IfExists;
import sqlgrad.sql.Name;
import sqlgrad.sql.Row;
import sqlgrad.sql.Rows;

/**
 * Spark gives what DuckDB gives, which stands in for the parts of the contract that need functions.
 */
@Tag(Fixture.SLOW)
class SparkAgainstDuckDbTest extends OnSpark {
  private final TableContract other = () -> duckdb;

  @TempDir Path folder;

  /** With Spark's own settings, three blocks in a batch, and a short batch at the end. */
  @Test
  void trainsPredictsAndExplainsTheSame() throws IOException {
    other.customers(800);
    other.query("COPY customers TO {}", folder.resolve("c.parquet").toString());
    String file = folder.resolve("c.parquet").toString();
    try (Sqlgrad spark = Sqlgrad.open(withDefaults())) {
      List<Model> models =
          Stream.of(duckdb, spark)
              .map(
                  db ->
                      db.train("m")
                          .from(file)
                          .target("churned")
                          .hidden(6, 3)
                          .batch(600)
                          .learningRate(0.01)
                          .epochs(2)
                          .run())
              .toList();
      Fixture ours = () -> spark;
      assertThat(ours.weights("m")).containsExactly(other.weights("m"), within(1e-4));
      assertSame(models, model -> model.evaluate(file));
      assertSame(models, model -> model.importance(file));
      assertSame(
          models,
          model -> {
            List<Row> rows = new ArrayList<>();
            model.predict(file, (columns, all) -> all.forEachRemaining(rows::add));
            return new Rows(rows.get(0).columns(), rows);
          });
      models.get(1).export(folder.resolve("first"));
      duckdb.importModel(folder.resolve("first"), null, true).export(folder.resolve("second"));
      spark.importModel(folder.resolve("second"), null, true).export(folder.resolve("third"));
      assertThat(folder.resolve("third")).hasSameTextualContentAs(folder.resolve("first"));
    }
  }

  @Test
  void auditsWithAWindowModel() {
    audit(training -> training);
  }

  @Test
  void auditsWithATransformer() {
    audit(training -> training.architecture(Architecture.TRANSFORMER).layers(1));
  }

  private void audit(UnaryOperator<Training> shape) {
    Training training =
        other
            .languageModel(
                "m",
                "select a from t where b = 1",
                "select b from u",
                "update t set a = 'x'",
                "select a, b from t")
            .context(5)
            .validation(0.25);
    other.query("ALTER TABLE m ADD COLUMN user_name VARCHAR");
    other.query("UPDATE m SET user_name = CASE WHEN body LIKE 'update%' THEN 'al' ELSE 'bob' END");
    Model trained = shape.apply(training).run();
    trained.export(folder.resolve("m"));
    List<Model> models = List.of(trained, db().importModel(folder.resolve("m"), null, false));
    query("CREATE TABLE today (body VARCHAR, user_name VARCHAR)");
    query(
        "INSERT INTO today VALUES ('select a from t where b = 2', 'bob'), ('SELECT a FROM t WHERE b = 3', 'al'), ('zork(frob) /* x */ from t, u where a in (1, 2)', NULL), ('a', 'al'), ('-- nothing', 'al'), (NULL, NULL)");
    // Java's regular expressions would overflow the stack on these.
    query(
        "INSERT INTO today SELECT 'b = ' || chr(39) || repeat('x', 200000) || chr(39) || ' /* ' || repeat('y', 200000) || ' */ a in (' || repeat('1, ', 20000) || '1)', 'eve'");

    assertSame(models, model -> model.audit("today", null));
    assertSame(models, model -> model.evaluate("today"));
    assertSame(models, model -> model.next("select").first(1));

    models.get(1).accept(models.get(0).audit("today", null));
    try (Sqlgrad later = Sqlgrad.open(location())) {
      Findings found = later.model("m").audit("today", null, 1);
      assertThat(List.of((long) found.oddest().list().size(), found.shapes(), found.unusual()))
          .containsExactly(1L, 4L, 0L);
    }
  }

  @Test
  void aQuotedLineBreakStaysInItsStatement() throws IOException {
    other.languageModel("m", "a b").steps(0).run().export(folder.resolve("m"));
    Path logs = Files.createDirectory(folder.resolve("logs"));
    Files.writeString(logs.resolve("a.csv"), "body\n\"select a\nfrom t\"\n\"select a, b\"\n");
    assertThat(
            db().importModel(folder.resolve("m"), null, false).audit(logs.toString(), null).stream()
                .map(row -> row.text("text")))
        .containsExactlyInAnyOrder("select a from t", "select a, b");
  }

  @Test
  void oddNamesAndTextStayData() {
    var odd = new OddText(1);
    String name = odd.text();
    Name column = Name.of("a`b \"c\" ${env:HOME} nn_fail('x')");
    List<String> labels = List.of(odd.text() + "\\", "${env:HOME} `nn_fail(1)` \\' concat(");
    query(
        "CREATE TABLE t AS SELECT concat({}, n % 3) AS {}, CASE WHEN n % 2 = 0 THEN {} ELSE {} END AS y FROM range(30) AS numbers (n)",
        labels.get(1), column, labels.get(0), labels.get(1));

    Model model =
        db().train(name)
            .from("t")
            .target("y")
            .positive(labels.get(1))
            .hidden(2)
            .epochs(1)
            .validation(0)
            .run();
    model.predictInto("t", "scored", IfExists.FAIL);

    assertThat(column("SELECT prediction FROM scored")).hasSize(30).isSubsetOf(labels);
    assertThat(model.features().only().texts("categories")).contains(labels.get(1) + "0");
    assertThat(column("SELECT model FROM nn_model WHERE positive = {}", labels.get(1)))
        .containsExactly(name);
  }

  private static void assertSame(List<Model> models, Function<Model, Rows> question) {
    Rows expected = question.apply(models.get(0));
    Rows actual = question.apply(models.get(1));
    assertThat(actual.columns()).isEqualTo(expected.columns());
    assertThat(actual.list()).isNotEmpty().hasSameSizeAs(expected.list());
    for (int i = 0; i < actual.list().size(); i++) {
      Row wanted = expected.list().get(i);
      actual
          .list()
          .get(i)
          .named()
          .forEach(
              (column, value) -> {
                if (value instanceof Number number) {
                  assertThat(number.doubleValue())
                      .as(column)
                      .isCloseTo(wanted.number(column), within(1e-3));
                } else {
                  // DuckDB's driver ends a whole second with ".0".
                  Object plain =
                      wanted.get(column) instanceof String text
                          ? text.replaceFirst("(:\\d\\d)\\.0$", "$1")
                          : wanted.get(column);
                  assertThat(value).as(column).isEqualTo(plain);
                }
              });
    }
  }
}
