package sqlgrad.engine.spark;

import java.util.Map;
import java.util.regex.Pattern;
import org.apache.spark.sql.RuntimeConfig;
import scala.jdk.javaapi.CollectionConverters;
import sqlgrad.sql.SqlgradException;

/**
 * Keeps a session's settings from changing a result. Hundreds of them alter what SQL means, so all
 * go back to Spark's defaults but those about speed, storage and logging.
 */
final class Settings {
  private static final Map<String, String> FIXED =
      Map.of(
          // Otherwise ${env:HOME} in a user's text would be replaced.
          "spark.sql.variable.substitute", "false",
          "spark.sql.ansi.enabled", "true",
          "spark.sql.session.timeZone", "UTC",
          "spark.sql.datetime.java8API.enabled", "true");

  /** How the names of the settings that are kept begin, after {@code spark.sql.}. */
  private static final Pattern KEPT =
      Pattern.compile(
          """
          adaptive | (auto|max)Broadcast | broadcast | bucketing | cbo | codegen | columnVector | exchange | execution
          | files\\.(max|min|open) | inMemory | join\\.prefer | leafNode | limit | maxConcurrent | maxSingle
          | objectHash | shuffle | sort | statistics | subexpression | \\w+\\.buffer\\.
          | analyzer\\.maxIterations | optimizer\\.(excludedRules|maxIterations|dynamic|runtime|nested|plannedWrite)
          | catalog | defaultCatalog | hive | maven | runSQLOnFiles | sources\\.(?!partition(Overwrite|Column))
          | (legacy\\.)?(avro|orc|parquet)\\.(?!outputTimestampType)
          | debug | maxPlanString | planChangeLog | redaction | ui\\.
          """,
          Pattern.COMMENTS);

  private Settings() {}

  /** Sets one that the address gives. */
  static void set(RuntimeConfig session, String name, String value) {
    if (changesResults(session, name) && !value.equalsIgnoreCase(FIXED.get(name))) {
      throw new SqlgradException(
          name + " could change a result, so sqlgrad sets it itself. Leave it out of the address.");
    } else if (session.isModifiable(name)) {
      session.set(name, value);
    }
  }

  /** Undoes what the application, or a user's SET, has changed. */
  static void reset(RuntimeConfig session) {
    CollectionConverters.asJava(session.getAll()).keySet().stream()
        .filter(name -> !FIXED.containsKey(name) && changesResults(session, name))
        .forEach(session::unset);
    FIXED.forEach(session::set);
  }

  /** A connector's own settings are unknown to Spark, which calls them not modifiable. */
  private static boolean changesResults(RuntimeConfig session, String name) {
    return name.startsWith("spark.sql.")
        && session.isModifiable(name)
        && !KEPT.matcher(name.substring("spark.sql.".length())).lookingAt();
  }
}
