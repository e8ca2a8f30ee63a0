package sqlgrad.engine.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import sqlgrad.sql.SqlgradException;

/** The files that libpq reads: services, passwords and certificates. */
record ClientFiles(Map<String, String> environment) {
  private static final Pattern PASSWORD_LINE =
      Pattern.compile("F:F:F:F:F(?::.*)?".replace("F", "((?:[^:\\\\]|\\\\.)*+)"));

  /** A file in {@code ~/.postgresql}. */
  Path tlsFile(String name) {
    return home().resolve(".postgresql").resolve(name);
  }

  /** A service's parameters, from the first service file that has it. */
  Map<String, String> service(String name) {
    List<Path> files = new ArrayList<>();
    files.add(path(environment.get("PGSERVICEFILE"), ".pg_service.conf"));
    if (environment.containsKey("PGSYSCONFDIR")) {
      files.add(Path.of(environment.get("PGSYSCONFDIR"), "pg_service.conf"));
    }
    for (Path file : files) {
      List<String> lines = lines(file).stream().map(String::strip).toList();
      for (int i = 0; i < lines.size(); i++) {
        if (lines.get(i).startsWith("[" + name + "]")) {
          return section(file, lines, i + 1);
        }
      }
    }
    throw new SqlgradException(
        "there is no service \"%s\" in %s. Set PGSERVICEFILE to the file that defines it."
            .formatted(name, files.get(0)));
  }

  private static Map<String, String> section(Path file, List<String> lines, int start) {
    Map<String, String> parameters = new LinkedHashMap<>();
    for (int i = start; i < lines.size() && !lines.get(i).startsWith("["); i++) {
      String[] pair = lines.get(i).split("=", 2);
      if (lines.get(i).isEmpty() || lines.get(i).startsWith("#")) {
        continue;
      }
      if (pair.length < 2 || !pair[0].matches("\\w+") || pair[0].equals("service")) {
        throw new SqlgradException(
            "line %d of %s is not supported. Write name=value, with no nested service or LDAP."
                .formatted(i + 1, file));
      }
      parameters.putIfAbsent(pair[0], pair[1]);
    }
    return parameters;
  }

  /**
   * The first password for a host, port, database and user. The driver's own search would read a
   * file that others can read too, and match several hosts as one.
   */
  Optional<String> password(@Nullable String passfile, List<String> login) {
    Path file = path(passfile, ".pgpass");
    if (!Files.isRegularFile(file) || !Files.isReadable(file) || !isPrivate(file)) {
      return Optional.empty();
    }
    return lines(file).stream()
        .map(PASSWORD_LINE::matcher)
        .filter(Matcher::matches)
        .filter(
            line ->
                IntStream.range(0, login.size())
                    .allMatch(
                        i ->
                            line.group(i + 1).equals("*")
                                || unescape(line.group(i + 1)).equals(login.get(i))))
        .map(line -> unescape(line.group(5)))
        .findFirst();
  }

  private static String unescape(String field) {
    return field.replaceAll("\\\\(.)", "$1");
  }

  private static boolean isPrivate(Path file) {
    var posix = Files.getFileAttributeView(file, PosixFileAttributeView.class);
    try {
      return posix == null
          || posix.readAttributes().permissions().stream()
              .allMatch(permission -> permission.name().startsWith("OWNER"));
    } catch (IOException e) {
      throw unreadable(file, e);
    }
  }

  private static List<String> lines(Path file) {
    try {
      return Files.exists(file)
          ? new String(Files.readAllBytes(file), UTF_8).lines().toList()
          : List.of();
    } catch (IOException e) {
      throw unreadable(file, e);
    }
  }

  private static SqlgradException unreadable(Path file, IOException cause) {
    return new SqlgradException(
        "cannot read " + file + ": " + SqlgradException.reason(cause), cause);
  }

  private Path path(@Nullable String given, String inHome) {
    return given == null || given.isEmpty() ? home().resolve(inHome) : Path.of(given);
  }

  private Path home() {
    String home = environment.getOrDefault("HOME", "");
    return Path.of(home.isEmpty() ? System.getProperty("user.home") : home);
  }

  /** Leaves out the environment, which may hold a password. */
  @Override
  public String toString() {
    return "ClientFiles";
  }
}
