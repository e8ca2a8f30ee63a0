package sqlgrad.engine.postgres;

import static java.util.stream.Collectors.joining;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import sqlgrad.sql.SqlgradException;

/**
 * Connects by libpq's rules, which differ from the driver's for several hosts and for {@link Tls}.
 */
final class Connector {
  private static final Logger DRIVER_LOG = Logger.getLogger("org.postgresql");

  /** For each target_session_attrs, whether a session suits it. */
  private static final Map<String, String> SUITS =
      Map.of(
          "read-write", "NOT pg_catalog.current_setting('transaction_read_only')::boolean",
          "read-only", "pg_catalog.current_setting('transaction_read_only')::boolean",
          "primary", "NOT pg_catalog.pg_is_in_recovery()",
          "standby", "pg_catalog.pg_is_in_recovery()");

  private static final Map<String, String> SESSION_DEFAULTS =
      Map.of("PGTZ", "TimeZone", "PGDATESTYLE", "DateStyle", "PGGEQO", "geqo");

  private record Address(String host, String port) {}

  private final Map<String, String> parameters;
  private final Map<String, String> driverProperties;
  private final ClientFiles files;

  /**
   * @param parameters by libpq's names
   * @param driverProperties from a JDBC URL; they outrank the parameters
   */
  Connector(
      Map<String, String> parameters, Map<String, String> driverProperties, ClientFiles files) {
    this.parameters = new HashMap<>(parameters);
    // As in libpq, an empty value means the default.
    this.parameters.values().removeIf(String::isEmpty);
    this.driverProperties = driverProperties;
    this.files = files;
  }

  /** Moves on from a host that is down or of the wrong kind, but not from one that refuses. */
  Connection connect() {
    // The driver would log what it also throws, over several lines.
    DRIVER_LOG.setLevel(Level.OFF);
    List<Address> addresses = addresses();
    String wanted = parameters.getOrDefault("target_session_attrs", "any");
    Set<String> failures = new LinkedHashSet<>();
    for (String kind :
        wanted.equals("prefer-standby") ? List.of("standby", "any") : List.of(wanted)) {
      for (Address address : addresses) {
        try {
          Connection connection = open(address);
          if (prepare(connection, kind)) {
            return connection;
          }
          failures.add(
              "%s:%s is not %s, which target_session_attrs asks for."
                  .formatted(address.host, address.port, kind));
        } catch (SQLException e) {
          if (!isDown(e)) {
            throw new SqlgradException("cannot connect to PostgreSQL: " + explain(e), e);
          }
          failures.add(explain(e));
        }
      }
    }
    throw new SqlgradException("cannot connect to PostgreSQL: " + String.join(" ", failures));
  }

  private List<Address> addresses() {
    String[] hosts = parameters.getOrDefault("host", "").split(",", -1);
    String[] ports = parameters.getOrDefault("port", "").split(",", -1);
    if (ports.length != 1 && ports.length != hosts.length) {
      throw new SqlgradException(
          "host and port are lists of different lengths. Give one port, or one for each host.");
    }
    List<Address> addresses = new ArrayList<>();
    for (int i = 0; i < hosts.length; i++) {
      String port = ports[ports.length == 1 ? 0 : i].strip();
      if (hosts[i].matches("[/@].*")) {
        throw new SqlgradException(
            "Java cannot use PostgreSQL's Unix socket. Give a host, such as localhost.");
      } else if (!port.isEmpty()
          && !(port.matches("[1-9]\\d{0,4}") && Integer.parseInt(port) <= 65_535)) {
        throw new SqlgradException("port has an unsupported value. Use 1 to 65535.");
      }
      addresses.add(
          new Address(hosts[i].isEmpty() ? "localhost" : hosts[i], port.isEmpty() ? "5432" : port));
    }
    if (parameters.getOrDefault("load_balance_hosts", "").equals("random")) {
      Collections.shuffle(addresses);
    }
    if (driverProperties.containsKey("targetServerType")
        || driverProperties.containsKey("loadBalanceHosts")) {
      // The driver is to choose, so it gets them all at once.
      return List.of(
          new Address(
              addresses.stream().map(Address::host).collect(joining(",")),
              addresses.stream().map(Address::port).collect(joining(","))));
    }
    return addresses;
  }

  private Connection open(Address address) throws SQLException {
    Properties properties = properties(address);
    List<String> modes = new Tls(parameters, driverProperties, files).configure(properties);
    properties.putAll(driverProperties);
    try {
      return open(properties, modes.get(0));
    } catch (SQLException first) {
      if (modes.size() == 1 || isDown(first)) {
        throw first;
      }
      try {
        return open(properties, modes.get(1));
      } catch (SQLException second) {
        throw new SQLException(
            Stream.of(first, second).map(Connector::explain).distinct().collect(joining(" Then: ")),
            second);
      }
    }
  }

  private static Connection open(Properties properties, String sslmode) throws SQLException {
    properties.setProperty("sslmode", sslmode);
    return DriverManager.getConnection("jdbc:postgresql://", properties);
  }

  private Properties properties(Address address) {
    var properties = new Properties();
    String user = parameters.getOrDefault("user", System.getProperty("user.name"));
    List<String> login =
        List.of(address.host, address.port, parameters.getOrDefault("dbname", user), user);
    properties.setProperty("PGHOST", address.host);
    properties.setProperty("PGPORT", address.port);
    // An empty one keeps the driver from searching by its own rules.
    properties.setProperty(
        "password", files.password(parameters.get("passfile"), login).orElse(""));
    properties.setProperty(
        "ApplicationName", parameters.getOrDefault("fallback_application_name", "sqlgrad"));
    properties.setProperty(
        "tcpKeepAlive", "" + (Integer.parseInt(parameters.getOrDefault("keepalives", "1")) != 0));
    // The driver would prepare even COMMIT by name, and a pooler may lose the name.
    properties.setProperty("prepareThreshold", "0");
    for (ConnectionParameter parameter : ConnectionParameter.ALL) {
      if (!parameter.property().isEmpty() && parameters.containsKey(parameter.name())) {
        properties.setProperty(parameter.property(), parameters.getOrDefault(parameter.name(), ""));
      }
    }
    if (parameters.containsKey("connect_timeout")) {
      String seconds =
          "" + Math.max(0, Integer.parseInt(parameters.getOrDefault("connect_timeout", "")));
      properties.setProperty("connectTimeout", seconds);
      properties.setProperty("loginTimeout", seconds);
    }
    if (parameters.containsKey("require_auth")) {
      properties.setProperty(
          "requireAuth", allowedMethods(parameters.getOrDefault("require_auth", "")));
    }
    return properties;
  }

  /** The driver knows no oauth, and takes a ban on every method for no ban. */
  private static String allowedMethods(String required) {
    List<String> listed = List.of(required.replace("!", "").split(",", -1));
    String allowed =
        Stream.of("none", "password", "md5", "gss", "sspi", "scram-sha-256")
            .filter(method -> listed.contains(method) != required.startsWith("!"))
            .collect(joining(","));
    if (allowed.isEmpty()) {
      throw new SqlgradException(
          "require_auth allows no method that sqlgrad supports. Allow one, such as scram-sha-256.");
    }
    return allowed;
  }

  /** Sets the session's defaults and returns true, or closes it if it is not of this kind. */
  private boolean prepare(Connection connection, String kind) throws SQLException {
    boolean ready = false;
    try (var query = connection.createStatement();
        var set = connection.prepareStatement("SELECT pg_catalog.set_config(?, ?, false)")) {
      if (SUITS.containsKey(kind)
          && !query.executeQuery("SELECT WHERE " + SUITS.get(kind)).next()) {
        return false;
      }
      for (Map.Entry<String, String> setting : SESSION_DEFAULTS.entrySet()) {
        String value = parameters.getOrDefault(setting.getKey(), "default");
        if (!value.equalsIgnoreCase("default")) {
          set.setString(1, setting.getValue());
          set.setString(2, value);
          set.execute();
        }
      }
      ready = true;
      return true;
    } finally {
      if (!ready) {
        connection.close();
      }
    }
  }

  private static boolean isDown(SQLException error) {
    return String.valueOf(error.getSQLState()).matches("08001|57P03");
  }

  private static String explain(SQLException error) {
    // The driver gives a failure of TLS the state of a lost connection.
    String message =
        "08006".equals(error.getSQLState())
            ? SqlgradException.oneLine(String.valueOf(error.getMessage()))
            : Postgres.explain(error);
    if (message.contains("password is an empty string")) {
      return "the server asks for a password. Put it in the URL, PGPASSWORD or a ~/.pgpass of mode 0600.";
    } else if (message.contains("PKIX path building failed")) {
      return "no trusted authority signed the server's certificate. Give its root certificate as sslrootcert.";
    }
    return message.replace("requireAuth", "require_auth");
  }
}
