package sqlgrad.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sqlgrad.model.option.IfExists;
import sqlgrad.sql.Row;

/** Nothing of a user's is shown, lost or answered wrongly unasked, on every engine. */
interface SafetyContract extends SharedFixture {
  private List<String> columnsOf(String table) {
    return db().query("SELECT * FROM " + table).columns();
  }

  default void load(Path folder, String csv) throws IOException {
    db().load("pay", List.of(Files.writeString(folder.resolve("pay.csv"), csv)), null, true);
  }

  @Test
  @Tag(ROUTINES)
  default void aViewKeepsItsColumnsAndItsSourceUnlessItIsReplaced() {
    customers(40);
    query("ALTER TABLE customers ADD prediction INTEGER");
    Model model = churn().run();
    model.createView("customers", "risk");
    List<String> columns = columnsOf("risk");
    query("ALTER TABLE customers ADD salary INTEGER");
    query("ALTER TABLE customers ADD probability INTEGER");
    query("UPDATE customers SET salary = id % 4");

    churn().replace(true).run();
    assertThat(model.features().where("column_name", "salary").only().text("kind"))
        .isEqualTo("number");
    assertThat(columnsOf("risk")).isEqualTo(columns).contains("source_prediction");
    model.createView("customers", "risk");
    model.rollBack();
    assertThat(columnsOf("risk")).isEqualTo(columns);

    query("CREATE TABLE others AS SELECT * FROM customers WHERE id = 1");
    refusal(() -> model.createView("others", "risk")).hasMessageContaining("use --replace");
    assertThat(number("SELECT count(*) FROM risk")).isEqualTo(40);
    model.createView("others", "risk", true);
    assertThat(columnsOf("risk")).contains("salary", "source_probability");
  }

  @Test
  @Tag(ROUTINES)
  default void predictionsNeverReplaceWhatTheirSourceReads() {
    points(20);
    Model model = classifier("m").run();
    query("CREATE VIEW few AS SELECT * FROM points WHERE id <= 5");
    query("CREATE VIEW fewer AS SELECT * FROM few WHERE id <= 2");

    refusal(() -> model.predictInto("fewer", "points", IfExists.REPLACE))
        .hasMessageStartingWith("replacing points would destroy rows that fewer reads.");
    model.predictInto("fewer", "scored", IfExists.FAIL);
    query("CREATE VIEW shown AS SELECT * FROM scored");
    refusal(() -> model.predictInto("points", "shown", IfExists.REPLACE))
        .hasMessageContaining("shown is a view");
    assertThat(number("SELECT count(*) FROM scored")).isEqualTo(2);
    model.predictInto("few", "scored", IfExists.REPLACE);

    assertThat(number("SELECT count(*) FROM points")).isEqualTo(20);
    assertThat(number("SELECT count(*) FROM shown")).isEqualTo(5);
  }

  @Test
  @Tag(ROUTINES)
  default void loadingAgainKeepsATableWithItsIndex(@TempDir Path folder) throws IOException {
    load(folder, "staff,pay,bonus\n1,10,0.5\n2,20,1.5\n");
    query("CREATE UNIQUE INDEX one_each ON pay (staff)");

    load(folder, "staff,pay,bonus\n3,30,2.5\n");
    load(folder, "bonus,staff,pay\n2,4,\n");
    refusal(() -> load(folder, "staff,pay,bonus\n5,1,1\n5,1,1\n"));
    refusal(() -> load(folder, "staff,pay,bonus\n5,10.5,1\n"))
        .hasMessageContainingAll("column \"pay\" would round", "lose index one_each");
    refusal(() -> load(folder, "staff,pay,bonus\n007,10,1\n"))
        .hasMessageContaining("column \"staff\" has another type");
    refusal(() -> load(folder, "staff,pay\n5,10\n"))
        .hasMessageContaining("they have no column \"bonus\"");
    refusal(() -> load(folder, "staff,pay,bonus,tax\n5,10,1,1\n"))
        .hasMessageContaining("it has no column \"tax\"");

    assertThat(column("SELECT staff + bonus FROM pay WHERE pay IS NULL")).containsExactly(6.0);
    assertThat(number("SELECT count(*) FROM pay")).isEqualTo(1);
  }

  @Test
  default void aTableWithNothingToLoseTakesTheNewColumns(@TempDir Path folder) throws IOException {
    load(folder, "staff,pay\n1,10\n");
    load(folder, "staff,pay\n1,10.5\n");
    assertThat(column("SELECT pay FROM pay")).containsExactly(10.5);
    load(folder, "staff,tax\n1,2\n");
    assertThat(columnsOf("pay")).containsExactly("id", "staff", "tax");
  }

  @Test
  @Tag(ROUTINES)
  default void predictingAgainKeepsATableWithItsKey() {
    customers(40);
    Model model = churn().run();
    model.predictInto("customers", "scored", IfExists.FAIL);
    query("CREATE UNIQUE INDEX one_each ON scored (id)");

    model.predictInto("customers", "scored", IfExists.REPLACE);
    refusal(() -> model.predictInto("customers", "scored", IfExists.APPEND));
    churn().target("plan").replace(true).run();
    refusal(() -> model.predictInto("customers", "scored", IfExists.REPLACE))
        .hasMessageContaining("would lose index one_each");

    assertThat(number("SELECT count(\"probability_Yes\") FROM scored")).isEqualTo(40);
  }

  @Test
  @Tag(ROUTINES)
  default void functionsOfAVectorAgreeWithPredictOrRefuseTheModel() {
    points(40);
    query("CREATE TABLE noted AS SELECT id, v, 'same' AS note, label FROM points");
    Model model = classifier("m").from("noted").run();
    query("INSERT INTO noted SELECT 99, ARRAY[1e9, -3e9, 2e9], 'same', 'x'");
    model.predictInto("noted", "scored", IfExists.FAIL);

    for (String function :
        List.of(
            "SELECT probability_x, p.probability FROM scored CROSS JOIN LATERAL nn_predict('m', v) AS p WHERE p.label = 'x'",
            "SELECT probability_x, value FROM scored CROSS JOIN LATERAL nn_trace('m', v, 'x') AS t WHERE tensor = 'prediction' AND j = 1")) {
      assertThat(query(function))
          .hasSize(41)
          .allSatisfy(
              row ->
                  assertThat(row.number(row.columns().get(1)))
                      .isCloseTo(row.number("probability_x"), within(1e-5)));
    }
    query("UPDATE noted SET note = label");
    classifier("wider").from("noted").run();
    for (String call :
        List.of("nn_predict('wider', ARRAY[1, 2, 3])", "nn_trace('wider', ARRAY[1, 2, 3], 'x')")) {
      refusal(() -> query("SELECT * FROM " + call))
          .hasMessage("model \"wider\" does not read one vector; use nn_predict_row");
    }
  }

  @Test
  @Tag(ROUTINES)
  default void aNullVectorGivesNoRows() {
    points(20);
    classifier("m").run();
    query("UPDATE points SET v = NULL WHERE id > 1");

    assertThat(column("SELECT id FROM points CROSS JOIN LATERAL nn_predict('m', v) AS p"))
        .containsExactly(1, 1, 1);
    assertThat(
            column("SELECT DISTINCT id FROM points CROSS JOIN LATERAL nn_trace('m', v, 'x') AS t"))
        .containsExactly(1);
  }

  @Test
  default void aModelIsNotTrainedFurtherOnOneLabel() {
    points(40);
    classifier("m").run();
    query("CREATE TABLE alike AS SELECT * FROM points WHERE label = 'x'");
    List<List<Row>> before = stored();

    refusal(() -> db().train("m").from("alike").resume(true).epochs(2).run())
        .hasMessageContaining("has only one value in the training rows");

    assertThat(stored()).isEqualTo(before);
  }
}
