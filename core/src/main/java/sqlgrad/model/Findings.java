package sqlgrad.model;

import sqlgrad.sql.Rows;

/**
 * What an audit found.
 *
 * @param oddest a row for each of the shapes that were asked for, the oddest first
 * @param shapes how many the whole source has, of which {@code unusual} are marked
 */
public record Findings(Rows oddest, long shapes, long unusual) {}
