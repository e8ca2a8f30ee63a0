package sqlgrad.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import sqlgrad.engine.postgres.PostgresUrl;
import sqlgrad.sql.Row;
import sqlgrad.sql.Rows;

/** PostgreSQL's functions give the rows of the commands, and write nothing. */
interface ReportContract extends PostgresSafetyContract, AuditContract {
  /** Each value to five digits. */
  private static List<List<String>> rounded(Iterable<Row> rows) {
    List<List<String>> lines = new ArrayList<>();
    rows.forEach(
        row ->
            lines.add(
                row.values().stream()
                    .map(
                        value ->
                            value instanceof Double number
                                ? "%.5g".formatted(number)
                                : String.valueOf(value))
                    .toList()));
    return lines;
  }

  @Test
  default void aReaderOfAReplicaGetsTheRowsOfTheCommands() throws SQLException {
    customers(200);
    Model model = churn().threshold(0.2).run();
    Model worth =
        db().train("worth").from("customers").target("worth").interval(0.8).epochs(1).run();
    Model words = languageModel("words", "a b", "b a c").run();
    Model workload = application().run();
    log(
        "today",
        "eve|2|BEGIN\nann|1|DELETE FROM items WHERE id = 1\napp|1|DROP TABLE items\napp|3|SAVEPOINT a");
    String schema = tenant().name();
    tenant()
        .administer(
            ("GRANT USAGE ON SCHEMA $ TO $_reader; CREATE SCHEMA other; GRANT USAGE ON SCHEMA other TO $_reader;"
                    + " CREATE TABLE other.customers AS SELECT * FROM $.customers WHERE id > 50; CREATE TABLE other.nn_version_label (id integer);"
                    + " GRANT SELECT ON other.customers, $.words, $.today, $.nn_version_shape, $.nn_version_user, $.nn_version_access, $.nn_accepted, $.nn_name, $.nn_version, $.nn_version_layer, $.nn_version_label, $.nn_version_tensor, $.nn_version_feature,"
                    + " $.nn_version_input, $.nn_version_option, $.nn_option, $.nn_column_kind, $.nn_version_histogram, $.nn_version_score TO $_reader")
                .replace("$", schema));
    String same = "SELECT * FROM customers WHERE id > 50";
    Map<String, Rows> expected =
        Map.of(
            "nn_evaluate('churn', 'customers')",
            model.evaluate(same),
            "nn_evaluate('worth', 'select * from customers;')",
            worth.evaluate(same),
            "nn_evaluate('words', '" + schema + ".words')",
            words.evaluate("words"),
            "nn_audit('workload', '" + schema + ".today')",
            workload.audit("today", null),
            "nn_thresholds('churn', 'customers')",
            model.thresholds(same),
            "nn_drift('churn', 'SELECT * FROM customers')",
            model.drift(same));
    try (var connection = PostgresUrl.parse(tenant().reader(), Map.of()).connect();
        var statement = connection.createStatement()) {
      statement.execute("SET default_transaction_read_only = on; SET search_path = other");
      for (var call : expected.entrySet()) {
        List<Row> rows = new ArrayList<>();
        var result = statement.executeQuery("SELECT * FROM " + schema + "." + call.getKey());
        while (result.next()) {
          List<Object> values = new ArrayList<>();
          for (String column : call.getValue().columns()) {
            values.add(result.getObject(column));
          }
          rows.add(new Row(call.getValue().columns(), values));
        }
        assertThat(rounded(rows)).as(call.getKey()).isEqualTo(rounded(call.getValue()));
      }
    }
  }

  @Test
  default void aUsersNumberStandsForTheirName() {
    query("CREATE VIEW usual AS SELECT current_user AS user_name, 'select 1' AS query");
    workload("usual").run();
    query(
        "CREATE VIEW statistics AS SELECT current_user::regrole::oid AS userid, 5 AS calls, 'SELECT $1' AS query");
    Row row = query("SELECT *, current_user AS me FROM nn_audit('workload', 'statistics')").get(0);
    assertThat(List.of(row.get("users"), row.get("count"), row.get("unusual")))
        .containsExactly(row.get("me"), 5L, false);
    refusal(() -> query("SELECT * FROM nn_audit('workload', 'statistics', 'calls')"))
        .hasMessageContaining("is not text");
  }

  @Test
  default void reportsNameTheirFaultsAsTheCommandsDo() {
    customers(60);
    churn().run();
    db().train("worth").from("customers").target("worth").epochs(1).run();
    query(
        "CREATE VIEW relabelled AS SELECT plan, spend, joined, active, taste, note, worth, 'maybe' AS churned FROM customers");
    refusal(() -> query("SELECT * FROM nn_evaluate('churn', 'relabelled')"))
        .hasMessageContaining("knows none of the labels");
    refusal(() -> query("SELECT * FROM nn_thresholds('churn', 'relabelled')"))
        .hasMessageContaining("knows none of the labels");
    refusal(() -> query("SELECT * FROM nn_thresholds('worth', 'customers')"))
        .hasMessageContaining("has no positive class");
    refusal(() -> query("SELECT * FROM nn_drift('churn', 'SELECT plan FROM customers')"))
        .hasMessageContaining("the query has no column");
    refusal(() -> query("SELECT * FROM nn_drift('churn', 'nothing')"))
        .hasMessageContaining("there is no table or view nothing");
  }
}
