package sqlgrad.engine.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Reads URLs and connects nowhere. */
class PostgresUrlTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          postgres://ann:p%40ss+1@db.test:6432/shop  | {dbname=shop, host=db.test, password=p@ss+1, port=6432, user=ann}
          postgresql://ann:a@b/c@db.test/my%20shop   | {dbname=my shop, host=db.test, password=a@b/c, port=5433, user=ann}
          postgres://[::1]/shop?user=a@b&password=x  | {dbname=shop, host=::1, password=x, port=5433, user=a@b}
          postgres://ann@/shop                       | {dbname=shop, password=from-env, port=5433, user=ann}
          postgres://a:1,b/?ssl=true                 | {host=a,b, password=from-env, port=1,, sslmode=require}
          postgres://a:1/x?host=b&port=2&dbname=y    | {dbname=y, host=b, password=from-env, port=2}
          jdbc:postgresql://db.test/my+shop?ssl=true | {dbname=my shop, host=db.test, password=from-env, sslmode=verify-full}
          jdbc:postgresql:shop                       | {dbname=shop, password=from-env}
          """)
  void readsWhatPsqlReads(String location, String parameters) {
    var url = PostgresUrl.parse(location, Map.of("PGPASSWORD", "from-env", "PGPORT", "5433"));
    assertThat(new TreeMap<>(url.parameters())).hasToString(parameters);
  }

  @Test
  void prefersTheUrlThenTheServiceThenTheEnvironment(@TempDir Path home) throws IOException {
    Files.writeString(
        home.resolve(".pg_service.conf"),
        "[typo]\nsslmod=require\n[shop]\n# A comment.\nhost=service\n port=2\n\n[next]\nuser=next\n");
    var environment =
        Map.of("HOME", "" + home, "PGSERVICE", "shop", "PGPORT", "3", "PGUSER", "environment");
    assertThat(PostgresUrl.parse("postgres://url", environment).parameters())
        .isEqualTo(Map.of("service", "shop", "host", "url", "port", "2", "user", "environment"));
    assertThatThrownBy(() -> PostgresUrl.parse("postgres://?service=typo", environment))
        .hasMessageStartingWith("service \"typo\" has an unknown parameter \"sslmod\".");
    assertThatThrownBy(() -> PostgresUrl.parse("postgres://?service=gone", environment))
        .hasMessageStartingWith("there is no service \"gone\" in " + home);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          postgres://ann:hunter2%@h/shop               | the database URL is malformed
          postgres://h:hunter2/shop                    | the database URL is malformed
          jdbc:postgresql://ann:hunter2@h/shop         | the database URL is malformed
          jdbc:postgresql://h:x/shop?password=hunter2  | the database URL is malformed
          postgres://h/shop?password=a&hunter2=b       | the database URL has an unknown parameter after its password
          postgres://ann:1?hunter2=b@h/shop            | the database URL has an unknown parameter after its password
          postgres://h/shop?password:hunter2           | the database URL has an unknown parameter "password..."
          postgres://ann:hunter2@h/shop?sslmod=require | the database URL has an unknown parameter "sslmod"
          postgres://h/shop?currentSchema=ml           | the database URL has an unknown parameter "currentSchema"
          jdbc:postgresql://h/shop?require_auth=md5    | the database URL has an unknown parameter "require_auth"
          jdbc:postgresql://h/shop?ssl=require         | ssl in the database URL has an unsupported value
          postgres://h/shop?sslmode                    | sslmode in the database URL has no value
          postgres://h/shop?sslmode=                   | sslmode in the database URL has an unsupported value
          postgres://h/shop?sslmode=hunter2            | sslmode in the database URL has an unsupported value
          postgres://h/shop?gssencmode=require         | gssencmode in the database URL has an unsupported value
          postgres://h/shop?require_auth=md5,!none     | require_auth in the database URL has an unsupported value
          postgres://h/shop?scram_client_key=hunter2   | scram_client_key in the database URL is not supported
          """)
  void refusesByNameAndNeverShowsAPassword(String location, String message) {
    assertThatThrownBy(() -> PostgresUrl.parse(location, Map.of()))
        .hasMessageStartingWith(message)
        .hasMessageNotContaining("hunter2");
  }

  @ParameterizedTest
  @CsvSource({
    "PGGSSENCMODE, require",
    "PGSSLCRL, revoked.crl",
    "PGSSLCERTMODE, require",
    "PGSSLMINPROTOCOLVERSION, TLSv1.3",
    "PGCHANNELBINDING, required"
  })
  void refusesAVariableForEitherFormOfUrl(String variable, String value) {
    for (String location : new String[] {"postgres://h/shop", "jdbc:postgresql://h/shop"}) {
      assertThatThrownBy(() -> PostgresUrl.parse(location, Map.of(variable, value)))
          .hasMessageStartingWith(variable);
    }
  }
}
