package sqlgrad.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sqlgrad.model.option.Option;
import sqlgrad.model.option.Task;
import sqlgrad.sql.Row;
import sqlgrad.sql.Rows;

/** Free text as a column of a table. */
interface FreeTextContract extends Fixture {
  List<String> TOPICS = List.of("refund", "Password", "доставка", "退款");

  /** A ticket's topic hides among other words, and its team is 0 if it is urgent. */
  private void tickets(Fixture on, int rows, int topics) {
    var random = new Random(1);
    List<String> filler =
        List.of("please", "help,", "my", "the", "order", "again!", "today", "thanks", "a");
    on.table(
        "tickets",
        "body VARCHAR, urgent INTEGER, team INTEGER",
        rows,
        id -> {
          String[] words =
              random.ints(5, 0, filler.size()).mapToObj(filler::get).toArray(String[]::new);
          words[random.nextInt(5)] = TOPICS.get(id % topics);
          return Arrays.asList(
              id == 3 ? null : String.join(" ", words),
              id % 7 == 0 ? 1 : 0,
              id % 7 == 0 ? 0 : 1 + id % topics);
        });
  }

  private boolean learnsText() {
    return db().engine().capabilities().complete();
  }

  private static Training routing(Sqlgrad on) {
    return on.train("m").from("tickets").target("team").hidden(16).replace(true);
  }

  @Test
  default void learnsTextInAnyScriptBesideOtherColumnsAndNamesTheWords(@TempDir Path folder)
      throws Exception {
    assumeTrue(learnsText());
    tickets(this, 300, 4);
    Model model = routing(db()).epochs(6).run();
    assertThat(metric("m", "tickets", "accuracy")).isGreaterThan(0.97);

    Rows drivers = model.explain("SELECT * FROM tickets WHERE id IN (1, 2, 4, 11) ORDER BY id", 1);
    assertThat(drivers.texts("value"))
        .hasSize(4)
        .contains("password", "доставка", "refund")
        .containsAnyOf("退", "款");
    assertThat(model.importance("tickets").texts("column")).containsExactly("body", "urgent");
    model.export(folder.resolve("m"));
    assertThat(Files.readString(folder.resolve("m"))).doesNotContain("refund");
  }

  @Test
  default void textThatSaysNothingOfTheTargetIsLeftOutUnlessAskedFor() {
    assumeTrue(learnsText());
    tickets(this, 300, 4);
    Training urgency = db().train("m").from("tickets").target("urgent").steps(0).replace(true);
    String kind = "SELECT kind FROM nn_feature WHERE column_name = 'body'";
    urgency.run();
    assertThat(column(kind)).containsExactly("unused");
    urgency.features(List.of("body", "team")).run();
    assertThat(column(kind)).containsExactly("text");
  }

  @Test
  default void theWordsSharesAddUpWithTheColumns() {
    assumeTrue(learnsText());
    tickets(this, 60, 4);
    Model model = routing(db()).hidden(List.of()).task(Task.REGRESS).epochs(3).run();
    double[] predicted = predictions("m", "tickets", "prediction");
    Rows shares = model.explain("tickets", 100);
    double[] rest = new double[2];
    for (int k = 0; k < 2; k++) {
      rest[k] =
          predicted[k + 1]
              - shares.where("id", k + 1).stream()
                  .mapToDouble(row -> row.number("contribution"))
                  .sum();
    }
    assertThat(rest[0]).isCloseTo(rest[1], within(1e-4));
  }

  @Test
  default void aStepMovesOnlyTheRowsThatItsBatchNames() {
    assumeTrue(learnsText());
    tickets(this, 200, 4);
    routing(db()).batch(2).steps(1).run();
    String rows = "SELECT count(DISTINCT i) FROM nn_weight WHERE tensor = 'embedding'";
    assertThat(number(rows + " AND value <> 0")).isBetween(10.0, number(rows) / 3);
  }

  @Test
  default void scoresAsDuckDbDoesWithItsModel(@TempDir Path folder) {
    try (Sqlgrad duckdb = Sqlgrad.open(folder.resolve("other.duckdb").toString())) {
      Fixture other = () -> duckdb;
      // Babelfish cannot hash text that is not ASCII.
      for (Fixture engine : List.of(this, other)) {
        tickets(engine, 40, hasArrays() ? 4 : 2);
      }
      routing(duckdb).epochs(3).run().export(folder.resolve("m"));
      db().importModel(folder.resolve("m"), null, true);
      assertThat(predictions("m", "tickets", "probability_1"))
          .containsExactly(other.predictions("m", "tickets", "probability_1"), within(1e-5));
      assertThat(metric("m", "tickets", "log_loss"))
          .isCloseTo(other.metric("m", "tickets", "log_loss"), within(1e-5));
    }
    if (!learnsText()) {
      refusal(() -> db().model("m").explain("tickets", 1))
          .hasMessageContaining("free text cannot be explained");
      refusal(() -> db().train("m").from("tickets").resume(true).epochs(9).run())
          .hasMessageContaining("free text cannot be trained");
      refusal(() -> routing(db()).set(Option.KIND, "body=text").run())
          .hasMessageStartingWith("--kind body=text is not available");
      Row body = routing(db()).steps(0).run().features().where("column_name", "body").only();
      assertThat(body.text("reason")).startsWith("free text, which");
    }
  }
}
