package sqlgrad.model;

import java.util.Optional;
import sqlgrad.sql.Row;
import sqlgrad.sql.Rows;

/**
 * What an audit found.
 *
 * @param oddest a row for each of the shapes that were asked for, the oddest first
 * @param shapes how many the whole source has, of which {@code unusual} are marked
 */
public record Findings(Rows oddest, long shapes, long unusual) {
  static Findings of(Rows audit) {
    Optional<Row> totals = audit.stream().findFirst();
    return new Findings(
        audit.keep(column -> !column.startsWith("nn_")),
        totals.map(row -> row.count("nn_shapes")).orElse(0L),
        totals.map(row -> row.count("nn_unusual")).orElse(0L));
  }
}
