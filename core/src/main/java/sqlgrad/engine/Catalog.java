package sqlgrad.engine;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import sqlgrad.sql.Name;
import sqlgrad.sql.Rows;
import sqlgrad.sql.Sql;

/** The tables, views and routines of a database: its users' and sqlgrad's own. */
public interface Catalog {
  /** What a name that a user typed means in this engine's SQL. */
  Name name(String text);

  /** The table or view that a user means, if there is one. */
  Optional<Name> find(String text);

  /** What the database calls itself. */
  String title();

  /** All tables and views that the connection can see. */
  List<Name> relations();

  /** Users' tables and views, as texts that {@link #find} takes. */
  default List<String> listed() {
    return relations().stream()
        .filter(table -> !table.last().startsWith("nn_"))
        .map(table -> name(table.toString()).equals(table) ? table.toString() : table.quoted())
        .sorted()
        .toList();
  }

  /** The text in {@link #listed()} that stands for a fully qualified name. */
  default Optional<String> listed(String address) {
    return listed().stream()
        .filter(text -> ("." + address).endsWith("." + name(text).quoted()))
        .findFirst();
  }

  /** A table's or view's columns, in order. */
  List<Column> columns(Name table);

  /** The same for a user's query, in brackets. None is part of a key. */
  List<Column> columnsOf(Sql query);

  /** A user's query as one that means the same under any search path. */
  default String qualify(String query) {
    return query;
  }

  /**
   * What keeps scoring views here: the engine's own routines, or else Java with a {@link
   * ViewWriter}.
   */
  ScoringViews scoringViews(Function<ViewWriter, ScoringViews> inJava);

  /** Whether any of a source's rows come from a table, through views or partitions too. */
  boolean reads(Sql source, Name table);

  /** The {@code schema_name}, {@code name} and {@code comment} of each view that has one. */
  Rows views();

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
