package sqlgrad.model;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.AbstractThrowableAssert;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import sqlgrad.engine.JdbcEngine;
import sqlgrad.engine.sqlserver.SqlServer;
import sqlgrad.model.option.IfExists;
import sqlgrad.sql.Row;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;
import sqlgrad.store.StoredTable;

/** What every part of the contract needs: an empty database, and small things to put in it. */
interface Fixture {
  /** Tags a test that trains a language model. */
  String LANGUAGE = "language";

  /** Tags a test of what is installed in a database: functions, scoring views and scripts. */
  String ROUTINES = "routines";

  /** Tags a test that starts the engine in many processes. */
  String PROCESSES = "processes";

  /** Tags a test that only {@code -Dslow} runs. */
  String SLOW = "slow";

  Sqlgrad db();

  default boolean hasRoutines() {
    return db().engine() instanceof JdbcEngine;
  }

  /** Makes {@code risk} the present scores of {@code customers}: a view if there can be one. */
  default void risk(Model model) {
    if (!hasRoutines()) {
      model.predictInto("customers", "risk", IfExists.REPLACE);
    } else if (!db().hasTable("risk")) {
      model.createView("customers", "risk");
    }
  }

  /** Runs a statement whose <code>{}</code> stand for data. */
  default List<Row> query(String template, Object... arguments) {
    return db().engine()
        .database()
        .rows(Sql.of(hasArrays() ? template : TransactSql.of(template), arguments))
        .list();
  }

  /** Makes a table of rows that are given here, each after its number as the key {@code id}. */
  default void table(String name, String columns, int rows, IntFunction<List<?>> row) {
    query("CREATE TABLE " + name + " (id INTEGER PRIMARY KEY, " + columns + ")");
    query(
        "INSERT INTO " + name + " VALUES {}",
        Sql.rows(
            IntStream.range(0, rows).boxed().toList(),
            id -> Stream.concat(Stream.of(id), row.apply(id).stream()).toList()));
  }

  /** Trains, and returns what the user is told, with each epoch's line. */
  default List<String> heard(Training training) {
    List<String> heard = new ArrayList<>();
    training
        .listener(
            new Listener() {
              @Override
              public void notice(String message) {
                heard.add(message);
              }

              @Override
              public void epochEnded(Row run, int epochs) {
                heard.add(run.text("message").replaceFirst("  [\\d.]+ s$", ""));
              }
            })
        .run();
    return heard;
  }

  default double metric(String model, String source, String name) {
    return db().model(model).evaluate(source).where("metric", name).only().number("value");
  }

  /** The predictions for a source, in the order of its ids. */
  default double[] predictions(String model, String source, String column) {
    db().model(model).predictInto(source, "scored", IfExists.REPLACE);
    return query("SELECT * FROM scored ORDER BY id").stream()
        .mapToDouble(row -> row.number(column))
        .toArray();
  }

  default boolean hasArrays() {
    return !(db().engine() instanceof SqlServer);
  }

  /** Babelfish garbles a result whose column has an emoji in its name. */
  default String asName(String text) {
    return hasArrays() ? text : text.replace("😀", "名");
  }

  /** Overwrites the rows of published tensors that a condition picks. */
  default void setRows(String condition, Integer... elements) {
    if (hasArrays()) {
      query(
          "UPDATE nn_version_tensor SET elements = {} WHERE " + condition,
          Sql.array(List.of(elements)));
    }
    for (int j = 0; j < elements.length && !hasArrays(); j++) {
      query(
          "UPDATE nn_version_tensor SET value = {} WHERE j = {} AND " + condition, elements[j], j);
    }
  }

  /** The first column of a query. */
  default List<Object> column(String template, Object... arguments) {
    return query(template, arguments).stream().map(row -> row.values().get(0)).toList();
  }

  default double number(String template, Object... arguments) {
    return ((Number) column(template, arguments).get(0)).doubleValue();
  }

  /** Makes the table {@code points}, whose label says which coordinate of {@code v} is largest. */
  default void points(int rows) {
    query("CREATE TABLE points (id INTEGER PRIMARY KEY, v REAL[], label VARCHAR)");
    query(
        """
        INSERT INTO points
        SELECT id, ARRAY[x, y, z], CASE WHEN x > y AND x > z THEN 'x' WHEN y > z THEN 'Y' ELSE 'z' END
        FROM (SELECT id, 8 * nn_random(1, concat('x', id)) - 4 AS x, 8 * nn_random(1, concat('y', id)) - 4 AS y,
                     8 * nn_random(1, concat('z', id)) - 4 AS z
              FROM generate_series(1, {}) AS ids (id)) AS drawn
        """,
        rows);
  }

  default Training classifier(String name) {
    return db().train(name)
        .from("points")
        .target("label")
        .hidden(8)
        .batch(16)
        .epochs(1)
        .validation(0);
  }

  /** A language model of a new table of documents, which has the model's name. */
  default Training languageModel(String name, String... documents) {
    Sql table = Sql.identifier(name);
    query("CREATE TABLE {} (body VARCHAR)", table);
    query(
        "INSERT INTO {} VALUES {}",
        table,
        Sql.join(", ", Stream.of(documents).map(text -> Sql.of("({})", text)).toList()));
    return db().train(name)
        .from(name)
        .text("body")
        .context(3)
        .embedding(4)
        .hidden(16)
        .epochs(1)
        .validation(0);
  }

  /** Its context is shorter than the first document. */
  default Training transformer(String name) {
    return languageModel(name, "a b c d e f g h i j k l", "b a", "c ( d )", "e")
        .architecture(Architecture.TRANSFORMER)
        .context(5)
        .layers(1)
        .heads(2)
        .batch(3);
  }

  default double[] weights(String model) {
    return query("SELECT value FROM nn_weight WHERE model = {} ORDER BY tensor, i, j", model)
        .stream()
        .mapToDouble(row -> (float) row.number("value"))
        .toArray();
  }

  /** Every stored row, to show that a failure changed nothing. */
  default List<List<Row>> stored() {
    return Stream.of(StoredTable.values())
        .map(StoredTable::sqlName)
        .filter(table -> !table.equals("nn_format"))
        .map(
            table ->
                query("SELECT * FROM {}", Sql.identifier(table)).stream()
                    .sorted(Comparator.comparing(Row::toString))
                    .toList())
        .toList();
  }

  default AbstractThrowableAssert<?, ?> refusal(ThrowingCallable work) {
    return assertThatThrownBy(work)
        .isInstanceOf(SqlgradException.class)
        .hasMessageNotContaining("\n");
  }
}
