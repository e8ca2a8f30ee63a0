-- The candidates of two columns, among the strongest.
WITH strongest AS (
  SELECT * FROM (SELECT *, row_number() OVER (ORDER BY z DESC, raw) AS place FROM ${strengths_of_singles} AS s WHERE salt IS NULL) AS ranked
  WHERE place <= 12 AND (SELECT count(*) FROM ${outcomes} AS o) <= 2
)
SELECT CAST(row_number() OVER (ORDER BY a.raw, b.raw) AS INTEGER) AS statistic, a.feature, a.raw, b.raw AS other_raw, a.salt, a.outcome, 0 AS is_digest ${into}
FROM strongest AS a JOIN strongest AS b ON a.raw < b.raw
