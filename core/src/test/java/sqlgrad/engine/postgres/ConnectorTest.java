package sqlgrad.engine.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.KeyStore;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import sqlgrad.sql.SqlgradException;

/** Connects to a server with TLS and to a read-only one without. Each outcome is psql's too. */
class ConnectorTest {
  @TempDir static Path folder;
  private static EmbeddedPostgres tls;
  private static EmbeddedPostgres plain;
  private static ServerSocket silent;

  @BeforeAll
  static void start() throws Exception {
    certify("localhost");
    certify("carl");
    write("pgpass", "127.0.0.1:1:*:ann:wrong\n127.0.0.1:*:postgres:ann:se\\:cret\n");
    Files.setPosixFilePermissions(
        Files.copy(folder.resolve("pgpass"), folder.resolve("public")),
        PosixFilePermissions.fromString("rw-r--r--"));
    Files.createDirectories(folder.resolve("home/.postgresql"));
    Files.copy(folder.resolve("carl.crt"), folder.resolve("home/.postgresql/root.crt"));
    silent = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    plain = server().setServerConfig("default_transaction_read_only", "on").start();
    tls = server().start();
    // The server may run as another user, so it writes its own files.
    try (Connection connection = tls.getPostgresDatabase().getConnection();
        var statement = connection.createStatement()) {
      statement.execute("SET password_encryption = 'scram-sha-256'");
      statement.execute("CREATE USER ann PASSWORD 'se:cret'; CREATE USER carl");
      write(
          "pg_hba.conf",
          """
          host all postgres 127.0.0.1/32 trust
          hostssl all ann 127.0.0.1/32 scram-sha-256
          hostssl all carl 127.0.0.1/32 cert
          """);
      for (String file : List.of("localhost.crt", "localhost.key", "carl.crt", "pg_hba.conf")) {
        statement.execute(
            "COPY (SELECT string_to_table('%s', E'\\n')) TO PROGRAM 'umask 077; cat > %s'"
                .formatted(Files.readString(folder.resolve(file)), file));
      }
      for (String setting :
          List.of(
              "ssl_cert_file = 'localhost.crt'",
              "ssl_key_file = 'localhost.key'",
              "ssl_ca_file = 'carl.crt'",
              "ssl = on")) {
        statement.execute("ALTER SYSTEM SET " + setting);
      }
      statement.execute("SELECT pg_reload_conf()");
      while (!statement.executeQuery("SELECT WHERE current_setting('ssl')::boolean").next()) {
        Thread.sleep(10);
      }
    }
  }

  @AfterAll
  static void stop() throws IOException {
    tls.close();
    plain.close();
    silent.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          TLS   |                                                 |                           | tls encrypted
          PLAIN |                                                 |                           | plain clear
          PLAIN | ssl=true                                        |                           | does not support SSL
          PLAIN |                                                 | PGREQUIRESSL=1            | does not support SSL
          TLS   | sslmode=disable                                 | PGSSLMODE=require         | tls clear
          TLS   | sslmode=require                                 |                           | tls encrypted
          TLS   | sslmode=require&sslrootcert=~/localhost.crt     |                           | tls encrypted
          TLS   | sslmode=require                                 | PGSSLROOTCERT=~/carl.crt  | no trusted authority
          TLS   | sslmode=require                                 | HOME=~/home               | no trusted authority
          TLS   | sslrootcert=~/carl.crt                          |                           | tls clear
          TLS   | sslrootcert=~/carl.crt&user=ann                 | PGPASSWORD=se:cret        | no trusted authority
          TLS   | sslmode=verify-ca                               |                           | root.crt
          TLS   | sslmode=verify-full&sslrootcert=~/localhost.crt |                           | could not be verified
          TLS   | sslrootcert=system                              |                           | no trusted authority
          TLS   | sslrootcert=system&host=localhost               | SSL_CERT_FILE=~/localhost.crt | tls encrypted
          TLS   | sslrootcert=system&sslmode=require              |                           | needs sslmode=verify-full
          TLS   | sslnegotiation=direct                           |                           | needs sslmode=require
          TLS   | user=carl&sslcert=~/carl.crt                    | PGSSLKEY=~/carl.key       | tls encrypted
          TLS   | user=carl&sslcert=~/carl.crt&sslcertmode=disable | PGSSLKEY=~/carl.key      | client certificate
          TLS   | channel_binding=require                         |                           | Channel binding is required
          TLS   | channel_binding=require&user=ann                | PGPASSWORD=se:cret        | tls encrypted
          TLS   | require_auth=scram-sha-256                      |                           | not allowed by require_auth
          TLS   | require_auth=!scram-sha-256&user=ann            | PGPASSWORD=se:cret        | not allowed by require_auth
          TLS   | require_auth=!none,!oauth&user=ann              | PGPASSWORD=se:cret        | tls encrypted
          TLS   | require_auth=!none,!password,!md5,!gss,!sspi,!scram-sha-256 |               | allows no method
          TLS   | user=ann&passfile=~/pgpass                      |                           | tls encrypted
          TLS   | user=ann                                        | PGPASSFILE=~/public       | asks for a password
          PLAIN | target_session_attrs=read-write                 |                           | is not read-write
          PLAIN | target_session_attrs=primary                    |                           | plain clear
          PLAIN | target_session_attrs=standby                    |                           | is not standby
          PLAIN,TLS  | target_session_attrs=prefer-standby        |                           | plain clear
          PLAIN,TLS  |                                  | PGTARGETSESSIONATTRS=read-write     | tls encrypted
          TLS,PLAIN  | target_session_attrs=read-only             |                           | plain clear
          TLS,PLAIN  | user=ann&password=wrong                    |                           | password authentication failed
          SILENT,TLS | connect_timeout=2&sslmode=disable          |                           | tls clear
          TLS        | host=127.0.0.1,127.0.0.1                   |                           | tls encrypted
          TLS,PLAIN  | host=127.0.0.1                             |                           | different lengths
          TLS        |                                            | PGAPPNAME=nightly         | as nightly
          TLS        |                                            | PGTZ=Asia/Tokyo           | in Asia/Tokyo
          """)
  void obeysLibpq(String hosts, String query, String variable, String outcome) throws SQLException {
    assertThat(outcome("postgres://", hosts, query, variable)).contains(outcome);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          TLS       | ApplicationName=nightly  | PGAPPNAME=other             | as nightly
          TLS       |                          | PGCHANNELBINDING=require    | Channel binding is required
          TLS       | channelBinding=prefer    | PGCHANNELBINDING=require    | tls encrypted
          TLS       | gssEncMode=disable       | PGGSSENCMODE=require        | tls encrypted
          TLS       |                          | PGREQUIREAUTH=scram-sha-256 | not allowed by require_auth
          PLAIN     | ssl=true                 | PGSSLMODE=disable           | does not support SSL
          PLAIN,TLS | targetServerType=primary |                             | tls encrypted
          """)
  void appliesTheEnvironmentToAJdbcUrl(String hosts, String query, String variable, String outcome)
      throws SQLException {
    assertThat(outcome("jdbc:postgresql://", hosts, query, variable)).contains(outcome);
  }

  private static String outcome(String scheme, String hosts, String query, String variable)
      throws SQLException {
    String location =
        scheme
            + hosts
                .replace("TLS", "127.0.0.1:" + tls.getPort())
                .replace("PLAIN", "127.0.0.1:" + plain.getPort())
                .replace("SILENT", "127.0.0.1:" + silent.getLocalPort())
            + "/postgres?"
            + (query == null ? "" : query.replace("~", folder.toString()));
    var environment = new HashMap<>(Map.of("HOME", folder.toString(), "PGUSER", "postgres"));
    if (variable != null) {
      String[] pair = variable.replace("~", folder.toString()).split("=", 2);
      environment.put(pair[0], pair[1]);
    }
    try (Connection connection = PostgresUrl.parse(location, environment).connect();
        var statement = connection.createStatement();
        var session =
            statement.executeQuery(
                """
                SELECT concat_ws(' ', CASE WHEN current_setting('ssl')::boolean THEN 'tls' ELSE 'plain' END,
                  CASE WHEN ssl THEN 'encrypted' ELSE 'clear' END,
                  'as', current_setting('application_name'), 'in', current_setting('TimeZone'))
                FROM pg_stat_ssl WHERE pid = pg_backend_pid()
                """)) {
      session.next();
      return session.getString(1);
    } catch (SqlgradException e) {
      return e.getMessage();
    }
  }

  private static EmbeddedPostgres.Builder server() {
    return EmbeddedPostgres.builder().setServerConfig("listen_addresses", "127.0.0.1");
  }

  /** Makes a self-signed certificate and its key. */
  private static void certify(String name) throws Exception {
    Path store = folder.resolve(name + ".p12");
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    Process process =
        new ProcessBuilder(
                keytool,
                "-genkeypair",
                "-keyalg",
                "RSA",
                "-dname",
                "CN=" + name,
                "-storepass",
                "secret",
                "-keystore",
                store.toString())
            .start();
    assertThat(process.waitFor()).isZero();
    char[] password = "secret".toCharArray();
    KeyStore keys = KeyStore.getInstance(store.toFile(), password);
    write(name + ".crt", pem("CERTIFICATE", keys.getCertificate("mykey").getEncoded()));
    write(name + ".key", pem("PRIVATE KEY", keys.getKey("mykey", password).getEncoded()));
  }

  private static String pem(String kind, byte[] bytes) {
    String body = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(bytes);
    return "-----BEGIN %1$s-----\n%2$s\n-----END %1$s-----\n".formatted(kind, body);
  }

  private static void write(String name, String text) throws IOException {
    Files.setPosixFilePermissions(
        Files.writeString(folder.resolve(name), text),
        PosixFilePermissions.fromString("rw-------"));
  }
}
