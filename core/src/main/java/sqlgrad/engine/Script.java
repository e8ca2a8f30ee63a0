package sqlgrad.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import sqlgrad.graph.Dimension;
import sqlgrad.nn.CompiledLayer;
import sqlgrad.nn.Parameter;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;

/**
 * What installs sqlgrad: the tables and views that all engines share, between an engine's own
 * parts.
 *
 * @param prologue makes the schema ready
 * @param qualifier what goes before each object's name; empty if the prologue selects the schema
 */
public record Script(Sql prologue, Sql qualifier, Sql routines) {
  /** The version of the stored tables. */
  public static final int FORMAT = 1;

  private static final Pattern CREATE =
      Pattern.compile(
          "CREATE (?:OR REPLACE )?(TABLE|VIEW|SEQUENCE|DOMAIN|MACRO|FUNCTION|PROCEDURE) (?:IF NOT EXISTS )?(?:\"(?:[^\"]|\"\")*\"\\.)?(nn_\\w+)");

  /** Something that the script creates. */
  public record Declared(String kind, String name) {}

  /** Statements for one transaction, which can be run again without harm. */
  public Sql sql() {
    Sql definitions = definitions();
    Sql stamp =
        shared("stamp.sql").with("format", FORMAT).with("digest", digest(definitions)).sql();
    return Sql.join("\n\n", List.of(prologue, definitions, stamp));
  }

  Sql definitions() {
    Sql views = shared("views.sql").with("parameters", parameters()).sql();
    return Sql.join("\n\n", List.of(shared("tables.sql").sql(), views, routines));
  }

  List<Declared> declared() {
    return CREATE
        .matcher(definitions().toString())
        .results()
        .map(found -> new Declared(found.group(1), found.group(2)))
        .distinct()
        .toList();
  }

  public static String digest(Sql definitions) {
    return UUID.nameUUIDFromBytes(definitions.toString().getBytes(UTF_8)).toString();
  }

  /** For each kind of layer, its parameters' shapes in terms of the layer's row. */
  public static Sql parameters() {
    List<Sql> rows = new ArrayList<>();
    for (CompiledLayer layer : CompiledLayer.all()) {
      for (Parameter parameter : layer.parameters()) {
        rows.add(
            Sql.of(
                "({}, {}, {}, {}, {}, {})",
                layer.kind(),
                parameter.name(),
                size(parameter.shape().rows()),
                size(parameter.shape().columns()),
                parameter.start().mean,
                parameter.start().gain));
      }
    }
    return Sql.join(",\n", rows);
  }

  private static Sql size(Dimension dimension) {
    return dimension.isOne()
        ? Sql.of("1")
        : Sql.join(" * ", dimension.symbols().stream().map(Sql::identifier).toList());
  }

  private Template shared(String file) {
    return Template.of(Script.class, file).with("schema", qualifier);
  }
}
