package sqlgrad.engine.postgres;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.postgresql.ssl.DefaultJavaSSLFactory;
import sqlgrad.sql.SqlgradException;

/** Turns libpq's parameters for TLS into the driver's properties. */
final class Tls {
  private final Map<String, String> parameters;
  private final Map<String, String> driverProperties;
  private final ClientFiles files;

  Tls(Map<String, String> parameters, Map<String, String> driverProperties, ClientFiles files) {
    this.parameters = parameters;
    this.driverProperties = driverProperties;
    this.files = files;
  }

  /** Sets the certificates, and returns the driver's sslmodes to try in turn. */
  List<String> configure(Properties properties) {
    boolean system = parameters.getOrDefault("sslrootcert", "").equals("system");
    String mode = parameters.getOrDefault("sslmode", system ? "verify-full" : "prefer");
    if (system && !mode.equals("verify-full")) {
      throw new SqlgradException("sslrootcert=system needs sslmode=verify-full.");
    }
    if (driverProperties
            .getOrDefault("sslNegotiation", parameters.getOrDefault("sslnegotiation", ""))
            .equals("direct")
        && mode.matches("disable|allow|prefer")) {
      throw new SqlgradException("sslnegotiation=direct needs sslmode=require or stronger.");
    }
    Path certificate =
        Path.of(parameters.getOrDefault("sslcert", files.tlsFile("postgresql.crt").toString()));
    boolean sendsCertificate =
        !parameters.getOrDefault("sslcertmode", "").equals("disable")
            && (Files.exists(certificate)
                || parameters.getOrDefault("sslkey", "").matches("(?i).*\\.(p12|pfx)"));
    Path driverKey = files.tlsFile("postgresql.pk8");
    Path key = Files.exists(driverKey) ? driverKey : files.tlsFile("postgresql.key");
    properties.setProperty("sslcert", sendsCertificate ? certificate.toString() : "");
    properties.setProperty(
        "sslkey", sendsCertificate ? parameters.getOrDefault("sslkey", key.toString()) : "");
    if (system) {
      trustSystem(properties, sendsCertificate);
      return List.of(mode);
    }
    String root = parameters.getOrDefault("sslrootcert", files.tlsFile("root.crt").toString());
    properties.setProperty("sslrootcert", root);
    if (mode.equals("disable") || !Files.exists(Path.of(root))) {
      return List.of(mode);
    }
    if (Files.exists(files.tlsFile("root.crl"))) {
      throw new SqlgradException(
          files.tlsFile("root.crl")
              + " is a revocation list, which sqlgrad cannot check. Move it away to connect without it.");
    }
    // Given a root certificate, libpq verifies the server's in every mode that uses TLS.
    return switch (mode) {
      case "allow" -> List.of("disable", "verify-ca");
      case "prefer" -> List.of("verify-ca", "disable");
      case "require" -> List.of("verify-ca");
      default -> List.of(mode);
    };
  }

  private void trustSystem(Properties properties, boolean sendsCertificate) {
    String bundle = files.environment().get("SSL_CERT_FILE");
    if (bundle != null) {
      properties.setProperty("sslrootcert", bundle);
    } else if (sendsCertificate) {
      throw new SqlgradException(
          "sslrootcert=system cannot go with a client certificate. Name the file of root certificates, or set sslcertmode=disable.");
    } else {
      properties.setProperty("sslfactory", DefaultJavaSSLFactory.class.getName());
    }
  }
}
