package sqlgrad.engine.postgres;

import java.util.List;
import sqlgrad.sql.Sql;

/** The settings that sqlgrad's SQL counts on, whatever a role or a session has chosen. */
final class Settings {
  /** Otherwise floats lose digits as text, and a backslash or a NULL in a literal is misread. */
  private static final List<String> PINNED =
      List.of("extra_float_digits = 1", "standard_conforming_strings = on", "array_nulls = on");

  private Settings() {}

  /** Statements that hold until the transaction ends. */
  static Sql local() {
    return Sql.join("\n", PINNED, setting -> Sql.of("SET LOCAL " + setting + ";"));
  }

  /** Clauses for a routine that callers reach. Those beneath it inherit them. */
  static Sql clauses() {
    return Sql.of("\nSET search_path FROM CURRENT {}", withCallersPath());
  }

  /** The same for one that reads the caller's names. */
  static Sql withCallersPath() {
    return Sql.of("SET " + String.join(" SET ", PINNED));
  }
}
