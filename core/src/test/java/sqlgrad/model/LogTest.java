package sqlgrad.model;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LogTest {
  private static final Sqlgrad DB = Sqlgrad.open("jdbc:duckdb:");
  private static final String WHO = "2025-03-04 05:06:07 ann shop ";

  private static final String PREFIX = "2025-03-04 05:06:07 UTC [41] ann@shop LOG:  ";

  private final List<String> notices = new ArrayList<>();

  @TempDir Path folder;

  @AfterAll
  static void close() {
    DB.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2025-03-04 05:06:07.000 UTC [41] ann@shop ",
        "2025-03-04 05:06:07 CET [41]: [3-1] user=ann,db=shop,app=psql,client=[local] ",
        "2025-03-04 05:06:07 UTC:192.0.2.1(5555):ann@shop:[41]:"
      })
  void readsStderrWithAnyUsualPrefix(String prefix) throws IOException {
    String log =
        """
        @LOG:  connection authorized: user=ann
        @LOG:  statement: SELECT 'hunter2
        \tLOG:  statement: x'
        \tFROM t
        @ERROR:  relation "t" does not exist
        @STATEMENT:  SELECT 'hunter2
        \tLOG:  statement: x'
        \tFROM t
        @LOG:  duration: 0.1 ms  parse <unnamed>: SELECT $1
        @LOG:  duration: 0.2 ms  execute <unnamed>: SELECT $1
        @DETAIL:  Parameters: $1 = 'hunter2'
        @LOG:  duration: 0.3 ms
        @STATEMENT:  SELEC 1
        """;
    for (String lineEnd : List.of("\n", "\r\n", "\r")) {
      assertThat(load("postgresql.log", log.replace("@", prefix).replace("\n", lineEnd)))
          .containsExactly(WHO + "select 'text' from t", WHO + "select $1", WHO + "selec 1");
    }
  }

  @Test
  void readsCsvlogAndJsonlog() throws IOException {
    String csv =
        "2025-03-04 05:06:07.000 UTC,\"ann\",\"shop\",41,\"[local]\",1.2,1,\"idle\",2025-03-04 05:06:00 UTC,3/1,0,LOG,00000,"
            + "\"statement: SELECT 'a,\n\"\"b'\",,,,,,,,,\"psql\",\"client backend\",,0\n";
    String json =
        "{\"timestamp\":\"2025-03-04 05:06:07.000 UTC\",\"user\":\"ann\",\"dbname\":\"shop\",\"pid\":41,\"session_id\":\"1.2\","
            + "\"message\":\"statement: SELECT\\n'a'\"}\n";
    assertThat(load("postgresql.csv", csv))
        .isEqualTo(load("postgresql.json", json))
        .containsExactly(WHO + "select 'text'");
    assertThatThrownBy(() -> load("postgresql.json", json + json.substring(0, 130)))
        .hasMessageContaining("damaged or cut-off");
    assertThatThrownBy(() -> load("quiet.log", "LOG:  checkpoint starting\n"))
        .hasMessageContaining("logs no statements");
  }

  @Test
  void nothingThatTheServerRanIsHidden() throws IOException {
    assertThat(
            statements(
                "SELECT a # 4 UNION SELECT b",
                "SELECT a\rUNION SELECT b",
                "SELECT a -- why\rUNION SELECT b",
                "SELECT 'a\\' UNION SELECT b --'",
                "SELECT a /* /* /* /* */ */ */ ' */ UNION SELECT b --'",
                "SELECT a$x$ UNION SELECT b AS c$x$",
                "SELECT \"a\\\"UNION SELECT b"))
        .hasSize(7)
        .allMatch(text -> text.contains("union select b"));
  }

  @Test
  void noLiteralIsKept() throws IOException {
    assertThat(
            statements(
                "SELECT 'O\\'secret', 'D\\'secret'",
                "SELECT E'a\\'secret', $q$ $$secret $q$, U&'secret', 4secret -- secret",
                "SELECT E'a'\n\t'x\\' secret ' -- it's",
                "SELECT 'secret"))
        .containsExactly(
            "select 'text', 'text'",
            "select 'text', 'text', 'text', 1",
            "select 'text'",
            "select 'text'");
  }

  @Test
  void aUsersNameMayBeAnAddress() throws IOException {
    for (String who : List.of("ann@corp.com@shop", "user=ann@corp.com,db=shop")) {
      assertThat(load("a.log", "2025-03-04 05:06:07 UTC [1] " + who + " LOG:  statement: SELECT a"))
          .containsExactly("2025-03-04 05:06:07 ann@corp.com shop select a");
    }
  }

  /** In each, % stands for the start of a message, and ^ for the time that a wrapper gives. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "\uFEFF%statement: SELECT a -- why\r\n\tFROM t\r\n",
        "Mar  4 05:06:07 db1 postgres[41]: [5-1] %statement: SELECT a -- why\nMar  4 05:06:07 db1 postgres[42]: [9-1] LOG:  checkpoint starting\nMar  4 05:06:07 db1 postgres[41]: [5-2] #011FROM t",
        "^ db1 postgres[41]: [5] %statement: SELECT a -- why#012#011FROM t",
        "^ app[postgres.41]: [GREEN] [5-1]  %statement: SELECT a -- why\n^ app[postgres.41]: [GREEN] [5-2]   FROM t",
        "<134>1 ^ db1 postgres 41 - - [5-1] %statement: SELECT a\n<134>1 ^ db1 postgres 41 - - [5-2] #011FROM t",
        "db-1  | %statement: SELECT a -- why\ndb-1  | \tFROM t",
        "^ stderr P %statement: SEL\n^ stderr F ECT a\n^ stderr F \tFROM t",
        "{\"log\":\"%statement: SEL\",\"stream\":\"stderr\"}\n{\"log\":\"ECT a\\n\",\"stream\":\"stderr\"}\n{\"log\":\"\\tFROM t\\n\",\"stream\":\"stderr\"}",
        "[\n {\n  \"textPayload\": \"[41]: [2-1] db=shop,user=ann LOG:  statement: SELECT a\\nFROM t\",\n  \"timestamp\": \"^\"\n }\n]",
        "{\n\"events\": [{\"timestamp\": 1741064767000, \"message\": \"%statement: SELECT a\\n\\tFROM t\"}], \"nextToken\": \"x\"\n}",
        "{\"records\": [{\"time\": \"^\", \"properties\": {\"message\": \"%statement: SELECT a FROM t\"}}]}",
        "{\"logger\":\"wal-archive\",\"logging_pod\":\"a\"}\n{\"logging_pod\":\"a\",\"record\":{\"log_time\":\"2025-03-04 05:06:07 UTC\",\"user_name\":\"ann\",\"database_name\":\"shop\",\"message\":\"statement: SELECT a FROM t\"}}",
        "{\"logging_pod\":\"a\",\"record\":{\"log_time\":\"2025-03-04 05:06:07 UTC\",\"user_name\":\"ann\",\"database_name\":\"shop\",\"audit\":{\"statement\":\"SELECT a FROM t\"}}}",
        "{\"timestamp\":\"^\",\"protoPayload\":{\"request\":{\"@type\":\"google.cloud.sql.audit.v1.PgAuditEntry\",\"user\":\"ann\",\"database\":\"shop\",\"statement\":\"SELECT a FROM t\"}}}",
        "\"2025-03-04 05:06:07 UTC\",ann,shop,41,,1.2,1,idle,,3/1,0,LOG,00000,statement: SELECT a FROM t,,,,,,,,,psql",
        "%AUDIT: SESSION,1,1,READ,SELECT,TABLE,public.t,\"SELECT a -- \"\"why\"\",\n\tFROM t\",<not logged>",
        "%durée : 0.1 ms, instruction : SELECT a FROM t",
        "%Dauer: 0.1 ms  Binden <unnamed>: SELECT a FROM t\n%Ausführen <unnamed>: SELECT a FROM t\n%Dauer: 0.1 ms",
        "2025-03-04 05:06:07 MSK [41] ann@shop ОШИБКА:  нет\n2025-03-04 05:06:07 MSK [41] ann@shop ОПЕРАТОР:  SELECT a FROM t"
      })
  void readsEachFormOfOneStatement(String form) throws IOException {
    String log = form.replace("%", PREFIX).replace("^", "2025-03-04T05:06:07Z");
    assertThat(load("server.log", log)).containsExactly(WHO + "select a from t");
    assertThat(notices).singleElement().asString().endsWith("; 0 entries were not understood.");
    if (log.contains("LOG:  ") || log.contains("logging_pod")) {
      assertThat(load(form.matches("(?s)[{\\[].*") ? "export.json" : "messages", log)).hasSize(1);
    }
  }

  @Test
  void syslogsCutInALongLineEndsNoComment() throws IOException {
    String first = PREFIX + "statement: SELECT a --";
    String part = "Mar  4 05:06:07 db1 postgres[41]: [5-%d] %s\n";
    assertThat(
            load(
                "syslog",
                part.formatted(1, first + "x".repeat(895 - first.length()))
                    + part.formatted(2, " secret")
                    + part.formatted(3, "#011FROM t")))
        .containsExactly(WHO + "select a from t");
  }

  @Test
  void aRunThatIsLoggedInManyWaysCountsOnce() throws IOException {
    String run =
        """
        @statement: SELECT a FROM t, u
        @AUDIT: SESSION,#,1,READ,SELECT,TABLE,public.t,"SELECT a FROM t, u",<not logged>
        @AUDIT: SESSION,#,1,READ,SELECT,TABLE,public.u,"SELECT a FROM t, u",<not logged>
        @AUDIT: OBJECT,#,1,READ,SELECT,TABLE,public.u,<previously logged>,<previously logged>
        """
            .replace("@", PREFIX);
    String twice = run.replace("#", "1") + run.replace("#", "2");
    assertThat(load("a.log", twice)).hasSize(2);
    assertThat(load("a.log", twice.replaceAll(".*statement: .*\n", ""))).hasSize(2);
  }

  @Test
  void eachFailureCountsButNotEachMention() throws IOException {
    String failure =
        "@LOG:  temporary file\n@STATEMENT:  SELECT a\n".repeat(2)
            + "@ERROR:  full\n@HINT:  no\n@STATEMENT:  SELECT a\n";
    assertThat(load("a.log", failure.replace("@", PREFIX.replace("LOG:  ", "")).repeat(3)))
        .hasSize(3);
  }

  @Test
  void aLogInSeveralFormsIsReadOnce() throws IOException {
    for (String name : List.of("monday.log", "tuesday.log")) {
      Files.writeString(folder.resolve(name), PREFIX + "statement: SELECT a\n");
    }
    Files.writeString(
        folder.resolve("monday.csv"),
        "2025-03-04 05:06:07 UTC,ann,shop,41,,1.2,1,idle,,3/1,0,LOG,00000,statement: SELECT a,,,,,,,,,psql");
    DB.load("t", List.of(folder), null, true);
    assertThat(DB.query("SELECT source FROM t ORDER BY id").texts("source"))
        .containsExactly("monday.csv", "tuesday.log");
  }

  @Test
  void whatIsNotUnderstoodIsCounted() throws IOException {
    String foreign = PREFIX + "ifade: SELECT b\n";
    load(
        "a.log",
        "\tFROM nowhere\n"
            + foreign
            + PREFIX
            + "statement: SELECT a\nstray\n{\"cut\n{\"other\": 1}\n");
    assertThat(notices)
        .containsExactly("Read 1 statements from 6 log entries; 5 entries were not understood.");
    assertThatThrownBy(() -> load("a.log", foreign)).hasMessageContaining("lc_messages");
    assertThatThrownBy(() -> load("a.log.bz2", "BZh")).hasMessageContaining("Unpack it first");
  }

  @Test
  void aTableOfMessagesIsNoLog() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("t.jsonl"), "{\"message\": \"ERROR: no disk\", \"urgent\": true}\n");
    DB.load("t", List.of(file), null, true);
    assertThat(DB.query("SELECT urgent FROM t").only().flag("urgent")).isTrue();
  }

  @Test
  void anAuditCountsALogAsItsTableDoes() throws IOException {
    var log = new StringBuilder();
    for (int k = 0; k < 50; k++) {
      log.append(PREFIX.replace(":07", ":" + (10 + k * 7 % 50)).replace("ann", "u" + k % 2))
          .append("statement: SELECT c%d FROM t WHERE id = %d\n".formatted(k % 3, k));
    }
    load("a.log", log.toString());
    Model model = DB.train("m").from("t").text("text").hidden(4).steps(1).run();
    assertThat(model.audit(folder.resolve("a.log").toString(), null).list())
        .hasSize(3)
        .isEqualTo(model.audit("t", null).list());
  }

  @Test
  void aFolderStandsForItsScripts() throws IOException {
    Files.writeString(
        Files.createDirectory(folder.resolve("b")).resolve("two.sql"), "SELECT 2; SELECT 3");
    Files.writeString(folder.resolve("a.sql"), "SELECT 1");
    Files.writeString(folder.resolve("notes.txt"), "not SQL");
    DB.load("t", List.of(folder), null, true);
    assertThat(
            DB.query("SELECT source || text AS s FROM t ORDER BY id").stream()
                .map(row -> row.text("s")))
        .containsExactly("a.sqlSELECT 1", "two.sqlSELECT 2", "two.sqlSELECT 3");
  }

  private List<String> statements(String... texts) throws IOException {
    String log =
        Stream.of(texts).map(text -> PREFIX + "statement: " + text + "\n").collect(joining());
    return load("a.log", log).stream().map(row -> row.substring(WHO.length())).toList();
  }

  private List<String> load(String name, String text) throws IOException {
    notices.clear();
    DB.load(
        "t",
        List.of(Files.writeString(folder.resolve(name), text)),
        null,
        true,
        new Listener() {
          @Override
          public void notice(String message) {
            notices.add(message);
          }
        });
    return DB
        .query(
            "SELECT concat_ws(' ', logged_at, user_name, database_name, text) AS s FROM t ORDER BY id")
        .stream()
        .map(row -> row.text("s"))
        .toList();
  }
}
