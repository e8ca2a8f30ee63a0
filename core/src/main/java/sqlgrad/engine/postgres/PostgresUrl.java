package sqlgrad.engine.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.net.URLDecoder;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGProperty;
import sqlgrad.sql.SqlgradException;

/**
 * A URI as psql takes it, or a JDBC URL. What it leaves out comes from its service, and then from
 * psql's environment variables. Each parameter is obeyed or refused by name.
 */
public final class PostgresUrl {
  private static final Pattern URI =
      Pattern.compile(
          "postgres(?:ql)?://(?:(?<user>[^:/?]*)(?::(?<password>[^?]*))?@)?(?<hosts>[^/?@]*)(?:/(?<database>[^?]*))?(?:\\?(?<query>.*))?");
  private static final Pattern JDBC =
      Pattern.compile(
          "jdbc:postgresql:(?://(?<hosts>[^/?@]*))?/?(?<database>[^/?@]*)(?:\\?(?<query>.*))?");
  private static final Pattern HOST =
      Pattern.compile("(?:(?<name>[\\w.%-]*)|\\[(?<ipv6>[\\w:.]+)])(?::(?<port>\\d*))?");

  /** A JDBC URL has its own defaults for these. */
  private static final Set<String> ADDRESS = Set.of("PGHOST", "PGHOSTADDR", "PGPORT", "PGDATABASE");

  private final Map<String, String> parameters = new HashMap<>();
  private final Map<String, String> driverProperties = new HashMap<>();
  private final ClientFiles files;
  private final boolean jdbc;

  private PostgresUrl(boolean jdbc, Map<String, String> environment) {
    this.jdbc = jdbc;
    this.files = new ClientFiles(environment);
  }

  public static boolean accepts(String location) {
    return location.matches("(?s)(postgres://|postgresql://|jdbc:postgresql:).*");
  }

  public static PostgresUrl parse(String location, Map<String, String> environment) {
    var url = new PostgresUrl(location.startsWith("jdbc:"), environment);
    url.readUrl(location);
    String service = url.parameters.getOrDefault("service", environment.get("PGSERVICE"));
    if (service != null) {
      url.readService(service);
    }
    url.readEnvironment(environment);
    return url;
  }

  public Connection connect() {
    return new Connector(parameters, driverProperties, files).connect();
  }

  /** The values by libpq's names. */
  Map<String, String> parameters() {
    return Map.copyOf(parameters);
  }

  private void readUrl(String location) {
    Matcher url = (jdbc ? JDBC : URI).matcher(location);
    if (!url.matches()) {
      throw malformed();
    }
    if (!jdbc) {
      putUnlessEmpty("user", url.group("user"));
      putUnlessEmpty("password", url.group("password"));
    }
    putUnlessEmpty("dbname", url.group("database"));
    readHosts(requireNonNullElse(url.group("hosts"), ""));
    String query = requireNonNullElse(url.group("query"), "");
    // A ? or an & in a password makes the rest of it look like a parameter.
    boolean mayBePassword = url.group("database") == null && query.contains("@");
    for (String pair : query.split("&", -1)) {
      String[] parts = pair.split("=", 2);
      if (!pair.isEmpty() && !readParameter(parts)) {
        throw new SqlgradException(
            mayBePassword
                ? "the database URL has an unknown parameter after its password. In a password, write & as %26 and ? as %3F."
                : unknown(parts[0], "the database URL", jdbc));
      }
      mayBePassword = parts[0].endsWith("password") || (mayBePassword && pair.isEmpty());
    }
  }

  private void readHosts(String list) {
    List<String> hosts = new ArrayList<>();
    List<String> ports = new ArrayList<>();
    for (String address : list.split(",", -1)) {
      Matcher parts = HOST.matcher(address);
      if (!parts.matches()) {
        throw malformed();
      }
      hosts.add(requireNonNullElse(parts.group("name"), parts.group("ipv6")));
      ports.add(requireNonNullElse(parts.group("port"), ""));
    }
    putUnlessEmpty("host", String.join(",", hosts));
    putUnlessEmpty("port", String.join(",", ports));
  }

  /** Returns whether this form of URL has such a parameter. */
  private boolean readParameter(String[] pair) {
    String name = decode(pair[0]);
    String value = pair.length < 2 ? "" : decode(pair[1]);
    if (name.equals("ssl")) {
      if (!value.matches(jdbc ? "(?i)|true|false" : "true")) {
        throw new SqlgradException(
            "ssl in the database URL has an unsupported value. Use sslmode.");
      } else if (!jdbc) {
        parameters.put("sslmode", "require");
      } else if (!value.equalsIgnoreCase("false")) {
        parameters.putIfAbsent("sslmode", "verify-full");
      }
      return true;
    }
    if (name.equals("requiressl") && !jdbc) {
      parameters.put("sslmode", value.startsWith("1") ? "require" : "prefer");
      return true;
    }
    boolean driverKnows = PGProperty.forName(name) != null || name.matches("host|port|dbname");
    ConnectionParameter known = ConnectionParameter.named(name).orElse(null);
    if (jdbc ? !driverKnows : known == null) {
      return false;
    } else if (pair.length < 2) {
      throw new SqlgradException(name + " in the database URL has no value. Write name=value.");
    } else if (known == null) {
      driverProperties.put(name, value);
    } else {
      known.check(value, name + " in the database URL");
      parameters.put(name, value);
    }
    return true;
  }

  private void readService(String service) {
    String origin = "service \"" + service + "\"";
    files
        .service(service)
        .forEach(
            (name, value) ->
                putDefault(
                    ConnectionParameter.named(name)
                        .orElseThrow(() -> new SqlgradException(unknown(name, origin, false))),
                    value,
                    name + " in " + origin));
  }

  private void readEnvironment(Map<String, String> environment) {
    for (ConnectionParameter parameter : ConnectionParameter.ALL) {
      String value = environment.get(parameter.variable());
      if (value != null && !(jdbc && ADDRESS.contains(parameter.variable()))) {
        putDefault(parameter, value, parameter.variable());
      }
    }
    if (environment.getOrDefault("PGREQUIRESSL", "").startsWith("1")) {
      parameters.putIfAbsent("sslmode", "require");
    }
  }

  private void putDefault(ConnectionParameter parameter, String value, String origin) {
    // The driver's own gssEncMode, say, outranks PGGSSENCMODE.
    boolean inUrl = driverProperties.keySet().stream().anyMatch(parameter.name()::equalsIgnoreCase);
    if (!inUrl && parameters.putIfAbsent(parameter.key(), value) == null) {
      parameter.check(value, origin);
    }
  }

  private void putUnlessEmpty(String name, @Nullable String encoded) {
    if (encoded != null && !encoded.isEmpty()) {
      parameters.put(name, decode(encoded));
    }
  }

  /** Only to JDBC is a + a space. */
  private String decode(String text) {
    try {
      return URLDecoder.decode(jdbc ? text : text.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException e) {
      throw malformed();
    }
  }

  private static String unknown(String name, String origin, boolean jdbc) {
    // Whatever follows a mistyped = may be a secret.
    return "%s has an unknown parameter \"%s\". %s"
        .formatted(
            origin,
            name.replaceFirst("(?s)(?<=password).+|\\W.*", "..."),
            jdbc
                ? "Use the JDBC driver's names, or libpq's in a postgres:// URI."
                : "Use libpq's names, or the JDBC driver's in a jdbc:postgresql: URL.");
  }

  private static SqlgradException malformed() {
    return new SqlgradException(
        "the database URL is malformed. Write postgres://user:password@host:5432/database, with % as %25.");
  }
}
