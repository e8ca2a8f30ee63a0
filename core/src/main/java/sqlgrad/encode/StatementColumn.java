package sqlgrad.encode;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import sqlgrad.engine.Column;
import sqlgrad.load.Source;
import sqlgrad.sql.Sql;

/**
 * The columns of a log of statements, by the names that {@code load} and {@code pg_stat_statements}
 * give them.
 */
public enum StatementColumn {
  TEXT("NULL", "text query statement", Column.Type.TEXT, Column.Type.BLANK),
  USER(
      "CAST(NULL AS VARCHAR)",
      "user_name usename user userid",
      Column.Type.TEXT,
      Column.Type.NUMBER,
      Column.Type.OTHER),
  CALLS("1", "calls", Column.Type.NUMBER),
  TIME("CAST(NULL AS TIMESTAMP)", "logged_at log_time", Column.Type.MOMENT, Column.Type.TEXT);

  private final String absent;
  private final String names;

  @SuppressWarnings("ImmutableEnumChecker") // It cannot be changed.
  private final List<Column.Type> types;

  StatementColumn(String absent, String names, Column.Type... types) {
    this.absent = absent;
    this.names = names;
    this.types = List.of(types);
  }

  public Optional<Column> in(Source source) {
    return names().stream()
        .flatMap(name -> source.find(name).stream())
        .filter(column -> types.contains(column.type()))
        .findFirst();
  }

  /** The placeholder by which the shared statements read it. */
  public String placeholder() {
    return "row_" + name().toLowerCase(Locale.ROOT);
  }

  /** What stands for it in a source that lacks it. */
  public Sql absent() {
    return Sql.of(absent);
  }

  public List<String> names() {
    return List.of(names.split(" "));
  }

  public List<Column.Type> types() {
    return types;
  }
}
