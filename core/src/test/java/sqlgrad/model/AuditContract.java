package sqlgrad.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import sqlgrad.sql.Row;
import sqlgrad.sql.Rows;

/** The audit, on every engine that trains language models. */
interface AuditContract extends LanguageContract {
  /** Each row is a user, a number of calls and a statement, with bars between. */
  default void log(String name, String rows) {
    List<String[]> cells = rows.lines().map(line -> line.split("\\|", 3)).toList();
    table(
        name,
        "user_name VARCHAR, calls INTEGER, query VARCHAR",
        cells.size(),
        k -> List.of(cells.get(k)[0], Integer.valueOf(cells.get(k)[1]), cells.get(k)[2]));
  }

  default Training workload(String source) {
    return db().train("workload")
        .from(source)
        .text("query")
        .context(3)
        .embedding(4)
        .hidden(8)
        .epochs(2);
  }

  default Training application() {
    log(
        "usual",
        """
        app|900|BEGIN
        app|900|SELECT total FROM orders WHERE id = 7
        app|900|UPDATE orders SET total = total + 5, paid = true WHERE id = $1
        app|800|INSERT INTO public.items VALUES (1, 'a')
        app|500|SAVEPOINT s1
        app|500|SELECT id FROM parts WHERE mask
        app|500|SELECT id FROM parts WHERE mask # 4 = 0
        app|20|DELETE FROM items WHERE id = 1
        ann|30|SELECT count(*) FROM orders
        ann|30|SELECT extract(year FROM day) FROM "items" ORDER BY id, day
        dba|1|ALTER ROLE app PASSWORD 'x'
        dba|2|SELECT 1 FROM orders AS o, hr.wages
        """);
    return workload("usual");
  }

  /** The reason for each shape of a source, without the tokens that it names. */
  private static Map<String, String> reasons(Rows audit) {
    Map<String, String> reasons = new TreeMap<>();
    for (Row row : audit) {
      assertThat(row.flag("unusual")).isEqualTo(row.get("reason") != null);
      reasons.put(
          row.text("text"),
          String.valueOf(row.get("reason")).replaceAll(", with .* was expected", ""));
    }
    return reasons;
  }

  @Test
  @Tag(LANGUAGE)
  default void whereNewShapesAreRareAllAreLearntAndEveryNewOneIsMarked() {
    assertThat(heard(application()))
        .anyMatch(notice -> notice.contains("all 12 shapes are learnt"));
    Model model = db().model("workload");
    assertThat(model.epochs().list().get(0).get("validation_loss")).isNull();
    log(
        "today",
        """
        app|1|select total from orders where id = $1;
        app|1|UPDATE orders SET total = total + -5, paid = NULL WHERE id = '3'
        app|1|INSERT INTO public.items VALUES (-1, 'a'), (2, NULL), (3, 'c')
        app|1|SAVEPOINT s2
        app|1|SELECT id FROM parts WHERE mask #8 = 1
        app|1|SELECT total FROM orders WHERE id = 7 OR 1 = 1
        app|1|SELECT id FROM parts WHERE mask # 4 = 0 UNION SELECT wage FROM payroll
        app|1|SAVEPOINT s3; DROP TABLE orders
        """);
    Rows audit = model.audit("today", null);
    assertThat(audit.stream().map(row -> row.flag("unusual")))
        .containsExactly(true, true, true, false, false, false, false, false);
    assertThat(audit.stream()).allMatch(row -> row.flag("new") == row.flag("unusual"));
    assertThat(reasons(audit.where("unusual", true)))
        .isEqualTo(
            Map.of(
                "select total from orders where id = 1 or 1 = 1", "a new shape",
                "select id from parts where mask # 1 = 1 union select wage from payroll",
                    "a new shape; user app never ran SELECT on payroll",
                "savepoint s3; drop table orders",
                    "a new shape; user app never ran DROP on orders"));
  }

  @Test
  @Tag(LANGUAGE)
  default void aKnownShapeIsMarkedForAUserWhoIsNewToWhatItDoes() {
    Model model = application().run();
    log(
        "today",
        """
        ann|1|BEGIN
        ann|1|SELECT total FROM orders WHERE id = 7
        ann|1|DELETE FROM items WHERE id = 1
        app|1|DELETE FROM items WHERE id = 2
        ann|1|SELECT 1 FROM orders AS o, hr.wages
        app|1|ALTER ROLE app PASSWORD 'y'
        dba|1|SELECT extract(year FROM day) FROM "items" ORDER BY id, day
        eve|1|SELECT count(*) FROM orders
        eve|1|DROP TABLE orders
        """);
    Rows audit = model.audit("today", null);
    assertThat(reasons(audit))
        .isEqualTo(
            Map.of(
                "begin", "null",
                "select total from orders where id = 1", "null",
                "delete from items where id = 1", "user ann never ran DELETE on items",
                "select 1 from orders as o, hr.wages", "user ann never ran SELECT on hr.wages",
                "alter role app password 'text'", "user app never ran ALTER ROLE",
                "select extract(year from day) from \"items\" order by id, day",
                    "user dba never ran SELECT on items",
                "select count(*) from orders", "user eve is new",
                "drop table orders", "a new shape; user eve is new"));
    assertThat(audit.where("new", true).list()).hasSize(1);

    db().train("workload").from("today").resume(true).epochs(3).run();
    assertThat(model.audit("today", null).where("unusual", true).list()).isEmpty();
    assertThat(model.audit("usual", null).where("unusual", true).list()).isEmpty();
  }

  @Test
  @Tag(LANGUAGE)
  default void acceptingAShapeLetsInOnlyTheUsersWhoRanIt() {
    Model model = application().run();
    String accepted =
        """
        ann|1|DELETE FROM items WHERE id = 1
        Doe, Jo|1|SELECT count(*) FROM orders
        bob|1|SELECT count(*) FROM orders
        app|1|DROP TABLE orders
        """;
    log("today", accepted);
    model.accept(model.audit("today", null).where("unusual", true));
    assertThat(model.audit("today", null).where("unusual", true).list()).isEmpty();

    log(
        "tomorrow",
        accepted
            + """
            dba|1|DELETE FROM items WHERE id = 1
            eve|1|SELECT count(*) FROM orders
            ann|1|DROP TABLE orders
            """);
    assertThat(reasons(model.audit("tomorrow", null)))
        .isEqualTo(
            Map.of(
                "delete from items where id = 1", "user dba never ran DELETE on items",
                "select count(*) from orders", "user eve is new",
                "drop table orders", "user ann never ran DROP on orders"));
  }

  @Test
  @Tag(LANGUAGE)
  default void anApplicationIsHeldToMoreThanSomeoneWhoTypes() {
    table(
        "usual",
        "user_name VARCHAR, calls INTEGER, query VARCHAR",
        101,
        k ->
            k == 100
                ? List.of("app", 100_000, "select a from t")
                : List.of("ann", 1, "select c%d, c%d from t".formatted(k / 10, k % 10)));
    Model model = workload("usual").learningRate(0.05).batch(32).run();
    log("today", "ann|1|select c1, c2, c3 from t\napp|1|select c2, c3, c4 from t");
    Rows audit = model.audit("today", null);
    assertThat(audit.where("users", "app").only().number("threshold")).isZero();
    assertThat(audit.where("users", "ann").only().number("threshold")).isPositive();
    log("later", "ann|1|select c1, c2 from cards");
    assertThat(model.audit("later", null).only().text("reason"))
        .endsWith("never ran SELECT on cards");
  }

  @Test
  @Tag(LANGUAGE)
  default void aShapesTablesAreFoundWhereverTheyStand() {
    Model model = application().run();
    Map<String, String> accesses =
        Map.of(
            "select * from (select 1, a) s, parts", "SELECT on parts",
            "select * from (parts cross join orders)", "SELECT on parts",
            "select * from orders join items on f(a, b), parts", "SELECT on parts",
            "with d as (delete from items returning *) select * from d", "DELETE on items",
            "with c as (select a from orders) select a, b from c order by a, b", "");
    log("today", "ann|1|" + String.join("\nann|1|", accesses.keySet()));
    assertThat(
            model.audit("today", null).stream()
                .map(row -> row.text("reason").replaceAll(".*never ran |a new shape.*", "")))
        .containsExactlyInAnyOrderElementsOf(accesses.values());
  }

  @Test
  @Tag(LANGUAGE)
  default void aLongListIsScoredAndShownAsOneRow() {
    Model model = application().run();
    log("today", "app|1|INSERT INTO public.items VALUES (1, 'a')" + ", (2, 'b')".repeat(200));
    assertThat(reasons(model.audit("today", null)))
        .isEqualTo(Map.of("insert into public.items values (1)", "null"));
  }

  @Test
  @Tag(LANGUAGE)
  default void anAuditMarksOnlyNewAndOddShapes() {
    Model model = shop(4);
    query(
        "CREATE TABLE today (query VARCHAR, user_name VARCHAR, logged_at TIMESTAMP, calls INTEGER)");
    query(
        """
        INSERT INTO today VALUES
          ('zork frob quux blorp', 'eve', '2025-01-02', 1), ('ZORK frob quux blorp', 'bob', '2025-01-01', 2),
          ('SELECT * FROM products WHERE id = 7', 'app', NULL, 1), ('-- nothing', 'app', NULL, 1), (NULL, NULL, NULL, 1)
        """);
    query("INSERT INTO today (query, calls) SELECT text, 1 FROM demo_queries");
    Rows audit = model.audit("today", null);
    Row odd = audit.where("unusual", true).only();
    assertThat(odd).isEqualTo(audit.list().get(0));
    Row worst =
        model.score("zork frob quux blorp").stream()
            .max(Comparator.comparingDouble(row -> row.number("surprisal")))
            .orElseThrow();
    assertThat(odd.values().subList(2, 5))
        .containsExactly(3L, worst.get("token"), worst.get("expected"));
    assertThat(odd.text("users")).isEqualTo("bob, eve");
    assertThat(odd.text("first_seen") + odd.text("last_seen")).matches("2025-01-01.*2025-01-02.*");
    assertThat(odd.number("threshold")).isBetween(2.0, 25.0);
    model.accept(audit.where("unusual", true));
    assertThat(model.audit("today", "query").where("unusual", true).list()).isEmpty();
  }
}
