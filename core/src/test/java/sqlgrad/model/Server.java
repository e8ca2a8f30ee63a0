package sqlgrad.model;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.UUID;
import org.postgresql.core.BaseConnection;
import org.postgresql.jdbc.PreferQueryMode;
import sqlgrad.engine.postgres.PostgresUrl;

/** A PostgreSQL server on which the tests are a superuser. */
public record Server(String location) {
  private static final String ADMIT =
      "REVOKE ALL ON DATABASE $ FROM PUBLIC; GRANT CONNECT ON DATABASE $ TO $, $_reader";

  private static Server plain;

  /** Without pgvector. It stops when the JVM does. */
  public static synchronized Server plain() {
    if (plain == null) {
      try {
        int port =
            EmbeddedPostgres.builder()
                .setServerConfig("listen_addresses", "127.0.0.1")
                .start()
                .getPort();
        plain = new Server("postgres://postgres@127.0.0.1:" + port + "/postgres");
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return plain;
  }

  /** A database that grants nothing to everyone, with a role that owns one schema in it. */
  public Tenant newTenant() throws SQLException {
    String name = "sqlgrad_" + UUID.randomUUID().toString().replace("-", "");
    execute(location, "CREATE DATABASE " + name + " TEMPLATE template0 ENCODING 'UTF8'");
    var tenant = new Tenant(this, name);
    tenant.administer(
        """
        CREATE ROLE $ LOGIN PASSWORD 'secret'; CREATE ROLE $_reader LOGIN PASSWORD 'secret';
        REVOKE ALL ON SCHEMA public FROM PUBLIC; CREATE SCHEMA $ AUTHORIZATION $;
        """
            .concat(ADMIT)
            .replace("$", name));
    return tenant;
  }

  static void execute(String location, String statements) throws SQLException {
    try (Connection connection = PostgresUrl.parse(location, System.getenv()).connect();
        var statement = connection.createStatement()) {
      statement.execute(statements);
    }
  }

  /** The database, its role and that role's schema all have the one name. */
  public record Tenant(Server server, String name) implements AutoCloseable {
    public String owner() {
      return as(name);
    }

    /** The same through another address, such as a pooler's. */
    String ownerAt(String address) {
      return "postgres://" + name + ":secret@" + address + "/" + name;
    }

    String reader() {
      return as(name + "_reader");
    }

    void administer(String statements) throws SQLException {
      execute(administrator(), statements);
    }

    /** In one piece, since the driver cannot split a script that has BEGIN ATOMIC. */
    void restore(String dump) throws SQLException {
      try (Connection connection = PostgresUrl.parse(administrator(), System.getenv()).connect();
          var statement = connection.createStatement()) {
        connection
            .unwrap(BaseConnection.class)
            .getQueryExecutor()
            .setPreferQueryMode(PreferQueryMode.SIMPLE);
        statement.setEscapeProcessing(false);
        statement.execute(dump);
      }
    }

    String administrator() {
      return with("dbname=" + name);
    }

    /** In a schema that is on nobody's search path. */
    public void addPgvector() throws SQLException {
      administer(
          "CREATE SCHEMA \"Extensions\"; CREATE EXTENSION vector SCHEMA \"Extensions\"; GRANT USAGE ON SCHEMA \"Extensions\" TO PUBLIC");
    }

    /** Copying a database is quicker than installing in a new one. */
    void saveAsTemplate() throws SQLException {
      execute(server.location, "CREATE DATABASE " + name + "_template TEMPLATE " + name);
    }

    void restoreFromTemplate() throws SQLException {
      execute(server.location, "DROP DATABASE " + name + " WITH (FORCE)");
      execute(server.location, "CREATE DATABASE " + name + " TEMPLATE " + name + "_template");
      execute(server.location, ADMIT.replace("$", name));
    }

    private String as(String role) {
      return with("dbname=" + name + "&user=" + role + "&password=secret");
    }

    private String with(String parameters) {
      return server.location + (server.location.contains("?") ? "&" : "?") + parameters;
    }

    @Override
    public void close() throws SQLException {
      execute(server.location, "DROP DATABASE " + name + " WITH (FORCE)");
      execute(server.location, "DROP DATABASE IF EXISTS " + name + "_template");
      execute(server.location, "DROP ROLE " + name + ", " + name + "_reader");
    }
  }
}
