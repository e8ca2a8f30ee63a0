package sqlgrad.engine;

import java.util.List;
import java.util.Optional;
import sqlgrad.sql.Name;
import sqlgrad.sql.Rows;
import sqlgrad.sql.Sql;

/** The tables, views and routines of a database: its users' and sqlgrad's own. */
public interface Catalog {
  /** What a name that a user typed means in this engine's SQL. */
  Name name(String text);

  /** The table or view that a user means, if there is one. */
  Optional<Name> find(String text);

  /** A table's or view's columns, in order. */
  List<Column> columns(Name table);

  /** Whether any of a source's rows come from a table, through views or partitions too. */
  boolean reads(Sql source, Name table);

  /** The {@code schema_name}, {@code name} and {@code comment} of each view that has one. */
  Rows views();

  /** What changes when a view is edited. Empty where editing it takes its comment away. */
  default String definitionOf(Name view) {
    return "";
  }

  /** A table as a view should name it, so that each reader gets only the rows that they may see. */
  default Sql asReader(Sql table, List<Column> columns) {
    return table;
  }

  /** Creates a view, or redefines it and keeps its grants. */
  void replaceView(Name view, Sql query);

  void comment(Name view, String comment);

  /** The names in the schema that the install script could collide with. */
  List<String> objects();

  default boolean isInstalled() {
    return objects().contains("nn_format");
  }

  /**
   * Drops these of the install script's objects, and any staging. It fails if a user's object needs
   * one.
   */
  void drop(List<Script.Declared> objects);
}
