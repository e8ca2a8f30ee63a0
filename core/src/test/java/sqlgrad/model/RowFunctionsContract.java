package sqlgrad.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;
import sqlgrad.sql.Row;
import sqlgrad.sql.Rows;

/** The functions that take one row as JSON, on the engines that have them all. */
interface RowFunctionsContract extends TableContract {
  @Test
  default void aRowIsClassifiedAndExplainedAsItsTableIs() {
    customers(200);
    Model model = churn().kind("note", "text").threshold(0.2).run();
    model.createView("customers", "risk");
    String rows =
        "FROM (SELECT id, to_json(c) AS content FROM customers AS c WHERE id <= 3) AS given, ";
    assertThat(
            number(
                "SELECT max(abs(one.probability - \"probability_Yes\")) "
                    + rows
                    + "nn_predict_classes('churn', content) AS one, risk WHERE risk.id = given.id AND label = 'Yes'"))
        .isLessThan(1e-5);
    assertThat(number("SELECT sum(probability) " + rows + "nn_predict_classes('churn', content)"))
        .isCloseTo(3, within(1e-5));

    Rows expected = model.explain("SELECT * FROM customers WHERE id = 2", 0);
    List<Row> explained =
        query(
            "SELECT one.* "
                + rows
                + "nn_explain_row('churn', content) AS one WHERE id = 2 ORDER BY abs(contribution) DESC, column_name, value");
    assertThat(explained.stream().map(row -> row.text("column_name")))
        .containsExactlyElementsOf(expected.texts("column"));
    assertThat(explained.stream().mapToDouble(row -> row.number("contribution")).toArray())
        .containsExactly(
            expected.stream().mapToDouble(row -> row.number("contribution")).toArray(),
            within(1e-5));
    assertThat(explained.stream().map(row -> row.get("value")))
        .contains("customer", expected.where("column", "plan").only().text("value"));
  }

  @Test
  default void aFunctionForAnotherKindOfModelSaysSo() {
    customers(40);
    churn().target("worth").run();
    refusal(() -> query("SELECT * FROM nn_predict_classes('churn', '{ }')"))
        .hasMessageContaining("is a regressor");
    refusal(() -> query("SELECT * FROM nn_anomaly_row('churn', '{ }')"))
        .hasMessageContaining("was not trained with --task anomaly");
    refusal(() -> query("SELECT * FROM nn_explain_row('churn', '{ }')"))
        .hasMessageContaining("the row has no column");
  }
}
