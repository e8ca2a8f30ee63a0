package sqlgrad.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import sqlgrad.data.Task;
import sqlgrad.engine.StoredTable;
import sqlgrad.engine.sqlserver.SqlServerScript;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;

/** Writes a model's rows as one batch of T-SQL, in which every value is a literal. */
final class SqlServerInserts {
  private SqlServerInserts() {}

  static void script(Stored stored, Consumer<String> out) {
    String model = stored.version().model();
    if (stored.version().network().takesSequences() || stored.row().get("input_column") == null) {
      throw new SqlgradException(
          "model \"%s\" is %s, which does not run on SQL Server. Window models and classifiers of one vector do."
              .formatted(
                  model,
                  stored.task() == Task.LANGUAGE
                      ? "a transformer"
                      : "a model of a table's columns"));
    }
    out.accept(
        SqlServerScript.part("import_begin.sql")
            .with("model", SqlServerScript.text(model))
            .sql()
            .toString());
    new Export(stored).forEach((table, values) -> out.accept(insert(table, values).toString()));
    out.accept(SqlServerScript.part("import_end.sql").sql().toString());
  }

  private static Sql insert(StoredTable table, List<@Nullable Object> values) {
    Map<String, @Nullable Object> given = Contents.named(table, values);
    List<Sql> literals = new ArrayList<>();
    for (StoredTable.Field field : table.fields()) {
      literals.add(
          switch (field.name()) {
            case "version", "origin" -> Sql.of("@version");
            case "model" -> Sql.of("@model");
            case "created_at" -> Sql.of("CAST({} AS DATETIMEOFFSET)", given.get(field.name()));
            default -> literal(given.get(field.name()));
          });
    }
    String into = table.name().equals("nn_version_tensor") ? "@lines" : table.name();
    return Sql.of("INSERT INTO " + into + " VALUES ({});", Sql.join(", ", literals));
  }

  private static Sql literal(@Nullable Object value) {
    if (value instanceof float[] elements) {
      return Sql.of("{}", Arrays.toString(elements));
    } else if (value instanceof Boolean flag) {
      return Sql.of(flag ? "1" : "0");
    }
    return value instanceof String text ? SqlServerScript.text(text) : Sql.of("{}", value);
  }
}
