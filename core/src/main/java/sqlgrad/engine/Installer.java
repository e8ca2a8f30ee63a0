package sqlgrad.engine;

import java.util.List;
import java.util.regex.Pattern;
import sqlgrad.sql.Database;
import sqlgrad.sql.Row;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;

/** Puts sqlgrad's tables, views and functions into a schema, and keeps them current. */
public final class Installer {
  private final Engine engine;
  private final Database database;
  private final Script script;
  private final Sql definitions;

  public Installer(Engine engine) {
    this.engine = engine;
    this.database = engine.database();
    this.script = engine.script();
    this.definitions = script.definitions();
  }

  /** Installs, unless the schema already holds exactly this. Returns the database's warnings. */
  public List<String> ensure() {
    return isCurrent() ? List.of() : run();
  }

  /** Installs afresh, keeping the models. Returns the database's warnings. */
  public List<String> install() {
    isCurrent();
    return run();
  }

  private List<String> run() {
    try {
      return database.transaction(() -> database.warningsOf(script.sql()));
    } catch (SqlgradException e) {
      throw new SqlgradException(
          "cannot install sqlgrad in schema " + engine.schema() + ": " + e.getMessage(), e);
    }
  }

  /** Also refuses a schema that the script would damage. */
  private boolean isCurrent() {
    List<String> objects = engine.objects();
    if (!objects.contains("nn_format")) {
      objects.forEach(this::requireFree);
      return false;
    }
    Row stored = database.row(Sql.of("SELECT * FROM {}.nn_format", engine.schema()));
    if (stored.integer("format") > Script.FORMAT) {
      throw new SqlgradException(
          "the models in schema %s were stored by a newer sqlgrad (format %d). Upgrade sqlgrad."
              .formatted(engine.schema(), stored.integer("format")));
    }
    return stored.text("routines").equals(Script.digest(definitions));
  }

  private void requireFree(String object) {
    if (object.startsWith("nn_")
        && Pattern.compile("\\b" + Pattern.quote(object) + "\\b")
            .matcher(definitions.toString())
            .find()) {
      throw new SqlgradException(
          "%s.%s exists and is not sqlgrad's. Give sqlgrad a schema of its own with --schema."
              .formatted(engine.schema(), object));
    }
  }
}
