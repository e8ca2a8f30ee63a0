package sqlgrad.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;

/**
 * What installs sqlgrad.
 *
 * @param prologue makes the schema ready
 * @param stamp records the format, and the digest of the definitions
 */
public record Script(Sql prologue, Sql definitions, Template stamp) {
  /** The version of the stored tables. */
  public static final int FORMAT = 1;

  private static final Pattern CREATE =
      Pattern.compile(
          "CREATE (?:OR REPLACE )?(TABLE|VIEW|SEQUENCE|DOMAIN|MACRO|FUNCTION|PROCEDURE) (?:IF NOT EXISTS )?(?:\"(?:[^\"]|\"\")*\"\\.)?(nn_\\w+)");

  /** Something that the script creates. */
  public record Declared(String kind, String name) {}

  /**
   * The tables and views of an engine that has arrays, between its own parts.
   *
   * @param qualifier what goes before each object's name; empty if the prologue selects the schema
   */
  public static Script of(Sql prologue, Sql qualifier, Sql routines) {
    Template tables = Template.of(Script.class, "tables.sql").with("schema", qualifier);
    Sql views =
        tables.reading(Script.class, "views.sql").with("parameters", Parameters.asRows()).sql();
    return new Script(
        prologue,
        Sql.join("\n\n", List.of(tables.sql(), views, routines)),
        tables.reading(Script.class, "stamp.sql"));
  }

  /** Statements for one transaction, which can be run again without harm. */
  public Sql sql() {
    return Sql.join(
        "\n\n",
        List.of(
            prologue, definitions, stamp.with("format", FORMAT).with("digest", digest()).sql()));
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

  String digest() {
    return UUID.nameUUIDFromBytes(definitions.toString().getBytes(UTF_8)).toString();
  }
}
