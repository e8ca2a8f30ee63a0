package sqlgrad.load;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import sqlgrad.engine.JdbcEngine;
import sqlgrad.engine.Upload;
import sqlgrad.model.option.FileOptions;
import sqlgrad.sql.Name;
import sqlgrad.sql.Row;
import sqlgrad.sql.Sql;

/**
 * JSON has no dates, and its columns may mix types. Those are read as the cells of a CSV file are.
 *
 * @param spellings is filled as it is read
 */
record JsonUpload(
    Sql paths,
    String title,
    FileOptions options,
    Expectations expectations,
    Map<String, String> spellings)
    implements Upload {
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
            .map(name -> mixed.contains(name) ? asText(name) : Sql.of("{}", name))
            .toList();
    Name cells = duckdb.scratch(Sql.of("SELECT [{}] AS cells FROM {}", Sql.join(", ", texts), raw));
    var types =
        new CsvTypes(
            duckdb, title, cells, loose.stream().map(Name::last).toList(), options, expectations);
    List<Sql> typed = new ArrayList<>();
    for (int i = 0; i < loose.size(); i++) {
      Name name = loose.get(i);
      Expectations.Expected expected = expectations.of(name.last());
      boolean retyped =
          mixed.contains(name) || types.isMoment(i) || expected.use() == Expectations.Use.MOMENT;
      CsvTypes.Typed value =
          retyped ? types.type(i, texts.get(i)) : new CsvTypes.Typed(texts.get(i), null);
      typed.add(Sql.of("{} AS {}", value.value(), name));
      if (value.spelling() != null) {
        spellings.put(name.last(), value.spelling());
      }
    }
    return duckdb.scratch(Sql.of("SELECT * REPLACE ({}) FROM {}", Sql.join(",\n", typed), raw));
  }

  /** With a fourth decimal, no spelling takes a number's point for a mark between thousands. */
  private static Sql asText(Name mixed) {
    return Sql.of(
        "({} ->> '$') || if(regexp_full_match({}::VARCHAR, '-?\\d+\\.\\d{3}'), '0', '')",
        mixed, mixed);
  }
}
