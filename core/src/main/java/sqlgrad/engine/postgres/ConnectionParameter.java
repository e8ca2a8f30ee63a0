package sqlgrad.engine.postgres;

import java.util.List;
import java.util.Optional;
import sqlgrad.sql.SqlgradException;

/**
 * A connection parameter of libpq 18.
 *
 * @param name empty if only the variable sets it
 * @param variable the environment variable that sets it, or empty
 * @param property the JDBC driver's name for it, or empty if its value is not passed on
 * @param values a pattern for the values that sqlgrad can obey
 * @param advice what to do about any other value
 */
record ConnectionParameter(
    String name, String variable, String property, String values, String advice) {
  private static final String ANY = "(?s).*";
  private static final String METHOD = "(none|password|md5|gss|sspi|scram-sha-256|oauth)";

  static final List<ConnectionParameter> ALL =
      List.of(
          text("host", "PGHOST", ""),
          text("port", "PGPORT", ""),
          text("dbname", "PGDATABASE", "PGDBNAME"),
          text("user", "PGUSER", "user"),
          text("password", "PGPASSWORD", "password"),
          text("passfile", "PGPASSFILE", ""),
          text("service", "PGSERVICE", ""),
          text("options", "PGOPTIONS", "options"),
          text("application_name", "PGAPPNAME", "ApplicationName"),
          text("fallback_application_name", "", ""),
          text("sslrootcert", "PGSSLROOTCERT", "sslrootcert"),
          text("sslcert", "PGSSLCERT", "sslcert"),
          text("sslkey", "PGSSLKEY", "sslkey"),
          text("sslpassword", "", "sslpassword"),
          text("krbsrvname", "PGKRBSRVNAME", "kerberosServerName"),
          text("gsslib", "PGGSSLIB", "gsslib"),
          choice("sslmode", "PGSSLMODE", "", "disable|allow|prefer|require|verify-ca|verify-full"),
          choice("sslnegotiation", "PGSSLNEGOTIATION", "sslNegotiation", "postgres|direct"),
          choice("channel_binding", "PGCHANNELBINDING", "channelBinding", "disable|prefer|require"),
          choice("load_balance_hosts", "PGLOADBALANCEHOSTS", "", "disable|random"),
          choice(
              "target_session_attrs",
              "PGTARGETSESSIONATTRS",
              "",
              "any|read-write|read-only|primary|standby|prefer-standby"),
          number("connect_timeout", "PGCONNECT_TIMEOUT"),
          number("keepalives", ""),
          new ConnectionParameter(
              "require_auth",
              "PGREQUIREAUTH",
              "",
              "|M(,M)*|!M(,!M)*".replace("M", METHOD),
              "List some of none, password, md5, gss, sspi and scram-sha-256, each with a ! or all without."),

          // Defaults for the session, which libpq takes from the environment alone.
          text("", "PGTZ", ""),
          text("", "PGGEQO", ""),
          new ConnectionParameter(
              "", "PGDATESTYLE", "", "(?i)ISO.*|default", "Use ISO, or leave it out."),

          // These do nothing in libpq either, over TCP to PostgreSQL 14 or later.
          text("requirepeer", "PGREQUIREPEER", ""),
          text("sslcompression", "PGSSLCOMPRESSION", ""),

          // The driver has no setting for these, so only what it does anyway is accepted.
          choice("gssencmode", "PGGSSENCMODE", "", "disable|prefer"),
          choice("gssdelegation", "PGGSSDELEGATION", "", "0"),
          choice("sslcertmode", "PGSSLCERTMODE", "", "disable|allow"),
          choice("sslsni", "PGSSLSNI", "", "1"),
          choice(
              "ssl_min_protocol_version", "PGSSLMINPROTOCOLVERSION", "", "TLSv1|TLSv1.1|TLSv1.2"),
          choice("ssl_max_protocol_version", "PGSSLMAXPROTOCOLVERSION", "", "TLSv1.3"),
          choice("min_protocol_version", "PGMINPROTOCOLVERSION", "", "3.0"),
          choice("max_protocol_version", "PGMAXPROTOCOLVERSION", "", "3.0|3.2|latest"),
          choice("replication", "", "", "0|false|off|no"),
          choice("keepalives_idle", "", "", "0"),
          choice("keepalives_interval", "", "", "0"),
          choice("keepalives_count", "", "", "0"),
          choice("tcp_user_timeout", "", "", "0"),
          new ConnectionParameter(
              "client_encoding",
              "PGCLIENTENCODING",
              "",
              "(?i)|utf-?8|unicode|auto",
              "Use UTF8, or leave it out."),
          unsupported("hostaddr", "PGHOSTADDR"),
          unsupported("sslcrl", "PGSSLCRL"),
          unsupported("sslcrldir", "PGSSLCRLDIR"),
          unsupported("sslkeylogfile", ""),
          unsupported("scram_client_key", ""),
          unsupported("scram_server_key", ""),
          unsupported("oauth_issuer", ""),
          unsupported("oauth_client_id", ""),
          unsupported("oauth_client_secret", ""),
          unsupported("oauth_scope", ""));

  static Optional<ConnectionParameter> named(String name) {
    return ALL.stream().filter(known -> !name.isEmpty() && known.name.equals(name)).findFirst();
  }

  /** Its name, or else its variable's. */
  String key() {
    return name.isEmpty() ? variable : name;
  }

  /** The message leaves out the value, which may be a secret. */
  void check(String value, String origin) {
    if (!value.matches(values)) {
      throw new SqlgradException(
          (values.isEmpty() ? "%s is not supported. %s" : "%s has an unsupported value. %s")
              .formatted(origin, advice));
    }
  }

  private static ConnectionParameter text(String name, String variable, String property) {
    return new ConnectionParameter(name, variable, property, ANY, "");
  }

  private static ConnectionParameter number(String name, String variable) {
    return new ConnectionParameter(name, variable, "", "[-+]?\\d{1,6}", "Use a whole number.");
  }

  private static ConnectionParameter choice(
      String name, String variable, String property, String values) {
    String advice = "Use " + values.replace("|", ", ") + ", or leave it out.";
    return new ConnectionParameter(name, variable, property, values.replace(".", "\\."), advice);
  }

  private static ConnectionParameter unsupported(String name, String variable) {
    return new ConnectionParameter(name, variable, "", "", "Leave it out.");
  }
}
