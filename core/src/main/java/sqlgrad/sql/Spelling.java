package sqlgrad.sql;

import java.util.List;

/** How a database writes what every database has. The defaults suit DuckDB and PostgreSQL. */
public interface Spelling {
  Spelling STANDARD = new Spelling() {};

  /** A stretch of sqlgrad's own code. No user's text or name is ever part of one. */
  default String code(String code) {
    return code;
  }

  /** An expression that gives exactly this text. */
  default String text(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  default String name(Name name) {
    return name.quoted();
  }

  /** A script in the parts that are sent one by one. */
  default List<String> batches(String script) {
    return List.of(script);
  }
}
