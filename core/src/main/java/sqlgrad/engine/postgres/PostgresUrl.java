package sqlgrad.engine.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;
import sqlgrad.sql.SqlgradException;

/**
 * Where a server is, from a URI as psql takes it or from a JDBC URL. What is left out comes from
 * psql's environment variables, and the driver reads {@code ~/.pgpass}.
 */
public record PostgresUrl(String jdbc, Properties properties) {
  private static final Logger DRIVER_LOG = Logger.getLogger(Driver.class.getName());
  private static final Pattern URI =
      Pattern.compile(
          "postgres(?:ql)?://(?:(?<user>[^:/?]*)(?::(?<password>[^?]*))?@)?(?<hosts>[^/?@]*)(?:/(?<database>[^?]*))?(?:\\?(?<query>.*))?");
  private static final Pattern HOSTS =
      Pattern.compile("(?:(?:[\\w.-]*|\\[[\\w:.]+])(?::\\d{1,5})?(?:,|$))+");
  private static final Map<String, String> JDBC_NAMES =
      Map.of("application_name", "ApplicationName", "connect_timeout", "connectTimeout");
  private static final Map<String, String> VARIABLES =
      Map.of(
          "PGUSER",
          "user",
          "PGPASSWORD",
          "password",
          "PGSSLMODE",
          "sslmode",
          "PGOPTIONS",
          "options",
          "PGHOST",
          "host",
          "PGPORT",
          "port",
          "PGDATABASE",
          "dbname");

  public static boolean accepts(String location) {
    return location.matches("(?s)(postgres://|postgresql://|jdbc:postgresql:).*");
  }

  public static PostgresUrl parse(String location, Map<String, String> environment) {
    var properties = new Properties();
    properties.setProperty("ApplicationName", "sqlgrad");
    // The driver would prepare even COMMIT by name, and a pooler may lose the name.
    properties.setProperty("prepareThreshold", "0");
    VARIABLES.forEach((variable, property) -> set(properties, property, environment.get(variable)));
    if (location.startsWith("jdbc:")) {
      properties.keySet().removeAll(Set.of("host", "port", "dbname"));
      return new PostgresUrl(location, properties);
    }
    Matcher uri = URI.matcher(location);
    if (!uri.matches() || !HOSTS.matcher(uri.group("hosts")).matches()) {
      throw malformed();
    }
    set(properties, "user", decode(uri.group("user")));
    set(properties, "password", decode(uri.group("password")));
    set(properties, "dbname", decode(uri.group("database")));
    for (String pair : Objects.toString(uri.group("query"), "").split("&", -1)) {
      String[] parts = pair.split("=", 2);
      set(
          properties,
          JDBC_NAMES.getOrDefault(parts[0], parts[0]),
          parts.length < 2 ? null : decode(parts[1]));
    }
    String host = Objects.toString(properties.remove("host"), "localhost");
    String port = Objects.toString(properties.remove("port"), "5432");
    String hosts = uri.group("hosts").replaceFirst("^(?=:|$)", Matcher.quoteReplacement(host));
    if (hosts.startsWith("/")) {
      throw new SqlgradException(
          "Java cannot use PostgreSQL's Unix socket. Give a host, such as localhost.");
    }
    String database = URLEncoder.encode(Objects.toString(properties.remove("dbname"), ""), UTF_8);
    return new PostgresUrl(
        "jdbc:postgresql://"
            + hosts
            + (hosts.matches(".*:\\d+") ? "" : ":" + port)
            + "/"
            + database,
        properties);
  }

  public Connection connect() {
    // The driver would log a URL that it cannot read, password and all.
    DRIVER_LOG.setLevel(Level.OFF);
    if (Driver.parseURL(jdbc, properties) == null || jdbc.split("\\?", 2)[0].contains("@")) {
      throw malformed();
    }
    try {
      return DriverManager.getConnection(jdbc, properties);
    } catch (SQLException e) {
      throw new SqlgradException("cannot connect to PostgreSQL: " + Postgres.explain(e), e);
    }
  }

  /** Leaves out the URL, which may hold a password. */
  @Override
  public String toString() {
    return "PostgresUrl";
  }

  private static void set(Properties properties, String name, @Nullable String value) {
    if (value != null && !value.isEmpty()) {
      properties.setProperty(name, value);
    }
  }

  private static @Nullable String decode(@Nullable String part) {
    try {
      return part == null ? null : URLDecoder.decode(part.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException e) {
      throw malformed();
    }
  }

  private static SqlgradException malformed() {
    return new SqlgradException(
        "the database URL is malformed. Write postgres://user:password@host:5432/database, with % as %25.");
  }
}
