package sqlgrad.load;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import sqlgrad.engine.Engine;
import sqlgrad.engine.JdbcEngine;
import sqlgrad.engine.Upload;
import sqlgrad.model.option.FileOptions;
import sqlgrad.model.option.Limit;
import sqlgrad.sql.Name;
import sqlgrad.sql.Sql;
import sqlgrad.sql.SqlgradException;

/**
 * Delimited files or sheets with the same columns. DuckDB's own reader guesses, and may drop rows
 * for it.
 */
final class CsvUpload implements Upload {
  private final List<? extends Records> files;
  private final FileOptions options;
  private final Expectations expectations;
  private final Map<String, String> spellings = new HashMap<>();

  CsvUpload(List<? extends Records> files, FileOptions options, Expectations expectations) {
    this.expectations = expectations;
    this.files = files;
    this.options = options;
  }

  @Override
  public Name read(JdbcEngine duckdb) {
    List<String> names = new ArrayList<>();
    Name cells = TextRows.write(duckdb, rows -> files.forEach(file -> append(file, names, rows)));
    refuseTotals(duckdb, cells);
    var types =
        new CsvTypes(duckdb, files.get(0).path().toString(), cells, names, options, expectations);
    List<Sql> columns = new ArrayList<>(List.of(Sql.of("id AS {}", Name.of(ROW))));
    for (int i = 0; i < names.size(); i++) {
      if (!types.isEmpty(i) || !names.get(i).equals(CsvLayout.unnamed(i))) {
        CsvTypes.Typed typed = types.type(i, Sql.of("cells[{}]", i + 1));
        columns.add(Sql.of("{} AS {}", typed.value(), Name.of(names.get(i))));
        if (typed.spelling() != null) {
          spellings.put(names.get(i), typed.spelling());
        }
      }
    }
    return duckdb.scratch(Sql.of("SELECT {} FROM {}", Sql.join(",\n", columns), cells));
  }

  @Override
  public Map<String, String> spellings() {
    return spellings;
  }

  private void refuseTotals(Engine duckdb, Name cells) {
    Sql last =
        Sql.of(
            "SELECT cells[1] FROM {} WHERE regexp_full_match(cells[1], '(?i)(grand )?totals?:?') GROUP BY 1 HAVING min(id) = (SELECT count(*) FROM {})",
            cells,
            cells);
    if (!duckdb.database().rows(last).isEmpty()) {
      throw new SqlgradException(
          files.get(files.size() - 1).path()
              + " ends in a row of totals, which would be read as data. Remove it.");
    }
  }

  private void append(Records file, List<String> names, TextRows rows) {
    CsvLayout layout = CsvLayout.of(file, options);
    int width = layout.names().size();
    Limit.COLUMNS.check(width, file.path().toString());
    if (names.isEmpty()) {
      names.addAll(layout.names());
    } else if (!names.equals(layout.names())) {
      throw new SqlgradException(
          file.path() + " has other columns than " + files.get(0).path() + ".");
    }
    long[] seen = {0};
    file.read(
        layout.delimiter(),
        (cells, line) -> {
          // Files that were joined end to end repeat their header.
          if (seen[0]++ < layout.skipped() || (width > 1 && cells.equals(layout.names()))) {
            return true;
          } else if (Records.filled(cells) > width || cells.size() < layout.needed()) {
            throw new SqlgradException(
                "line %d of %s has %d cells, and the table has %d columns. A value that holds the delimiter needs double quotes."
                    .formatted(line, file.path(), cells.size(), width));
          }
          rows.add(cells.subList(0, Math.min(width, cells.size())));
          return true;
        });
  }
}
