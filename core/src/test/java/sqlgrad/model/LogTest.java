package sqlgrad.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LogTest {
  private static final Sqlgrad DB = Sqlgrad.open("jdbc:duckdb:");
  private static final String WHO = "2025-03-04 05:06:07 ann shop ";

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
    assertThat(load("postgresql.log", log.replace("@", prefix)))
        .containsExactly(WHO + "select 'text' from t", WHO + "select $1", WHO + "selec 1");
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

  private List<String> load(String name, String text) throws IOException {
    DB.load("t", List.of(Files.writeString(folder.resolve(name), text)), null, true);
    return DB
        .query(
            "SELECT concat_ws(' ', logged_at, user_name, database_name, text) AS s FROM t ORDER BY id")
        .stream()
        .map(row -> row.text("s"))
        .toList();
  }
}
