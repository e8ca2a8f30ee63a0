package sqlgrad.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The T-SQL that commands send. Only a server can make the record, so it begins with a digest of
 * the code that writes those statements, by which CI can tell that it is stale.
 */
final class RecordedStatements {
  static final String FILE = "sqlserver-statements.sql";

  private static final Path MAIN = Path.of("src/main");

  /** The packages that write SQL for this engine, less the files that only DuckDB runs. */
  private static final Pattern SOURCES =
      Pattern.compile(
          "java/sqlgrad/(load/(?!Csv|\\w+Upload)|(audit|check|encode|engine|engine/sqlserver|model|score|store|train)/)\\w+\\.java"
              + "|resources/sqlgrad/(?!load/|engine/(duckdb|postgres)/).*");

  private static final Pattern WRITES_SQL =
      Pattern.compile("\\bSql\\.|\\bsyntax\\(\\)|\\.(with|code|readAs)\\(|\\.sql\"");

  /** The golden script covers these. */
  private static final Pattern INSTALLED = Pattern.compile("(?m)^CREATE (FUNCTION|PROCEDURE|VIEW)");

  private RecordedStatements() {}

  static String read() throws IOException {
    return Files.readString(Path.of("src/test/resources/golden", FILE));
  }

  /** Each distinct statement that some work sends, with every number as 1. */
  static String sentBy(Runnable work) {
    Set<String> sent = new LinkedHashSet<>();
    Logger log = Logger.getLogger("sqlgrad.sql");
    log.setLevel(Level.FINE);
    log.setFilter(
        record -> {
          sent.add(
              record
                  .getMessage()
                  .replaceFirst("^\\d+ ms: ", "")
                  .replaceAll("nn_scratch_\\w+", "nn_scratch")
                  .replaceAll("sqlgrad_\\p{XDigit}{8}", "sqlgrad_test")
                  .replaceAll("\\b\\d[\\d.]*(e-?\\d+)?\\b", "1"));
          return false;
        });
    try {
      work.run();
    } finally {
      log.setLevel(null);
      log.setFilter(null);
    }
    return String.join("\nGO\n", sent);
  }

  /** The record's first line. Comments, layout, file names and other Java do not change it. */
  static String heading() throws IOException {
    List<String> parts = new ArrayList<>();
    try (Stream<Path> files = Files.walk(MAIN)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        String name = MAIN.relativize(file).toString().replace('\\', '/');
        if (SOURCES.matcher(name).matches()) {
          sqlIn(name, Files.readString(file))
              .forEach(part -> parts.add(part.replaceAll("\\s", "")));
        }
      }
    }
    parts.sort(null);
    return "-- Recorded from sources with the digest "
        + UUID.nameUUIDFromBytes(String.join("\n", parts).getBytes(UTF_8));
  }

  private static Stream<String> sqlIn(String name, String text) {
    if (name.endsWith(".sql")) {
      return INSTALLED.matcher(text).find()
          ? Stream.empty()
          : Stream.of(text.replaceAll("(?m)^ *--.*", ""));
    }
    String code = text.replaceAll("(?m)^ *(import .*|//.*|(?s:/\\*.*?\\*/))", "");
    // These keep SQL in constants too.
    return name.matches(".*/(SqlServerSpelling|SqlServerSyntax|BulkCopy)\\.java")
        ? Stream.of(code)
        : Stream.of(code.split("(?m);$")).filter(WRITES_SQL.asPredicate());
  }
}
