package sqlgrad.store;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import sqlgrad.engine.Column;
import sqlgrad.engine.JdbcEngine;
import sqlgrad.engine.Script;
import sqlgrad.engine.Syntax;
import sqlgrad.model.option.Limit;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;

/**
 * From format 1 to today's, in place: add the new columns, install the views and functions, move
 * the values, and drop the old columns.
 */
public final class Migration {
  private Migration() {}

  /** Writes a statement for each column that one format has and another lacks. */
  public static Sql forColumns(
      int having, int lacking, BiFunction<StoredTable, Field, Sql> statement) {
    List<Sql> statements = new ArrayList<>();
    for (StoredTable table : StoredTable.values()) {
      table.fields(having).stream()
          .filter(field -> !field.isIn(lacking))
          .forEach(field -> statements.add(statement.apply(table, field)));
    }
    return Sql.join("\n", statements);
  }

  /** For an engine that has arrays. */
  public static Sql addColumns(Sql schema, int having, int lacking) {
    return forColumns(
        having,
        lacking,
        (table, field) ->
            Sql.of(
                "ALTER TABLE {} ADD COLUMN {} " + field.type().sql + ";",
                table.in(schema),
                field.sql()));
  }

  /** Moves the values of the rows that are in format 1, and drops its columns. */
  public static Sql moveValues(Template files, Syntax syntax) {
    Sql schema = files.value("schema");
    Template moves =
        files
            .reading("store/migrate_format1.sql")
            .with("most_class_columns", Limit.CLASS_COLUMNS)
            .with(
                "signed_versions",
                Sql.of(
                    "SELECT version FROM {} WHERE encoding IS NULL",
                    StoredTable.VERSION.in(schema)))
            .orElse((number, unused) -> syntax.printed(Sql.identifier(number), Column.Type.NUMBER));
    return Sql.of(
        "{}\n\n{}",
        moves.sql(),
        forColumns(
            1,
            Script.FORMAT,
            (table, field) ->
                Sql.of("ALTER TABLE {} DROP COLUMN {};", table.in(schema), field.sql())));
  }

  /** Lets a loader put rows of any format into today's tables, which must be its own to alter. */
  public static void load(JdbcEngine engine, int format, Runnable loader) {
    if (format < Script.FORMAT) {
      engine.database().execute(addColumns(Sql.of("{}", engine.schema()), format, Script.FORMAT));
    }
    loader.run();
    if (format < Script.FORMAT) {
      engine.database().execute(moveValues(engine.files(), engine.syntax()));
    }
  }
}
