package sqlgrad.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import sqlgrad.model.option.IfExists;
import sqlgrad.model.option.Option;
import sqlgrad.sql.Name;
import sqlgrad.sql.Row;
import sqlgrad.sql.Sql;
import sqlgrad.store.StoredTable;

/** What psql alone can do with a table, against what the commands do. */
interface FitContract extends SharedFixture {
  /** Runs a statement, and returns its notices without their times. */
  default List<String> call(String statement) {
    return db().engine().storage().engine().database().warningsOf(Sql.statement(statement)).stream()
        .map(notice -> notice.replaceFirst("  [\\d.]+ s$", ""))
        .toList();
  }

  /** Every stored row of a model's published version, less what differs between any two runs. */
  default List<List<Row>> rowsOf(String model) {
    Set<String> incidental =
        Set.of(
            "version",
            "model",
            "origin",
            "parent",
            "created_at",
            "elapsed_ms",
            "table_rows",
            "buffer_hits",
            "buffer_reads",
            "temp_bytes");
    return StoredTable.ofVersions().stream()
        .filter(table -> table != StoredTable.VERSION_LOSS) // The clock decides when to checkpoint.
        .map(
            table ->
                db()
                    .engine()
                    .database()
                    .rows(
                        Sql.of(
                            "SELECT t.* FROM {} AS t JOIN nn_name AS n USING (version) WHERE n.model = {}",
                            Sql.identifier(table.sqlName()),
                            model))
                    .keep(column -> !incidental.contains(column))
                    .stream()
                    .sorted(Comparator.comparing(Row::toString))
                    .toList())
        .toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          customers | target churned                                     | target => 'churned'
          keyless   | target WORTH epochs 3                              | target => 'WORTH', epochs => 3
          keyless   | target plan exclude note,worth epochs 2 no_shuffle true | target => 'plan', exclude => '{note,worth}', epochs => 2, no_shuffle => true
          customers | target churned features spend,plan split_by joined hidden 4,3 lr 0.00001 test keyless epochs 2 | target => 'churned', features => ARRAY['spend', 'plan'], split_by => 'joined', hidden => '{4,3}', lr => 1e-5, test => 'keyless', epochs => 2
          points    | target label optimizer sgd activation tanh steps 7 | target => 'label', optimizer => 'SGD', activation => 'tanh', steps => 7
          tickets   | target sold task regress epochs 2 | target => 'sold', task => 'regress', epochs => 2
          keyless   | text note context 2 embedding 4 hidden 8 epochs 1  | text => 'note', context => 2, embedding => 4, hidden => '{8}', epochs => 1
          customers | text note arch transformer context 4 embedding 4 layers 1 steps 2 | text => 'note', arch => 'transformer', context => 4, embedding => 4, layers => 1, steps => 2
          "SELECT spend, active FROM customers WHERE id > 5;" | target active hidden none epochs 1 | target => 'active', hidden => '{}', epochs => 1
          """)
  default void fitStoresTheRowsThatTrainDoes(String source, String options, String arguments) {
    customers(40);
    points(40);
    table(
        "tickets",
        "store_id INTEGER, body VARCHAR, sold INTEGER",
        400,
        id -> List.of(id % 110, "ticket about item " + id % 130, id % 110 / 10));
    query(
        "CREATE VIEW keyless AS SELECT plan, spend, joined, active, taste, note, churned, worth FROM customers");
    Training training = db().train("m").from(source);
    for (Iterator<String> words = List.of(options.split(" ")).iterator(); words.hasNext(); ) {
      training.set(Option.named(words.next()).orElseThrow(), words.next());
    }
    List<String> heard = heard(training);
    List<List<Row>> trained = rowsOf("m");
    db().model("m").drop();

    List<String> notices = call("CALL nn_fit('m', '" + source + "', " + arguments + ")");

    assertThat(rowsOf("m")).isEqualTo(trained);
    assertThat(notices.stream().filter(notice -> !notice.matches("Column \"\\w+\": .*")))
        .containsExactlyElementsOf(heard.stream().map(notice -> notice.replace("--", "")).toList());
  }

  @Test
  default void fitReplacesResumesAndComparesAsTrainDoes() {
    customers(60);
    String fit = "CALL nn_fit('m', 'customers', target => 'churned', hidden => '{4}', ";
    call(fit + "epochs => 2)");
    refusal(() -> call(fit + "epochs => 2)"))
        .hasMessage("model \"m\" already exists. Choose another name, or use replace => true.");
    assertThat(call("CALL nn_fit('m', resume => true)"))
        .singleElement()
        .asString()
        .contains("is complete");
    refusal(() -> call("CALL nn_fit('m', resume => true, epochs => 9, hidden => '{5}')"))
        .hasMessageContaining("another hidden");

    call("CALL nn_fit('m', resume => true, epochs => 4)");
    db().train("java").from("customers").target("churned").hidden(4).epochs(2).run();
    db().train("java").resume(true).epochs(4).run();
    assertThat(weights("m")).isEqualTo(weights("java"));

    assertThat(
            call(
                fit
                    + "steps => 1, lr => 1e-9, seed => 1, only_if_better => true, test => 'customers')"))
        .last()
        .asString()
        .endsWith("so the old one stays.");
    assertThat(weights("m")).isEqualTo(weights("java"));
    call(fit + "epochs => 1, replace => true)");
    assertThat(weights("m")).isNotEqualTo(weights("java"));
    call("SELECT nn_rollback('m')");
    assertThat(weights("m")).isEqualTo(weights("java"));
    assertThat(statuses()).containsExactly("java ready", "m ready");
  }

  @Test
  default void fitEndsARunThatTrainBegan() {
    customers(60);
    Training training = db().train("m").from("customers").target("churned").hidden(4).epochs(3);
    interruptAfter(1, training);
    call("CALL nn_fit('m', resume => true)");
    db().train("whole").from("customers").target("churned").hidden(4).epochs(3).run();
    assertThat(weights("m")).isEqualTo(weights("whole"));
  }

  @Test
  default void wrongCallsOfFitChangeNothing() {
    customers(40);
    call("CALL nn_fit('m', 'customers', target => 'churned', steps => 0)");
    List<List<Row>> before = stored();
    """
    CALL nn_fit('n', target => 'churned')                               | say what to learn from with source.
    CALL nn_fit('n', 'customers')                                       | give either target, to predict a column, or text
    CALL nn_fit('n', 'nobody', target => 'churned')                     | there is no table or view nobody.
    CALL nn_fit('n', 'customers', target => 'churn')                    | customers has no column "churn".
    CALL nn_fit('n', 'customers', target => 'country')                  | has only one value
    CALL nn_fit('n', 'customers', target => 'churned', lr => 'NaN')     | lr must be a number above 0.
    CALL nn_fit('n', 'customers', target => 'churned', heads => 2)      | heads goes with arch transformer.
    CALL nn_fit('n', 'customers', target => 'churned', hidden => '{NULL}') | hidden must be 1 or more.
    CALL nn_fit('n', 'customers', target => 'worth', lr => 1e30)        | the loss diverged
    CALL nn_fit('n', 'SELECT 1; DROP TABLE customers', target => 'x')   | syntax error
    SELECT nn_rollback('m')                                             | model "m" has no earlier version.
    SELECT nn_create_view('m', 'customers', 'customers')                | is the source itself
    SELECT nn_create_view('m', 'customers', 'nn_risk')                  | are sqlgrad's own
    SELECT nn_create_view('m', 'SELECT id FROM customers', 'risk')      | the query has no column
    """
        .lines()
        .map(line -> line.split(" +\\| ", 2))
        .forEach(wrong -> refusal(() -> call(wrong[0])).hasMessageContaining(wrong[1]));
    assertThat(stored()).isEqualTo(before);
    assertThat(column("SELECT model FROM nn_lease")).isEmpty();
  }

  @Test
  default void noNameOrValueIsTakenForAPlaceholder() {
    query(
        "CREATE TABLE {} AS SELECT i % 4 AS {}, concat({}, i % 2) AS {} FROM generate_series(1, 40) AS i",
        Name.of("${source}'s"),
        Name.of("${model} {} %s"),
        "${version}'$sql$%1$s",
        Name.of("${task}\"$$"));
    query(
        "CALL nn_fit({}, {}, target => {}, epochs => 1)",
        "${title}'%",
        "\"${source}'s\"",
        "${task}\"$$");
    query("SELECT nn_create_view({}, {}, 'risk')", "${title}'%", "\"${source}'s\"");
    assertThat(column("SELECT DISTINCT left(prediction, -1) FROM risk"))
        .containsExactly("${version}'$sql$%1$s");
  }

  @Test
  default void aViewOfAQueryGivesWhatPredictDoesUnderAnySearchPath() {
    customers(40);
    Model model = db().train("m").from("customers").target("churned").epochs(1).run();
    String source =
        "WITH some_rows AS (SELECT *, 1 AS \"Probability\" FROM customers WHERE id < 9) SELECT * FROM some_rows";
    query("SELECT nn_create_view('m', {}, 'risk')", source);
    model.predictInto(source, "scored", IfExists.FAIL);
    assertThat(query("SELECT * FROM risk ORDER BY id"))
        .hasSize(8)
        .isEqualTo(query("SELECT * FROM scored ORDER BY id"));

    Sql schema = Sql.of("{}", db().engine().schema());
    query("SET search_path = ''");
    query(
        "CALL {}.nn_fit('m', {}, target => 'plan', epochs => 1, replace => true)",
        schema,
        schema + ".customers");
    assertThat(query("SELECT * FROM {}.risk", schema).get(0).columns())
        .contains("probability_gold");
  }

  @Test
  default void publishingWithTheSameColumnsWaitsForNoReader() {
    customers(40);
    Training training = db().train("m").from("customers").target("churned").epochs(1);
    training.run().createView("customers", "risk");
    String sum = "SELECT sum(probability) AS p FROM risk";
    double before = number(sum);
    try (Sqlgrad reader = Sqlgrad.open(location())) {
      reader.query("BEGIN ISOLATION LEVEL REPEATABLE READ");
      reader.query(sum + "; SELECT");
      query("SET lock_timeout = '2s'");

      training.hidden(3).seed(2).replace(true).run();
      call(
          "CALL nn_fit('m', 'customers', target => 'churned', hidden => '{}', epochs => 1, replace => true)");
      call("SELECT nn_rollback('m')");

      assertThat(number(sum)).isNotEqualTo(before);
      assertThat(reader.query(sum).only().number("p")).isEqualTo(before);
    }
  }
}
