package sqlgrad.engine.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PostgresUrlTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          postgres://ann:p%40ss+1@db.test:6432/shop | jdbc:postgresql://db.test:6432/shop   | ann | p@ss+1
          postgresql://ann:a@b/c@db.test/my%20shop  | jdbc:postgresql://db.test:5433/my+shop | ann | a@b/c
          postgres://[::1]/shop?user=a@b&password=x | jdbc:postgresql://[::1]:5433/shop     | a@b | x
          postgres://ann@/shop                      | jdbc:postgresql://localhost:5433/shop | ann | from-env
          jdbc:postgresql://db.test/shop            | jdbc:postgresql://db.test/shop        |     | from-env
          """)
  void readsWhatPsqlReads(String location, String jdbc, String user, String password) {
    PostgresUrl url =
        PostgresUrl.parse(location, Map.of("PGPASSWORD", "from-env", "PGPORT", "5433"));
    assertThat(url.jdbc()).isEqualTo(jdbc);
    assertThat(url.properties().getProperty("user")).isEqualTo(user);
    assertThat(url.properties().getProperty("password")).isEqualTo(password);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "postgres://ann:hunter2%@127.0.0.1/shop",
        "postgres://127.0.0.1:hunter2/shop",
        "jdbc:postgresql://ann:hunter2@127.0.0.1/shop",
        "jdbc:postgresql://127.0.0.1:x/shop?password=hunter2"
      })
  void neverShowsAPassword(String location) {
    assertThatThrownBy(() -> PostgresUrl.parse(location, Map.of()).connect())
        .hasMessageStartingWith("the database URL is malformed")
        .hasMessageNotContaining("hunter2");
  }
}
