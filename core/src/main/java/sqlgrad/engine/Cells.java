package sqlgrad.engine;

import sqlgrad.sql.Sql;
import sqlgrad.sql.Template;

/**
 * The cells of a row that a version reads, as three arrays.
 *
 * @param numbers a place for each feature other than a vector: its value if the column's type is
 *     the one that its kind reads, and otherwise NULL
 * @param texts the same places, with the text of those other columns
 * @param elements the vectors, end to end
 */
public record Cells(Sql numbers, Sql texts, Sql elements) {
  public Template fill(Template template) {
    return template.with("numbers", numbers).with("texts", texts).with("elements", elements);
  }
}
