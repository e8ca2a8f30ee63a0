package sqlgrad.load;

import java.util.ArrayList;
import java.util.List;
import sqlgrad.engine.JdbcEngine;
import sqlgrad.engine.Upload;
import sqlgrad.model.option.FileOptions;
import sqlgrad.sql.Name;
import sqlgrad.sql.Row;
import sqlgrad.sql.Sql;

/**
 * JSON has no dates, and its columns may mix types. Those are read as the cells of a CSV file are.
 */
record JsonUpload(Sql paths, String title, FileOptions options) implements Upload {
  @Override
  public Name read(JdbcEngine duckdb) {
    Name raw =
        duckdb.scratch(
            Sql.of(
                "SELECT row_number() OVER () AS {}, * FROM read_json({}, union_by_name = TRUE, sample_size = -1, dateformat = 'iso')",
                Name.of(ROW),
                paths));
    List<Name> loose = new ArrayList<>();
    List<Name> mixed = new ArrayList<>();
    for (Row column : duckdb.database().rows("DESCRIBE {}", raw)) {
      Name name = Name.of(column.text("column_name"));
      Sql nested = Sql.of("FROM {} WHERE json_type({}) IN ('OBJECT', 'ARRAY')", raw, name);
      if (column.text("column_type").equals("JSON") && duckdb.database().count(nested) == 0) {
        mixed.add(name);
        loose.add(name);
      } else if (column.text("column_type").equals("VARCHAR")) {
        loose.add(name);
      }
    }
    if (loose.isEmpty()) {
      return raw;
    }
    List<Sql> texts =
        loose.stream()
            .map(name -> Sql.of(mixed.contains(name) ? "({} ->> '$')" : "{}", name))
            .toList();
    Name cells = duckdb.scratch(Sql.of("SELECT [{}] AS cells FROM {}", Sql.join(", ", texts), raw));
    var types = new CsvTypes(duckdb, title, cells, options);
    List<Sql> typed = new ArrayList<>();
    for (int i = 0; i < loose.size(); i++) {
      Name name = loose.get(i);
      boolean retyped = mixed.contains(name) || types.isMoment(i);
      typed.add(
          Sql.of("{} AS {}", retyped ? types.value(i, name.last(), texts.get(i)) : name, name));
    }
    return duckdb.scratch(Sql.of("SELECT * REPLACE ({}) FROM {}", Sql.join(",\n", typed), raw));
  }
}
