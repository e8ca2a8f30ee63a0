package sqlgrad.load;

import sqlgrad.engine.JdbcEngine;
import sqlgrad.engine.Upload;
import sqlgrad.sql.Name;
import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;

/**
 * Text files as documents: rows of {@code source, text}.
 *
 * @param files a query for the columns "file" (a number), "source" and "content"
 */
public record TextUpload(String splitter, Sql files) implements Upload {
  /** The queries over a small shop that come with sqlgrad. */
  public static Upload corpus() {
    String script = Template.of(TextUpload.class, "shop.sql").sql().toString();
    return statements(Sql.of("SELECT 1 AS file, 'shop' AS source, {} AS content", script));
  }

  static Upload statements(Sql files) {
    return new TextUpload("split_script.sql", files);
  }

  static Upload lines(Sql files) {
    return new TextUpload("split_lines.sql", files);
  }

  @Override
  public Name read(JdbcEngine duckdb) {
    return duckdb.scratch(
        Sql.of(
            "SELECT row_number() OVER (ORDER BY file, number) AS {}, source, text FROM ({}) ORDER BY 1",
            Name.of(ROW),
            duckdb.template("load/" + splitter).with("files", files).sql()));
  }
}
