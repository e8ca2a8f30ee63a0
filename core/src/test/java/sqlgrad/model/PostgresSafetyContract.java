package sqlgrad.model;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sqlgrad.engine.Engine;
import sqlgrad.model.option.IfExists;
import sqlgrad.sql.Row;
import sqlgrad.sql.Rows;
import sqlgrad.sql.Sql;

/** What roles, policies, publications and settings add to {@link SafetyContract}. */
interface PostgresSafetyContract extends SafetyContract {
  Server.Tenant tenant();

  /** Runs statements in which {@code $} is the owner, and its schema. */
  private void own(String statements) {
    db().query(statements.replace("$", tenant().name()));
  }

  private Rows asReader(String query) {
    try (Engine reader = Dialect.connect(tenant().reader(), tenant().name())) {
      return reader.database().rows(Sql.statement(query.replace("$", tenant().name())));
    }
  }

  private void guardCustomers() {
    own(
        """
        ALTER TABLE customers ENABLE ROW LEVEL SECURITY;
        CREATE POLICY even ON customers USING (id % 2 = 0)
        """);
  }

  @Test
  default void aViewShowsARoleOnlyWhatItsSourceWould() {
    customers(40);
    churn().run().createView("customers", "risk");
    own("GRANT USAGE ON SCHEMA $ TO $_reader; GRANT SELECT ON ALL TABLES IN SCHEMA $ TO $_reader");
    String seen = "SELECT id, prediction FROM $.risk";
    assertThat(asReader(seen)).hasSize(40);

    guardCustomers();
    assertThat(asReader(seen)).hasSize(20).allMatch(row -> row.integer("id") % 2 == 0);
    churn().target("plan").replace(true).run();
    assertThat(asReader(seen)).hasSize(20);
    assertThat(number("SELECT count(*) FROM risk")).isEqualTo(40);

    own(
        "ALTER TABLE customers DISABLE ROW LEVEL SECURITY; REVOKE SELECT ON customers FROM $_reader");
    refusal(() -> asReader(seen)).hasMessage("permission denied for table customers");
  }

  @Test
  default void aCopyOfGuardedRowsGetsNoDefaultGrants() {
    customers(40);
    Model model = churn().run();
    own(
        "GRANT USAGE ON SCHEMA $ TO $_reader; ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO $_reader");
    model.predictInto("customers", "open", IfExists.FAIL);
    guardCustomers();
    model.predictInto("customers", "guarded", IfExists.FAIL);

    assertThat(asReader("SELECT id FROM $.open")).hasSize(40);
    refusal(() -> asReader("SELECT id FROM $.guarded")).hasMessageContaining("permission denied");
  }

  @Test
  default void defaultPrivilegesLetNoOtherRoleWrite() {
    Installation.uninstall(location(), null, true);
    own(
        """
        ALTER DEFAULT PRIVILEGES GRANT ALL ON TABLES TO $_reader;
        ALTER DEFAULT PRIVILEGES IN SCHEMA $ GRANT ALL ON TABLES TO PUBLIC;
        ALTER DEFAULT PRIVILEGES GRANT ALL ON SEQUENCES TO $_reader
        """);
    Installation.install(location(), null);
    own("GRANT INSERT ON nn_follow TO $_reader");
    Installation.install(location(), null);
    points(20);
    interruptAfter(1, classifier("m").epochs(2));
    String rights =
        """
        SELECT concat(relname, ' ', privilege_type) FROM pg_class, aclexplode(relacl)
        WHERE relname ~ '^nn_' AND grantee <> relowner AND privilege_type <> 'SELECT'
        """;
    Listener whileStaged =
        new Listener() {
          @Override
          public void epochEnded(Row run, int epochs) {
            assertThat(column(rights)).containsExactly("nn_follow INSERT");
          }
        };

    assertThat(classifier("m").epochs(2).resume(true).listener(whileStaged).run().epochs())
        .hasSize(2);
  }

  @Test
  default void replacingRowsKeepsPoliciesChecksAndGrants(@TempDir Path folder) throws IOException {
    load(folder, "staff,pay\n1,10\n2,20\n");
    own(
        """
        ALTER TABLE pay ADD CONSTRAINT paid CHECK (pay > 0), ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
        CREATE POLICY odd ON pay USING (staff % 2 = 1) WITH CHECK (TRUE);
        GRANT SELECT ON pay TO $_reader
        """);

    load(folder, "staff,pay\n3,30\n");
    refusal(() -> load(folder, "staff,pay\n5,-1\n")).hasMessageContaining("paid");
    refusal(() -> load(folder, "staff,tax\n5,1\n"))
        .hasMessageContainingAll("constraint paid", "policy odd", "its grants", "its row security");

    query("ALTER TABLE pay NO FORCE ROW LEVEL SECURITY");
    assertThat(column("SELECT staff FROM pay")).containsExactly(3L);
  }

  @Test
  default void replacingRowsNeverCascades(@TempDir Path folder) throws IOException {
    load(folder, "staff,pay\n1,10\n");
    query(
        "CREATE TABLE slips (pay BIGINT REFERENCES pay ON DELETE CASCADE); INSERT INTO slips VALUES (1)");

    refusal(() -> load(folder, "staff,pay\n3,30\n"))
        .hasMessageContaining("would change those of slips");

    assertThat(number("SELECT count(*) FROM slips")).isEqualTo(1);
  }

  @Test
  default void predictionsNeverReplaceAPartitionOrWhatAFunctionReads() {
    points(20);
    Model model = classifier("m").run();
    own(
        """
        CREATE TABLE whole (LIKE points) PARTITION BY RANGE (id);
        CREATE TABLE low PARTITION OF whole FOR VALUES FROM (0) TO (6);
        CREATE TABLE high PARTITION OF whole DEFAULT;
        INSERT INTO whole SELECT * FROM points;
        CREATE FUNCTION fetch_all() RETURNS SETOF whole LANGUAGE plpgsql AS 'BEGIN RETURN QUERY TABLE whole; END';
        CREATE VIEW fetched AS SELECT * FROM fetch_all()
        """);

    for (String[] pair :
        new String[][] {{"low", "whole"}, {"whole", "low"}, {"fetched", "whole"}}) {
      refusal(() -> model.predictInto(pair[0], pair[1], IfExists.REPLACE))
          .hasMessageContaining("would destroy rows");
    }
    refusal(() -> model.predictInto("low", "high", IfExists.REPLACE))
        .hasMessageContaining("its parent table");

    assertThat(number("SELECT count(*) FROM whole")).isEqualTo(20);
  }

  @Test
  default void worksWhereAllTablesArePublished() throws SQLException {
    points(20);
    tenant().administer("CREATE PUBLICATION everything FOR ALL TABLES");
    Installation.install(location(), null);

    languageModel("l", "a b", "b a").validation(0.5).run().drop();
    Model model = classifier("m").run();
    query("CALL nn_train('m', 'points')");
    model.predictInto("points", "scored", IfExists.FAIL);
    model.predictInto("points", "scored", IfExists.REPLACE);
    model.drop();

    assertThat(number("SELECT count(*) FROM scored")).isEqualTo(20);
    assertThat(column("SELECT version FROM nn_version_tensor")).isEmpty();
  }

  @Test
  default void aValueOfAnyTypeIsPrinted() {
    query("SET lc_monetary = 'C'");
    assertThat(
            query(
                    """
                    SELECT 1234.5::money, ARRAY[1234.5::money], NULL::money, B'101', 'infinity'::date,
                           '24:00'::time, '1 day'::interval, '0044-03-15 BC'::timestamp, '<a/>'::text::bytea, ARRAY['infinity'::timestamp]
                    """)
                .get(0)
                .values())
        .startsWith(
            "$1,234.50",
            "{\"$1,234.50\"}",
            null,
            "101",
            "infinity",
            "24:00:00",
            "1 day",
            "0044-03-15 00:00:00 BC")
        .hasSize(10);
  }

  @Test
  default void aTableOfAThousandColumnsIsLearnt() {
    String columns =
        IntStream.range(1, 1000)
            .mapToObj(k -> "((g * %d %% 7)::float8) AS c%d".formatted(k, k))
            .collect(joining(", "));
    query(
        "CREATE TABLE wide AS SELECT "
            + columns
            + ", (g % 7 > 3)::integer::float8 AS y FROM generate_series(1, 30) AS g");

    Model model = db().train("m").from("wide").target("y").hidden(List.of()).epochs(3).run();

    assertThat(model.evaluate("wide").where("metric", "auc").only().number("value")).isEqualTo(1);
    assertThat(column("SELECT relname FROM pg_class WHERE relname ~ '^nn_scratch'")).isEmpty();
  }

  @Test
  default void trainingFromPsqlRefusesWhatTheCommandDoes() {
    customers(40);
    churn().run();
    query("CREATE VIEW loyal AS SELECT * FROM customers WHERE churned = 'No'");
    query(
        "CREATE VIEW counted AS SELECT plan, spend, 1 AS joined, active, taste, worth, churned FROM customers");
    List<List<Row>> before = stored();

    refusal(() -> query("CALL nn_train('churn', 'loyal')"))
        .hasMessageContaining("has only one value");
    refusal(() -> query("CALL nn_train('churn', 'counted')"))
        .hasMessageContaining("where the model reads dates");
    refusal(() -> query("CALL nn_train('churn', 'customers', steps => -1)"))
        .hasMessageContaining("0 or more");
    refusal(
            () ->
                db().engine()
                    .database()
                    .transaction(() -> query("CALL nn_train('churn', 'customers')")))
        .hasMessageContaining("cannot run inside a transaction");

    assertThat(stored()).isEqualTo(before);
  }

  @Test
  default void noSettingChangesAResult() {
    query(
        """
        CREATE TABLE visits AS
        SELECT timestamptz '2020-01-01 00:00Z' + g * interval '1 hour' AS at, g % 3 * interval '1 day 2 hours' AS stay,
               sqrt(g) AS x, 1e0::float8 / (3 + g % 2) AS y, 'select ' || g || ', a' || g % 5 || ' from t' AS statement
        FROM generate_series(1, 40) AS g;
        ALTER TABLE visits ADD PRIMARY KEY (at)
        """);
    List<Object> usual = results();
    query(
        """
        SET timezone = 'Asia/Kolkata'; SET intervalstyle = iso_8601; SET extra_float_digits = -10; SET array_nulls = off;
        SET transform_null_equals = on; SET standard_conforming_strings = off; SET quote_all_identifiers = on
        """);

    assertThat(results()).isEqualTo(usual);
  }

  /** Compared in Java, where no setting rounds them. */
  private List<Object> results() {
    Model table =
        db().train("t")
            .from("visits")
            .target("y")
            .features(List.of("stay", "x"))
            .hidden(4)
            .epochs(1)
            .replace(true)
            .run();
    table.createView("visits", "risk");
    query("CALL nn_train('t', 'visits', validation => 0.2)");
    Model text =
        db().train("l").from("visits").text("statement").hidden(4).steps(2).replace(true).run();
    return List.of(
        table.labels(),
        table.evaluate("visits"),
        text.next("select 1"),
        column("SELECT (probability * 1e9)::bigint FROM risk ORDER BY at"),
        column("SELECT nn_detokenize(array_agg(token)) FROM nn_tokenize('l', 'select 1.5, a.b')"));
  }
}
