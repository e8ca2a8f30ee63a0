package sqlgrad.engine.duckdb;

import java.util.HashMap;
import java.util.Map;
import sqlgrad.sql.Database;
import sqlgrad.sql.Row;
import sqlgrad.sql.Sql;

/**
 * The settings that change what a statement means. Commands run under their defaults. Macros and
 * views run under their caller's, so they spell out every order and collation.
 */
final class Settings {
  private static final Map<String, String> DEFAULTS =
      Map.of(
          "default_order", "ASCENDING",
          "default_null_order", "NULLS_LAST",
          "default_collation", "",
          "integer_division", "false",
          "ieee_floating_point_ops", "true",
          "preserve_insertion_order", "true",
          "preserve_identifier_case", "preserve_case");

  private Settings() {}

  /** Sets the defaults for this connection alone, and returns what undoes that. */
  static Runnable pin(Database database) {
    Map<String, String> chosen = set(database, DEFAULTS);
    return () -> {
      chosen.keySet().forEach(name -> database.execute("RESET SESSION {}", Sql.identifier(name)));
      set(database, chosen);
    };
  }

  /** Changes those that differ, and returns the values that they had. */
  private static Map<String, String> set(Database database, Map<String, String> wanted) {
    Map<String, String> earlier = new HashMap<>();
    if (wanted.isEmpty()) {
      return earlier;
    }
    Sql columns =
        Sql.join(
            ", ",
            wanted.keySet(),
            name -> Sql.of("current_setting({}) AS {}", name, Sql.identifier(name)));
    Row current = database.row("SELECT {}", columns);
    wanted.forEach(
        (name, value) -> {
          if (!current.text(name).equals(value)) {
            earlier.put(name, current.text(name));
            database.execute("SET SESSION {} = {}", Sql.identifier(name), value);
          }
        });
    return earlier;
  }
}
