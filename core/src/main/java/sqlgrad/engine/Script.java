package sqlgrad.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;

/**
 * What installs sqlgrad.
 *
 * @param prologue makes the schema ready
 * @param stamp records the format, and the digest of the definitions
 * @param retired what earlier formats created, and this one does not
 */
public record Script(Sql prologue, Sql definitions, Template stamp, List<Declared> retired) {
  /** The version of the stored tables. */
  public static final int FORMAT = 2;

  private static final Pattern CREATE =
      Pattern.compile(
          "CREATE (?:OR REPLACE |UNLOGGED )?(TABLE|VIEW|SEQUENCE|DOMAIN|MACRO|FUNCTION|PROCEDURE) (?:IF NOT EXISTS )?(?:\"(?:[^\"]|\"\")*\"\\.)?(nn_\\w+)");

  /** Something that the script creates. */
  public record Declared(String kind, String name) {
    /** The names are parted by spaces. */
    public static List<Declared> all(String kind, String names) {
      return Stream.of(names.strip().split("\\s+")).map(name -> new Declared(kind, name)).toList();
    }
  }

  /** Statements for one transaction, which can be run again without harm. */
  public Sql sql() {
    return Sql.join(
        "\n\n",
        List.of(
            prologue,
            definitions,
            stamp
                .with("format", FORMAT)
                .with("digest", digest() + Build.ID.map(id -> " " + id).orElse(""))
                .sql()));
  }

  public String inTransaction() {
    return Sql.of("BEGIN;\n\n{}\n\nCOMMIT;", sql()).toString();
  }

  public static List<Declared> declared(Sql definitions) {
    return CREATE
        .matcher(definitions.toString())
        .results()
        .map(found -> new Declared(found.group(1), found.group(2)))
        .distinct()
        .toList();
  }

  public String digest() {
    return UUID.nameUUIDFromBytes(definitions.toString().getBytes(UTF_8)).toString();
  }
}
