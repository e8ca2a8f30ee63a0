-- The ways to spoil one cell, numbered from 0: to empty it, to give it the category 0, which stands for any unseen one, or to put it
-- at or beyond either end of its range. That is the hardest to learn, so it is listed twice.
WITH singles AS (
  ${anomaly/places.sql}
),
bins AS (
  SELECT raw, min(stop) AS inner_low, max(start) AS inner_high FROM ${schema}.nn_version_input WHERE version = ${version} AND role = 'bin' GROUP BY raw
),
faults (feature, lowest, highest) AS (
  SELECT feature, CAST(NULL AS DOUBLE PRECISION), CAST(NULL AS DOUBLE PRECISION) FROM singles
  UNION ALL
  SELECT feature, 0, 0 FROM singles WHERE kind = 'category'
  UNION ALL
  SELECT feature, CASE WHEN start < inner_low THEN 2 * start - stop ELSE inner_high END, CASE WHEN start < inner_low THEN inner_low ELSE 2 * stop - start END
  FROM ${schema}.nn_version_input JOIN bins USING (raw), generate_series(1, 2) AS copies
  WHERE version = ${version} AND role = 'trend' AND high - low < 3.5 -- The trend in the middle rises by 4.
)
SELECT row_number() OVER (ORDER BY feature, coalesce(lowest, -1e300)) - 1 AS fault_number, feature AS spoilt, place, lowest, highest
FROM faults JOIN singles USING (feature)
